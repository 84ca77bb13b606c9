"""Cued gestures, pointing and walking, measured on exported GLBs."""

import json
from pathlib import Path

import numpy as np
import pytest

from benchmarks.body import CAST, Played, affirmation, played, random_take
from mien import Actor, InputError, MienWarning, Performance
from mien.body.phases import Phases
from mien.director.timing import beat_of, filled
from mien.nets import to_dot
from mien.performance import Phone, Word
from mien.scene.stage import read_scene

TOUR = Path(__file__).parents[2] / "examples" / "tour.txt"


def box(name, x, z, size=(0.4, 1.0, 0.4)):
    return {"name": name, "position": [x, 0, z], "size": size, "sites": {"top": [0, size[1], 0]}}


YARD = {"objects": [box("left", 2, 2), box("right", -2, 2), box("behind", 0.5, -2.5)]}


def actor(**options):
    return Actor(voice="espeak", **options)


def events(take, *kinds):
    return [event for event in take.events if event.kind in kinds]


def lateness(take, event, text):
    return event.stroke - next(word.start for word in take.words if word.text == text)


@pytest.fixture(scope="module", params=[0, 10, 14])
def scene_take(request):
    return random_take(request.param)


def test_a_finger_points_at_its_site(scene_take):
    assert len(scene_take.aims()) == 4
    assert max(scene_take.aims()) < 5


def test_the_feet_take_turns_clear_the_floor_and_do_not_slip(scene_take):
    lifts = [lift for _, _, lift in scene_take.swings()]
    assert len(lifts) > 10
    assert min(lifts) > 0.02
    assert scene_take.missteps() == 0
    assert scene_take.slip() < 0.01


def test_no_limb_enters_an_obstacle(scene_take):
    assert min(gaps.min() for gaps in scene_take.gaps().values()) > 0.01


def test_strokes_fall_on_their_syllables(scene_take):
    assert len(scene_take.strokes()) >= 4
    assert all(-0.2 <= late <= 0.05 for late in scene_take.strokes())


def test_no_joint_jumps_and_the_actor_ends_facing_the_audience(scene_take):
    assert scene_take.fastest_turn()[0] < 30
    assert abs(scene_take.heading()) < 10


def test_the_arm_rises_through_the_degrees_even_on_successive_words():
    take = affirmation(CAST[0])
    assert len(take.arm_angles()) == 11
    assert np.diff(take.arm_angles()).min() > 5
    assert take.fastest_turn()[0] < 30


def test_the_nearer_hand_points_and_the_eyes_follow_and_return():
    p = played("[point left.top] This one, and [point right] that one. Now you know them.", YARD)
    first, second = p.events("point")
    assert (first.name, first.hand, first.target) == ("index", "left", "left.top")
    assert (second.hand, p.events("walk")) == ("right", [])
    gaze = p.take.targets["gaze"]
    assert np.linalg.norm(gaze[round(first.stroke * 30)] - (2, 1, 2)) < 0.2
    assert abs(gaze[-1, 0]) < 0.4


def test_the_actor_talks_while_walking_and_stops_beside_the_object():
    p = played("[walk behind] I can talk and walk at the same time.", YARD, liveliness=0)
    (walk,) = p.events("walk")
    assert walk.target == "behind"
    assert all(walk.start <= word.start < walk.end for word in p.take.words)
    assert 0.4 < np.linalg.norm(p.joints["Hips"][-1, ::2] - (0.5, -2.5)) < 1.0
    assert p.take.duration >= walk.end - 0.01


@pytest.mark.parametrize("text", ["[gesture wave]", "Bye. [gesture wave]"])
def test_a_cue_without_a_word_plays_whole(text):
    take = actor(liveliness=0).perform(text)
    (wave,) = events(take, "gesture")
    assert wave.end - wave.stroke > 1.5
    assert wave.stroke > max((word.end for word in take.words), default=0)
    assert np.allclose(*take.rotations["RightForeArm"][[0, -1]], atol=0.01)


def test_two_cues_for_one_arm_on_one_word_play_in_turn():
    take = actor().perform("[gesture wave][gesture shrug][gesture nod] Maybe.")
    wave, *together = events(take, "gesture")
    assert all(wave.stroke + 1 < e.stroke and lateness(take, e, "Maybe") < 0 for e in together)
    assert {event.name for event in together} == {"shrug", "nod"}


def test_a_recording_is_not_shifted_and_gets_both_kinds_of_gesture(tmp_path):
    text = "{}People come here from all over, and they stay for weeks. It is huge, you see."
    spoken = actor(liveliness=0).perform(text.format("")).cut(0.25)
    spoken.save(tmp_path / "line.wav")
    take = actor(scene="room").perform(text.format("[gesture stop] "), audio=tmp_path / "line.wav")
    assert np.array_equal(take.audio, spoken.audio)
    stop, *chosen = events(take, "gesture")
    assert -0.2 <= lateness(take, stop, "People") <= 0.05
    assert "size_big" in [event.name for event in chosen]


@pytest.mark.parametrize(
    ("cue", "message"),
    [
        ("[gesture wvae]", "line 2.*no gesture 'wvae'.*'wave'"),
        ("[point lamb]", "line 2.*no site 'lamb'.*'lamp'"),
        ("[walk lamp]", "line 2.*'lamp' is unreachable"),
        (r"\hand_relaxed{lamp.top}", "line 2.*'lamp.top' is unreachable"),
        ("[gesture grasp at mast.top]", "line 2.*too high"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_synthesis(tmp_path, cue, message):
    walls = [box(f"w{n}", 3 + n, 3, (0.2, 2, 2.2)) for n in (-1, 1)]
    walls += [box(f"v{n}", 3, 3 + n, (2.2, 2, 0.2)) for n in (-1, 1)]
    objects = [box("lamp", 3, 3), box("mast", -2, 0, (0.2, 4, 0.2)), *walls]
    (tmp_path / "pen.json").write_text(json.dumps({"objects": objects}))
    with pytest.raises(InputError, match=f"tour.txt, {message}"):
        Actor(voice="no such voice", scene=tmp_path / "pen.json").perform(
            f"Hello.\n{cue} There.", source="tour.txt"
        )


def test_an_unknown_backslash_command_is_only_a_warning():
    with pytest.warns(MienWarning, match=r"\\gest_warnign.*\\gest_warning"):
        take = actor(liveliness=0).perform(r"\gest_warnign Careful.")
    assert ([word.text for word in take.words], events(take, "gesture")) == (["Careful"], [])


def interrupted(lengths):
    performer, pieces = actor(scene="room", seed=2), []
    performer.say("[point plane0] Look. [walk door] Now I [gesture wave] leave you all behind me.")
    for stop in (4300, 10_000):
        time = round(1000 * sum(piece.duration for piece in pieces))
        while time < stop:
            length = min(lengths[len(pieces) % len(lengths)], stop - time)
            pieces.append(performer.advance(length / 1000))
            time += length
        performer.interrupt()
    return Performance.join(pieces)


def test_an_interruption_stops_a_walk_cleanly_whatever_the_pieces():
    take, other = interrupted([5000]), interrupted([170, 433, 61])
    assert take.events == other.events
    assert np.array_equal(take.root, other.root)
    assert all(np.array_equal(take.rotations[b], other.rotations[b]) for b in take.rotations)
    p = Played.of(take, read_scene("room"))
    assert 0.2 < np.linalg.norm(take.root[-1]) < 1.8
    assert p.fastest_turn()[0] < 30
    assert p.slip() < 0.01
    assert abs(p.heading()) < 10
    assert p.at("RightHand", 9.9)[1] < 1.0


def test_an_outburst_breaks_off_a_walk_which_is_then_finished():
    text = "[walk behind] I was on my way to the [anger] back of the room, to [point left] that."
    p = played(text, YARD)
    outburst = p.events("expression")[0]
    walks = [walk for walk in p.events("walk") if walk.target == "behind"]
    assert walks[0].start < outburst.start < walks[1].start
    assert np.linalg.norm(p.joints["Hips"][-1, ::2] - (0.5, -2.5)) < 1.0
    assert p.aims()[0] < 5
    assert p.fastest_turn()[0] < 30


def test_emotion_changes_the_size_and_speed_of_a_gesture():
    def made(emotion):
        p = played("Well, it was [gesture size_big] this wide.", emotion=emotion, liveliness=0)
        (event,) = p.events("gesture")
        span = p.at("LeftHand", event.stroke)[0] - p.at("RightHand", event.stroke)[0]
        return span, event.end - event.start

    (sad_span, sad_time), (angry_span, angry_time) = made("sadness"), made("anger")
    assert angry_span > 1.1 * sad_span
    assert sad_time > 1.2 * angry_time


def test_no_glance_fights_a_look():
    take = played("[look left] Something over there has caught my eye.", YARD, emotion="shame").take
    (look,) = [event for event in events(take, "gaze") if event.target]
    held = take.targets["gaze"][round(look.stroke * 30) : round((look.end - 0.55) * 30)]
    assert len(held) > 20
    assert np.linalg.norm(held - (2, 0.5, 2), axis=1).max() < 0.2


def test_the_tour_can_be_acted_in_the_room():
    performer = actor(scene="room")
    performer.say(TOUR.read_text(encoding="utf-8"))
    assert events(performer.advance(2), "gesture")[0].name == "warning"


def test_the_actor_runs_on_eight_nets():
    nets = actor().nets
    names = {"parser", "walk", "gesture", "arm", "hand", "face", "gaze", "speech"}
    assert {net.name for net in nets} == names
    assert to_dot(*nets).count("subgraph") == 8


@pytest.mark.parametrize(
    ("sounds", "stress", "onset"),
    [("ə b aʊ t", 2, 1), ("ɪ k s t ɹ i m", 5, 2), ("ð ə", None, 0), ("p i p ə l", 1, 0)],
)
def test_a_stroke_aims_at_the_start_of_the_stressed_syllable(sounds, stress, onset):
    phones = [
        Phone(sound, at * 0.05, at * 0.05 + 0.05, int(at == stress))
        for at, sound in enumerate(sounds.split())
    ]
    beat = beat_of(Word("word", 0, phones[-1].end), phones)
    assert -0.0801 <= beat.best - onset * 0.05 <= beat.latest - onset * 0.05 <= 0.05


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ((None, None, 5, None, None), (4, 4.5, 5, 6, 7)),
        ((1, None, None, None, 11), (1, 1.5, 2, 10, 11)),
        ((1, None, None, None, 2.5), (1, 1.25, 1.5, 2, 2.5)),
        ((None, None, 0.5, None, None), (0, 0.25, 0.5, 1.5, 2.5)),
    ],
)
def test_open_times_are_filled_in_round_those_that_are_given(given, expected):
    assert filled(given, Phases(0, 0.5, 1, 2, 3), 0) == Phases(*expected)


def test_an_actor_goes_on_after_a_bad_cue_in_a_stream():
    performer = actor()
    performer.say(iter(["Hi. [point nowh", "ere] There."]))
    with pytest.raises(InputError, match="nowhere"):
        performer.advance(3)
    performer.say("Again.")
    assert performer.advance(4).words[-1].text == "Again"
