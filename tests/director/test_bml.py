"""BML performed: the take's words and events against the times that were written."""

import json
import warnings
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from mien import Actor, Performance
from mien.errors import InputError, MienWarning

SPEECH = '<speech id="s" {}><text>We open the doors <sync id="m"/>at nine today.</text></speech>'
HELLO = "<speech><text>Hello there.</text></speech>"


def block(content, name="b", composition="MERGE"):
    return f'<bml id="{name}" composition="{composition}">{content}</bml>'


def actor(**options):
    return Actor(voice="espeak", **options)


def performed(content, **options):
    return actor(**options).perform(block(content))


def events(take, kind, name=None):
    return [e for e in take.events if e.kind == kind and name in (None, e.name)]


def spans(take, kind, name=None):
    return [approx((e.start, e.end), abs=2e-3) for e in events(take, kind, name)]


def start(take, word):
    return next(each.start for each in take.words if each.text == word)


def at(take, curve, time):
    return take.curves[curve][round(time * take.fps)]


def nod(take):
    return spans(take, "gesture", "nod")


def three_beats(take):
    return spans(take, "gesture") == [(0, 2), (2, 4), (4.5, 6.8)] and start(take, "Welcome") == 2


def speech_between_beats(take):
    first, second = events(take, "gesture")
    found = (first.start, start(take, "Yes"), second.start, start(take, "That"))
    return found == approx((0, first.stroke, first.end + 3, second.end), abs=2e-3)


def nod_from_the_mark(take):
    return start(take, "Hey") == approx(6) and nod(take) == [(start(take, "what"), 9)]


TIMINGS = {
    "empty": lambda take: not take.words,
    "testbeatgesture": lambda take: events(take, "gesture", "beat")[0].start == 0,
    "testface": lambda t: at(t, "browOuterUpLeft", 1) > 0.8 > 0.1 > at(t, "browOuterUpRight", 1),
    "testgaze": lambda take: spans(take, "gaze") == [(1, 10)],
    "testgazeoverlap": lambda take: spans(take, "gaze") == [(1, 10)],
    "testgazeshift": lambda take: events(take, "gaze")[0].start == 0,
    "testgazewaist": lambda take: events(take, "gaze")[0].start == 1,
    "testlongspeechandnod": lambda t: nod(t) == [(0, 10)] and t.words[0].start == approx(1),
    "testnodlong": lambda take: nod(take) == [(0, 5)],
    "testpoint": lambda take: spans(take, "point") == [(1, 10)],
    "testshortbeh": lambda take: nod(take) == [(0, 0)],
    "testspeech": lambda take: start(take, "Welcome") == 0,
    "testspeech2": lambda take: start(take, "Hey") == approx(6),
    "testspeech_nodtimedtosync": nod_from_the_mark,
    "testspeech_nodtimedtosyncinverseorder": nod_from_the_mark,
    "testspeechandnod_synctimed": lambda take: (
        (start(take, "ladies"), events(take, "gesture")[0].start)
        == approx((10, start(take, "Welcome")), abs=2e-3)
    ),
    "testspeechappend": lambda take: take.words[0].start == 0,
    "testspeechgestures": three_beats,
    "testspeechgesturesync2x": speech_between_beats,
}
REFUSALS = {
    "bmlnoid": "no id",
    "bmltaudio": "bmlt:audiofile",
    "murmlfacekeyframe": "murmlface",
    "testpose": "SITTING",
}


@pytest.mark.filterwarnings("ignore:.*(is empty|has the eyes)")
@pytest.mark.parametrize("name", TIMINGS)
def test_the_public_files_meet_their_times(data, tmp_path, name):
    box = {"name": "bluebox", "position": [1.5, 0, 1.5], "size": [0.5, 0.5, 0.5]}
    (tmp_path / "scene.json").write_text(json.dumps({"objects": [box]}))
    text = (data / f"bml/rt_{name}.xml").read_text()
    assert TIMINGS[name](actor(scene=tmp_path / "scene.json", fps=10).perform(text))


@pytest.mark.parametrize("name", REFUSALS)
def test_the_other_public_files_are_refused_by_name(data, name):
    with pytest.raises(InputError, match=rf"^{name}, line \d+: .*{REFUSALS[name]}"):
        actor().perform((data / f"bml/rt_{name}.xml").read_text(), source=name)


def test_a_stroke_on_the_first_word_puts_off_the_speech_and_no_gesture_is_added():
    take = performed(SPEECH.format("") + '<gesture lexeme="wave" stroke="s:start-0.1"/>')
    (wave,) = events(take, "gesture")
    assert (wave.start, wave.stroke + 0.1) == approx((0, start(take, "We")), abs=2e-3)
    assert wave.stroke > 0.4


def test_a_start_before_zero_shifts_the_whole_block():
    take = performed('<wait id="a" start="1" end="2"/><wait id="z" start="a:start-3" end="1"/>')
    assert spans(take, "wait") == [(0, 3), (3, 4)]
    assert take.duration >= 4


def test_movements_share_the_time_that_there_is():
    beats = (
        '<gesture id="a" lexeme="BEAT" start="0"/><gesture lexeme="BEAT" start="a:end" end="2"/>'
    )
    first, second = events(performed(beats), "gesture")
    assert (first.start, first.end, second.end) == approx((0, 1, 2), abs=0.15)


def test_before_and_after_stretch_a_gaze_over_a_speech():
    rules = (
        '<before ref="s:start"><sync ref="g:ready"/></before>'
        '<after ref="s:end+1"><sync ref="g:relax"/></after>'
    )
    content = f'{SPEECH.format("")}<gaze id="g" target="door"/><constraint>{rules}</constraint>'
    take = performed(content, scene="room")
    (gaze,) = events(take, "gaze", "look")
    assert gaze.stroke <= take.words[0].start + 1e-3
    assert gaze.end > take.words[-1].end + 1


@pytest.mark.parametrize("length", [1.5, 2.2])
def test_a_speech_is_fitted_between_its_start_and_its_end(length):
    words = performed(SPEECH.format(f'start="1" end="s:start+{length}"')).words
    assert (words[0].start, words[-1].end) == approx((1, 1 + length), abs=0.06)


def test_a_speech_pauses_for_a_mark_that_is_later_than_its_words():
    rule = '<constraint><synchronize><sync ref="s:m"/><sync ref="4"/></synchronize></constraint>'
    take = performed(SPEECH.format('start="0"') + rule)
    assert (start(take, "We"), start(take, "at")) == approx((0, 4), abs=2e-3)
    assert not take.audio[3 * 48000 : round(3.9 * 48000)].any()


def test_a_mark_that_is_too_early_shifts_the_block_and_hurries_no_word():
    rule = '<constraint><synchronize><sync ref="s:m"/><sync ref="0"/></synchronize></constraint>'
    take = performed(SPEECH.format("") + rule + '<wait start="0" end="1"/>')
    assert take.words == performed(SPEECH.format("")).words
    assert events(take, "wait")[0].start == approx(start(take, "at"), abs=2e-3)


def test_there_is_one_voice():
    second = '<speech start="0.1"><text>Next.</text></speech>'
    with pytest.warns(MienWarning, match="cannot be met.* missed by"):
        take = performed(SPEECH.format('start="0"') + second + HELLO)
    assert len(take.words) == 10
    assert all(a.end <= b.start + 1e-3 for a, b in pairwise(take.words))
    with pytest.raises(InputError, match=r"cannot be met.* <required>"):
        performed("<required>" + SPEECH.format('start="0"') + second + "</required>")


def test_faces_keep_their_phases_and_a_shift_stays_until_the_next():
    take = performed(
        '<faceFacs au="12" side="RIGHT" amount="0.8" start="1" attackPeak="2" relax="3" end="4"/>'
        '<faceShift start="0"><lexeme lexeme="LOWER_BROWS" amount="0.6"/></faceShift>'
        '<faceShift start="4" end="5"><lexeme lexeme="widen_eyes"/></faceShift>',
        liveliness=0,
    )
    smile = [at(take, "AU12", time) for time in (1, 1.5, 2, 3, 4)]
    assert np.subtract(smile, smile[0]) == approx([0, 0.4, 0.8, 0.8, 0], abs=0.02)
    assert at(take, "mouthSmileRight", 2.5) > at(take, "mouthSmileLeft", 2.5) + 0.5
    assert [at(take, "AU4", 3), at(take, "AU4", 5), at(take, "AU5", 5)] == approx([0.6, 0, 0.5])
    assert spans(take, "expression") == [(0, 0.5), (1, 4), (4, 5)]


@pytest.mark.parametrize(
    ("pose", "bone"), [("ARMS_AKIMBO", "LeftArm"), ("LEANING_FORWARD", "Spine")]
)
def test_a_posture_ends_and_a_shift_stays_until_it_is_replaced(pose, bone):
    def moved(take, frame):
        return np.abs(take.rotations[bone][frame] - rest).max() > (0.1 if "Arm" in bone else 0.01)

    person = actor(liveliness=0)
    rest = person.advance(0.1).rotations[bone][0]
    take = person.perform(block(f'<posture end="3" start="0"><pose lexeme="{pose}"/></posture>'))
    assert (spans(take, "posture"), moved(take, 45), moved(take, -1)) == ([(0, 3)], True, False)
    person.say(block(f'<postureShift><pose lexeme="{pose}"/></postureShift>'))
    assert moved(person.advance(5), -1)
    person.say(block("", composition="REPLACE"))
    assert not moved(person.advance(2), -1)


def test_walks_follow_each_other_and_speech_waits_for_the_second():
    walks = '<locomotion target="table"/><locomotion id="w" target="door"/>'
    take = performed(walks + SPEECH.format('start="w:end"'), scene="room", fps=10)
    first, second = events(take, "walk", "walk")
    assert (first.start, first.end, second.end) == approx(
        (0, second.start, start(take, "We")), abs=2e-3
    )


def test_blocks_merge_append_and_refer_to_earlier_ones():
    take = actor().perform(
        block(SPEECH.format('start="1"') + '<wait id="w" duration="5"/>', "one")
        + block('<head lexeme="SHAKE" start="one:s:m"/>', "two")
        + block(HELLO, "three", "APPEND")
    )
    assert events(take, "gesture", "shake")[0].start == approx(start(take, "at"), abs=2e-3)
    assert start(take, "Hello") == approx(5)


def test_live_blocks_merge_with_a_line_wait_for_it_or_replace_it():
    person = actor()
    person.say("This is a long line of words. It goes on for a while.")
    pieces = [person.advance(1)]
    person.say(block('<head lexeme="SHAKE" start="0.5"/>', "one"))
    person.say(iter(block(HELLO, "two", "APPEND")))
    person.say("And more follows, and more, and more.")
    while "follows" not in [word.text for word in pieces[-1].words]:
        pieces.append(person.advance(0.25))
    now = pieces[-1].start + 0.25
    person.say(block("<speech><text>Stop.</text></speech>", "three", "REPLACE"))
    take = Performance.join([*pieces, person.advance(4)])
    assert events(take, "gesture", "shake")[0].start == approx(1.5)
    said = " ".join(word.text for word in take.words)
    assert said.endswith("a while Hello there And more follows Stop")
    assert start(take, "Stop") == approx(now)


def test_an_interruption_drops_all_of_a_block():
    person = actor(liveliness=0)
    person.say(
        block(SPEECH.format('start="2"') + '<faceFacs au="4" amount="1" end="9" start="0"/>')
    )
    assert person.advance(1).curves["AU4"][-1] == 1
    person.interrupt()
    rest = person.advance(3)
    assert (rest.words, rest.curves["AU4"][-1]) == ((), 0)


def test_the_example_is_the_same_in_pieces_of_any_length():
    def played(seconds):
        person = actor(scene="room", fps=10)
        person.say((Path(__file__).parents[2] / "examples/welcome.bml").read_text())
        return Performance.join([person.advance(seconds) for _ in range(round(12 / seconds))])

    with warnings.catch_warnings(action="error"):
        whole, pieces = played(12), played(0.3)
    assert (whole.words, set(whole.events)) == (pieces.words, set(pieces.events))
    for tracks, others in ((whole.curves, pieces.curves), (whole.rotations, pieces.rotations)):
        assert all(np.allclose(tracks[name], others[name], atol=1e-5) for name in tracks)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<faceLexeme lexeme="RAISE_BROWZ"/>', "Did you mean 'RAISE_BROWS'"),
        ('<faceFacs au="99"/>', "no Action Unit 99"),
        ('<pointing target="lamp"/>', "no site 'lamp'"),
        ('<head lexeme="NOD" stroke="2" ready="3"/>', "contradicts"),
        ('<required><posture><pose lexeme="LEGS_CROSSED"/></posture></required>', "LEGS_CROSSED"),
    ],
)
def test_a_fault_is_found_when_the_block_is_queued(content, message):
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        actor().say(block(content))
