import subprocess
import sys

import numpy as np
import pytest
from speech.recorded import arctic, closures, joined, music, noisy, read, silence, write

from mien import models
from mien.errors import SetupError
from mien.script import read_script
from mien.speech.lexicon import Lexicon
from mien.speech.recordings import conversion, whisper_cached
from mien.speech.recordings.clips import split
from mien.speech.voices import VoiceStyle, load_voice

MISMATCH = "transcript does not match"


@pytest.fixture(scope="module")
def lines(data):
    return arctic(data)


@pytest.fixture(scope="module")
def whisper():
    try:
        conversion.whisper_folder()
    except SetupError as error:
        pytest.skip(str(error))


@pytest.fixture
def offline(monkeypatch, tmp_path):
    def refuse(repo, filename):
        raise SetupError("Hugging Face cannot be reached.")

    monkeypatch.setenv("MIEN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(models, "fetch", refuse)
    monkeypatch.setattr(models, "cached", lambda repo, filename: None)


@pytest.fixture(params=["whisper", "offline"])
def either(request):
    request.getfixturevalue(request.param)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "take.wav"


def synthetic(file, voice, text):
    said = load_voice(voice).speak(read_script(text, "the text"), VoiceStyle(), None)
    write(file, said.audio / 32768, 48_000)
    return [(p.start, p.end, p.phone) for p in said.phones]


def test_a_right_transcript_loads_no_recogniser(lines, file):
    line = joined(*lines[:12])
    code = (
        "import sys; from mien.script import read_script; "
        "from mien.speech.recordings import read_recording; "
        "said = read_recording(sys.argv[1], read_script(sys.argv[2], 'text')); "
        "print(len(said.words), *{name.split('.')[0] for name in sys.modules})"
    )
    command = [sys.executable, "-W", "error", "-c", code, write(file, line.audio), line.text]
    count, *loaded = subprocess.run(command, capture_output=True, text=True).stdout.split()
    assert int(count) == len(line.text.split())
    assert not {"faster_whisper", "ctranslate2", "onnx", "onnxruntime", "piper"} & set(loaded)


def test_a_long_recording_with_music_and_pauses(lines, file, offline):
    line = joined(music(26), *lines[:8], silence(70), *lines[8:], music(6), *lines[:4], silence(5))
    said, warned = read(write(file, line.audio), line.text)
    assert not warned
    assert len(said.audio) == 3 * len(line.audio)
    assert said.phones[0].start == pytest.approx(26 + lines[0].labels[1][0], abs=0.1)
    assert np.mean(closures(said.phones, line.labels)) >= 0.98


def test_clips_are_short_and_cover_all_sound():
    noise = np.random.default_rng(0).normal(0, 3000, 100 * 48_000).astype(np.int16)
    noise[40 * 48_000 : 60 * 48_000] = 0
    clips = split(noise)
    assert max(clip.seconds for clip in clips) <= 24
    frames = [frame for clip in clips for span in clip.spans for frame in range(*span)]
    assert frames == [*range(4030), *range(5970, 10_000)]


@pytest.mark.parametrize(
    ("written", "place"),
    [
        ((7, 9, 12), "at 0:00"),
        ((0,), "at 0:03"),
        ((2,), "at 0:00"),
        ((0, 7, 1, 2), '"What if Jeanne failed him'),
        ((0, 1, 2, 7), '"What if Jeanne failed him" is not said'),
    ],
    ids=["wrong", "end missing", "start missing", "extra inside", "extra at the end"],
)
def test_a_wrong_transcript_is_named_and_the_lips_follow_the_sound(
    lines, file, either, written, place
):
    line = joined(*lines[:3])
    said, (warning,) = read(write(file, line.audio), " ".join(lines[n].text for n in written))
    assert MISMATCH in warning
    assert "take.wav" in warning
    assert place in warning
    assert sum(closures(said.phones, line.labels)) >= len(closures((), line.labels)) - 1


def test_the_place_is_found_again_after_a_passage_that_is_not_said(lines, file, offline):
    line = joined(*lines)
    extra = "Seventeen purple elephants were dancing on the roof of the old town hall. " * 3
    text = joined(*lines[:6]).text + extra + joined(*lines[6:]).text
    said, (warning,) = read(write(file, line.audio), text)
    assert "Seventeen purple" in warning
    assert np.mean(closures(said.phones, line.labels)) >= 0.98
    assert said.words[-1].end == pytest.approx(line.labels[-1][0], abs=0.1)


def test_a_right_transcript_of_noisy_speech_is_not_doubted_aloud(lines, file, either):
    line = joined(*lines[:2])
    said, warned = read(write(file, noisy(line.audio, 3)), line.text)
    assert not warned
    assert np.mean(closures(said.phones, line.labels)) >= 0.85


def test_numbers_names_and_the_lexicon(file, offline):
    labels = synthetic(file, "espeak", "Bob paid $4.50 to mister blorp in 1984.")
    text = "“Bob” paid $4.50 to Mr. Xq in 1984."
    said, warned = read(file, text, lexicon=Lexicon({"Xq": "blorp"}))
    assert not warned
    assert [word.text for word in said.words][:3] == ["Bob", "paid", "$4.50"]
    assert said.words[2].end - said.words[2].start > 0.7
    assert all(closures(said.phones, labels))


def test_whisper_finds_the_words_and_always_the_same(lines, file, whisper):
    line = joined(music(5), *lines[2:4])
    said, warned = read(write(file, line.audio))
    assert not warned
    assert " ".join(word.caption for word in said.words) == " ".join(line.text.split())
    assert all(closures(said.phones, line.labels))
    assert read(file)[0].phones == said.phones
    assert whisper_cached()


def test_without_whisper_the_lips_still_move(lines, file, offline):
    said, (warning,) = read(write(file, lines[2].audio))
    assert "without Whisper" in warning
    assert "faith" in [word.text for word in said.words]
    assert all(closures(said.phones, lines[2].labels))
    assert not whisper_cached()


def test_another_language(file, either):
    text = "Mi madre compra pan por la mañana, pero mi padre prefiere comer manzanas en el campo."
    labels = synthetic(file, "espeak:es", text)
    said, warned = read(file, text)
    assert not any(MISMATCH in warning for warning in warned)
    assert np.mean(closures(said.phones, labels)) >= 0.85


@pytest.mark.parametrize("text", [None, "Maybe we both need a moment."])
@pytest.mark.parametrize(
    "audio", [silence(2), music(4), noisy(music(2), -30) / 100, music(1)[:9]], ids=range(4)
)
def test_where_nobody_speaks_the_mouth_is_still(file, audio, text):
    said, (warning,) = read(write(file, audio), text)
    assert (said.words, said.phones, len(said.audio)) == ((), (), 3 * len(audio))
    assert "no speech" in warning
    assert (MISMATCH in warning) == bool(text)


def test_a_clip_of_one_word(lines, file):
    said, warned = read(write(file, lines[2].audio[7700:13_300]), "Faith!")
    assert not warned
    assert [(p.phone, p.stress) for p in said.phones] == [("f", 0), ("eɪ", 1), ("θ", 0)]


def test_damaged_weights_are_named(monkeypatch, tmp_path):
    (tmp_path / "bad").write_text("{}")
    monkeypatch.setenv("MIEN_CACHE", str(tmp_path))
    monkeypatch.setattr(models, "fetch", lambda repo, filename: tmp_path / "bad")
    with pytest.raises(SetupError, match="cannot be converted"):
        conversion.whisper_folder()
