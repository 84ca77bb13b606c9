from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mien import Actor, InputError, Performance
from mien.messages import Phrase


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("talk/art").mkdir(parents=True)
    for name, colour in (("a.png", "red"), ("b.png", "blue"), ("talk/art/my one.png", "green")):
        Image.new("RGB", (4, 3), colour).save(name)


def actor():
    return Actor(voice="espeak")


def start_of(take, text):
    return next(word.start for word in take.words if word.text == text)


def test_slides_change_at_their_words_and_travel_with_the_take():
    text = "[slide a.png] First this, [slide b.png] then that. [slide a.png] Again. [slide] Bye."
    take = actor().perform(text)
    assert [slide.name for slide in take.slides] == ["a.png", "b.png", "a.png", ""]
    expected = [0, *(start_of(take, word) for word in ("then", "Again", "Bye"))]
    assert [slide.start for slide in take.slides] == pytest.approx(expected, abs=0.06)
    assert take.pictures == {name: Path(name).read_bytes() for name in ("a.png", "b.png")}
    assert np.array_equal(take.audio, actor().perform("First this, then that. Again. Bye.").audio)
    take.save("take.json")
    assert Performance.load("take.json").slides == take.slides


def test_each_piece_has_the_pictures_that_it_shows():
    performer = actor()
    performer.say(iter("One [slide a.png] two. [slide b.png] Three."))
    pieces = [performer.advance(0.007) for _ in range(400)]
    assert all(list(p.pictures) == [slide.name for slide in p.slides] for p in pieces)
    assert list(Performance.join(pieces).pictures) == ["a.png", "b.png"]


@pytest.mark.parametrize("cue", [r'[slide "art\my one.png"]', '<slide src="art/my one.png"/>'])
def test_a_slide_lies_beside_its_script(cue):
    Path("talk/script.txt").touch()
    take = actor().perform(f"{cue} Look.", source="talk/script.txt")
    assert list(take.pictures.values()) == [Path("talk/art/my one.png").read_bytes()]


def test_a_missing_slide_is_refused_before_anything_is_said():
    performer, phrases = actor(), []
    performer.bus.listen(Phrase, phrases.append)
    with pytest.raises(InputError, match=r"the text, line 2: c\.png: there is no such slide"):
        performer.perform("One. Two.\nThree [slide c.png] four.")
    assert phrases == []


@pytest.mark.parametrize("place", range(1, 9))
def test_an_outburst_neither_loses_a_slide_nor_repeats_it(place):
    words = ["We", "have", "waited.", "It", "is", "far", "too", "late", "now."]
    word, words[place] = words[place].strip("."), f"[slide a.png] {words[place]}"
    take = actor().perform(" ".join(words).replace("far", "[surprise] far"))
    (slide,) = take.slides
    assert -0.06 < start_of(take, word) - slide.start < (1.3 if word == "far" else 0.06)


def test_a_file_that_has_changed_does_not_replace_the_earlier_slide():
    performer = actor()
    performer.say("[slide a.png] Old.")
    Path("b.png").replace("a.png")
    take = performer.perform("[slide a.png] New.")
    old, new = (take.pictures[slide.name] for slide in take.slides)
    assert old != new == Path("a.png").read_bytes()


def test_a_recording_has_its_slides_at_the_words_that_are_heard(data):
    wav = data / "speech" / "arctic_slt_a0030.wav"
    take = Actor().perform("[slide a.png] I had [slide b.png] faith in them.", audio=wav)
    assert [slide.start for slide in take.slides] == [0, start_of(take, "faith")]
