import subprocess
import sys
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien import InputError
from mien.emotion import Feelings, Impulse, list_personalities
from mien.names import EMOTIONS

NAMES = ["happiness"] * 3 + ["anger"] * 3
INTENSITIES = np.array([1, 0.7, 0.3, 1, 0.5, 0.5])
TRIGGERS = {"negative": [1, 4, 5, 6], "neutral": [1, 2, 4, 6], "positive": [1, 2, 3]}
PRESETS = [each["name"] for each in list_personalities()]

amounts = st.floats(0, 1)
histories = st.lists(
    st.tuples(st.sampled_from([0, 0.1, 0.5, 2, 7]), st.sampled_from(EMOTIONS), amounts), max_size=30
)


def after(history, **options):
    """Return the feelings and the time after rows of (wait, name, intensity)."""
    feelings, time = Feelings(**options), 0.0
    for wait, name, intensity in history:
        time += wait
        feelings.feel(Impulse(name, intensity), time)
    return feelings, time


def struck(name, intensity, **options):
    return after([(0, name, intensity)], **options)[0]


@pytest.mark.parametrize("mood", TRIGGERS)
def test_figure_4_5_and_all_inputs_near_it(mood):
    errors = [(0,) * 6, *product((-0.03, 0.03), repeat=6)]
    for error, (start, gap) in product(errors, [(0, 2), (1, 1.8), (2, 2.2)]):
        feelings, intensities = Feelings(mood=mood), np.minimum(INTENSITIES + error, 1)
        impulses = map(Impulse, NAMES, intensities)
        fired = [i + 1 for i, each in enumerate(impulses) if feelings.feel(each, start + i * gap)]
        assert fired == TRIGGERS[mood], (error, gap)


def test_anger_gains_more_as_happiness_falls():
    feelings, _ = after([(0, "happiness", 1), (2, "anger", 0.3), (1, "anger", 0.3)])
    before, between, last = (feelings.emotions(time) for time in (2, 3, 4))
    assert last["anger"] - between["anger"] > between["anger"] - before["anger"] > 0
    assert between["happiness"] - last["happiness"] > before["happiness"] - between["happiness"] > 0


@pytest.mark.parametrize("name", EMOTIONS)
def test_an_impulse_gives_about_its_own_intensity(name):
    feelings = Feelings()
    activation = feelings.feel(Impulse(name, 0.8), 0)
    assert (activation.name, activation.time) == (name, 0)
    assert 0.7 < feelings.emotions(1)[name] < 0.85
    assert feelings.emotions(0.5)[name] > 0.6
    assert 0.25 < struck(name, 0.3).emotions(1)[name] < 0.31
    assert sum(feelings.emotions(1).values()) == feelings.emotions(1)[name]
    assert feelings.emotions(60)[name] < 0.02
    assert (feelings.emotions(4)[name] > 0.7) == (name != "surprise")
    curve = feelings.curves(np.array([0, 0.2, 1]))[f"activation.{name}"]
    assert curve.tolist() == [0, activation.intensity, 0]
    assert Feelings().feel(Impulse(name, 0.45), 0)
    assert not Feelings().feel(Impulse(name, 0.38), 0)


def test_surprise_is_the_shortest_and_sadness_the_longest():
    order = sorted(EMOTIONS, key=lambda name: struck(name, 1).end)
    assert (order[0], order[-1]) == ("surprise", "sadness")
    assert struck("surprise", 1).end < 7


def test_mood_lifts_weak_impulses_of_its_sign_and_damps_the_others():
    def felt(intensity, mood):
        return struck("anger", intensity, mood=mood).emotions(1)["anger"]

    assert felt(0.2, "negative") / felt(0.2, "neutral") > felt(1, "negative") / felt(1, "neutral")
    for intensity in (0.2, 0.6, 1):
        assert (
            felt(intensity, "NEGATIVE") > felt(intensity, "Neutral") > felt(intensity, "positive")
        )


@given(histories, st.sampled_from(EMOTIONS), amounts, amounts, st.sampled_from(PRESETS))
def test_a_stronger_impulse_never_gives_less(history, name, one, other, personality):
    curves = []
    for intensity in sorted((one, other)):
        feelings, time = after([*history, (1, name, intensity)], personality=personality)
        curves.append(feelings.curves(time + np.arange(0, 90, 0.2)))
    # Folding a crowd of stimuli into one curve rounds its corners.
    assert (curves[1][f"emotion.{name}"] >= curves[0][f"emotion.{name}"] - 0.02).all()
    assert (curves[1][f"activation.{name}"] >= curves[0][f"activation.{name}"] - 0.02).all()


def test_no_intensity_does_nothing():
    feelings, times = struck("anger", 0.5), np.arange(100.0)
    before = feelings.curves(times)
    assert [feelings.feel(Impulse(name, 0), 1) for name in EMOTIONS] == [None] * 8
    assert all((curve == before[key]).all() for key, curve in feelings.curves(times).items())


@pytest.mark.parametrize(("name", "sign"), [("anger", -1), ("sadness", -1), ("happiness", 1)])
def test_mood_drifts_with_experience_and_returns(name, sign):
    feelings, time = after([(5, name, 0.8)] * 8)
    assert sign * feelings.mood(time + 5) > 0.1
    assert feelings.mood(time + 700) == 0


def test_inhibition_leaves_no_debt():
    feelings, time = after([(0, "anger", 0.3), *[(1, "happiness", 1)] * 5, (1, "anger", 1)])
    assert feelings.emotions(time)["anger"] == 0
    assert feelings.emotions(time + 1)["anger"] > 0.4


def test_inhibition_is_seen_however_often_the_emotion_was_struck():
    feelings, time = after([*[(1, "anger", 1)] * 9, (1, "happiness", 1)])
    assert feelings.emotions(time)["anger"] == 1
    assert feelings.emotions(time + 1)["anger"] < 0.8


@given(histories)
def test_once_impulses_stop_emotions_only_fade(history):
    feelings, time = after(history)
    curves = feelings.curves(time + 0.7 + np.arange(0, 100, 0.02))
    for name in EMOTIONS:
        curve = curves[f"emotion.{name}"]
        assert (curve - np.minimum.accumulate(curve)).max() < 0.03
        assert np.abs(np.diff(curve)).max() < (0.1 if name == "surprise" else 0.02)
        assert curve[-1] < 0.005


@given(histories, st.integers(1, 40))
def test_curves_are_the_same_live_and_afterwards(history, step):
    whole, end = after(history)
    times = np.arange(int((end + 8) * 5)) / 5
    expected = whole.curves(times)
    live, pieces = Feelings(), []
    queue = list(zip(np.cumsum([wait for wait, *_ in history]), history, strict=True))
    for start in range(0, len(times), step):
        piece = times[start : start + step]
        while queue and queue[0][0] <= piece[-1]:
            time, (_, name, intensity) = queue.pop(0)
            live.feel(Impulse(name, intensity), time)
        pieces.append(live.curves(piece))
        live.forget(piece[-1])
    for key, curve in expected.items():
        assert np.concatenate([piece[key] for piece in pieces]).tobytes() == curve.tobytes()
        assert 0 <= curve.min() <= curve.max() <= 1
    for i in range(0, len(times), 9):
        for name, level in whole.emotions(times[i]).items():
            assert level == pytest.approx(expected[f"emotion.{name}"][i], abs=1e-12)


def test_times_may_come_in_any_order():
    feelings, _ = after([(1, "fear", 0.5), (2, "fear", 0.4)])
    times = np.array([9, 0, 2, 2, 3.1])
    expected = [feelings.emotions(time)["fear"] for time in times]
    assert feelings.curves(times)["emotion.fear"] == pytest.approx(expected)
    assert len(feelings.curves(times[:0])) == 18


def test_a_held_emotion_reads_exactly_and_impulses_act_on_top():
    feelings = Feelings()
    feelings.hold("Sad", 0.6, 0)
    feelings.feel(Impulse("sadness", 0.3), 100)
    assert feelings.feel(Impulse("happiness", 0.5), 300) is None
    curve = feelings.curves(np.array([0, 99, 102, 299, 302, 500.0]))["emotion.sadness"]
    assert curve[[0, 1, 3, 5]].tolist() == [0.6] * 4
    assert curve[2] > 0.85
    assert curve[4] < 0.45


def test_a_later_hold_eases_in_and_can_be_let_go():
    feelings = Feelings()
    feelings.hold("anger", 0.9, 2)
    feelings.hold("anger", 0, 5)
    levels = [feelings.emotions(time)["anger"] for time in (2, 2.15, 2.31, 5, 5.31)]
    assert levels == pytest.approx([0, 0.45, 0.9, 0.9, 0])


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("anger", ["calm", "balanced", "irritable"]),
        ("fear", ["calm", "balanced", "anxious"]),
        ("happiness", ["gloomy", "balanced", "cheerful"]),
        ("sadness", ["cheerful", "balanced", "gloomy"]),
    ],
)
def test_personalities_differ_in_strength_and_in_length(name, order):
    for time in (1, 20):
        levels = [struck(name, 0.5, personality=each).emotions(time)[name] for each in order]
        assert all(higher > 1.15 * lower for lower, higher in pairwise(levels))


def test_a_mood_overrides_the_personality():
    assert PRESETS[0] == "balanced"
    assert Feelings("Gloomy").mood(0) < 0 < Feelings("gloomy", "positive").mood(0)
    assert Feelings(mood="negative").mood(0) == pytest.approx(-0.5 / 2**0.5)


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda f: Feelings("irritible"), "Did you mean 'irritable'"),
        (lambda f: Feelings("nowhere.xml"), "no such emotion model file"),
        (lambda f: Feelings(3), "balanced, anxious"),
        (lambda f: Feelings(mood="bad"), "negative, neutral, positive"),
        (lambda f: f.feel(Impulse("angr"), 9), "Did you mean 'anger'"),
        (lambda f: f.feel(Impulse("anger", 80), 9), "from 0 to 1, not 80"),
        (lambda f: f.feel(Impulse("anger", float("nan")), 9), "not nan"),
        (lambda f: f.feel(Impulse("anger", "1"), 9), "must be a number"),
        (lambda f: f.feel(Impulse("anger", 1, 2), 9), "valence"),
        (lambda f: f.feel(Impulse("anger"), 4), "before the last change"),
        (lambda f: f.hold("tension", 1, 9), "no emotion 'tension'"),
        (lambda f: f.hold("anger", -1, 9), "from 0 to 1"),
        (lambda f: f.emotions(1), "forgotten"),
    ],
)
def test_bad_input_is_refused_with_the_fix(act, message):
    feelings, time = after([(5, "anger", 1)])
    feelings.forget(time)
    with pytest.raises(InputError, match=message):
        act(feelings)


def test_using_it_alone_loads_nothing_heavy():
    code = (
        "import sys; before = set(sys.modules); from mien.emotion import Feelings, Impulse\n"
        "f = Feelings('calm'); f.feel(Impulse('fear'), 0); f.emotions(1); f.mood(1)\n"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert result.stdout.split() == ["mien"]
