"""Gestures that are chosen for plain text, and what an idle body does."""

import json
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from mien import Actor, InputError

NEWS = (
    "The city council met on Tuesday evening to discuss the new budget for public transport. "
    "Several residents spoke about the long waits at the bus stops near the hospital. "
    "The mayor said that she understood their frustration and promised a review before the summer. "
    "Engineers will measure the traffic on the main bridge over the coming weeks. "
    "A report is expected in June, and the council will vote on it in the autumn."
)


@cache
def performed(text, **options):
    return Actor(voice="espeak", **options).perform(text)


def made(take):
    return [event for event in take.events if event.kind in ("gesture", "point", "walk")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Hello.", ["wave"]),
        ("Goodbye.", ["wave"]),
        ("That is probably so.", ["arm_probable"]),
        ("That is obviously so.", ["arm_obvious"]),
        ("That is not certain.", ["arm_doubtful"]),
        ("That is not so.", ["arm_not"]),
        ("It was a huge fish.", ["size_big"]),
        ("It was not a huge fish.", ["arm_not"]),
        ("It was a tiny fish.", ["size_small"]),
        ("I don't know.", ["shrug"]),
        ("Please calm down.", ["calm_down"]),
        ("Now stop that.", ["stop"]),
        ("It rained, but we went.", ["contrast"]),
        ("It was *you* again.", ["you"]),
        ("It was *my* turn.", ["self"]),
        ("We sell apples, bananas and oranges.", ["count_one", "count_two", "count_three"]),
    ],
)
def test_words_call_for_their_gestures(text, names):
    assert [event.name for event in made(performed(text))] == names


def test_named_objects_are_shown_without_a_step(tmp_path):
    places = {"stand": [1.5, 0, 2], "door": [-1, 0, -2]}
    objects = [{"name": n, "position": p, "size": [0.4, 1, 0.4]} for n, p in places.items()]
    (tmp_path / "hall.json").write_text(json.dumps({"objects": objects}))
    text = "Have a look at the stand for a moment. Behind it there is the door. Now stand up."
    stand, door, *rest = [
        e for e in made(performed(text, scene=tmp_path / "hall.json")) if e.target
    ]
    assert (stand.kind, stand.target, stand.hand) == ("point", "stand", "left")
    assert (door.name, door.target, rest) == ("indicate", "door", [])


def test_with_time_to_turn_an_object_behind_is_pointed_at():
    take = performed(
        "When the nurse calls your name, please go straight through the door.", scene="room"
    )
    (point,) = [event for event in take.events if event.kind == "point"]
    assert point.target == "door"
    assert -0.2 < point.stroke - take.words[-1].start < 0.05
    assert np.abs(take.root[:, ::2]).max() < 0.2
    assert abs(take.rotations["Hips"][-1, 1]) < 0.05


def test_plain_prose_gets_few_and_varied_gestures_on_accents():
    take = performed(NEWS)
    gestures = made(take)
    assert 3 <= take.duration / len(gestures) <= 5.5
    assert all(a.name != b.name and b.stroke - a.stroke > 2.5 for a, b in pairwise(gestures))
    assert {"left", "right"} <= {event.hand for event in gestures}
    accented = [word for word in take.words if word.accent]
    for event in gestures:
        assert any(word.start - 0.2 <= event.stroke < word.end for word in accented)


def test_liveliness_and_emotion_set_how_many_there_are_but_not_the_speech():
    takes = [performed(NEWS, liveliness=0), performed(NEWS), performed(NEWS, liveliness=2)]
    still, usual, lively = (len(made(take)) for take in takes)
    assert 0 == still < usual < lively
    sad = performed(NEWS, emotion="sadness")
    assert len(made(sad)) / sad.duration < 0.85 * usual / takes[1].duration
    assert all(np.array_equal(takes[0].audio, take.audio) for take in takes)


def test_a_gesture_is_not_repeated_and_a_cue_wins():
    assert [event.name for event in made(performed("Hello. Hello. Hello."))].count("wave") == 1
    assert [event.name for event in made(performed("[gesture shrug] Hello."))] == ["shrug"]


def test_a_users_file_adds_rules_and_switches_them_off(tmp_path):
    file = tmp_path / "words.toml"
    file.write_text(
        '[rules.fish]\nwords = ["Blue Whale"]\ngestures = "size-big"\n[rules.greeting]\nodds = 0\n'
    )
    take = performed("Hello to the blue whale.", selection=file)
    assert [event.name for event in made(take)] == ["size_big"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[rules.x]\nwords = ["a"]\ngestures = ["wvae"]', "line 3.*Did you mean 'wave'"),
        ('[rules.x]\ngestures = ["wave"]', "words must be a list"),
        ("[rules.big]\nod = 1", "line 2.*'odds'"),
        ("[pace]\nweak = -1", "line 2.*must be a number"),
    ],
)
def test_a_bad_selection_names_its_line(tmp_path, text, message):
    (tmp_path / "words.toml").write_text(text)
    with pytest.raises(InputError, match=f"words.toml.*{message}"):
        Actor(selection=tmp_path / "words.toml")


def test_an_idle_actor_shifts_their_weight_now_and_then():
    take = Actor(fps=5).advance(60)
    sway = take.root[:, 0] - take.root[:, 0].mean()
    sides = np.sign(sway[np.abs(sway) > 0.01])
    assert 1 <= np.count_nonzero(np.diff(sides)) <= 7
    assert not made(take)


def test_a_crying_actor_wipes_a_tear_rarely():
    wipes = made(Actor(fps=5, skin="tears").advance(60))
    assert [event.name for event in wipes] in (["wipe_tear"], ["wipe_tear"] * 2)
