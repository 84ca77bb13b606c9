import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien.face.actions import ACTIONS, CONFLICTS
from mien.face.algebra import (
    EQUATIONS,
    Element,
    combine,
    difference,
    exclusive_union,
    intersection,
)
from mien.face.course import Stroke
from mien.face.display import Display
from mien.face.signal import BLENDS, Action, Signal
from mien.timeline import Envelope

RAISE, FROWN = ("right_eyebrow", "raise"), ("right_eyebrow", "frown")
OBLIQUE, SMILE = ("right_eyebrow", "oblique"), ("mouth", "raise_right_lip_corner")
POUT = ("mouth", "lower_right_lip_corner")
KEYS = [key for key in ACTIONS if key[0] == "right_eyebrow"] + [
    SMILE,
    POUT,
    ("mouth", "open"),
    ("nose", "wrinkle"),
]
TIMES = np.arange(0, 15, 0.01)


def element(key, weight=2, single=False, blend="overwrite"):
    return Element(key, Stroke(1, Envelope(0, 1, 2, 3)), weight, single, blend)


def keys(elements):
    return {e.key for e in elements}


attributes = (st.sampled_from(KEYS), st.integers(1, 3), st.booleans(), st.sampled_from(BLENDS))
sets = st.lists(st.builds(element, *attributes), max_size=6, unique_by=lambda e: e.key).map(tuple)
possible = sets.map(lambda elements: combine(elements, (), 4))
levels = st.sampled_from(["C", "A", None])


def test_the_operators_at_both_levels():
    first = tuple(map(element, [RAISE, FROWN, SMILE]))
    second = tuple(map(element, [RAISE, OBLIQUE, ("nose", "wrinkle")]))
    assert keys(difference(first, second, "C")) == {SMILE}
    assert keys(difference(first, second, "A")) == {FROWN, SMILE}
    assert keys(exclusive_union(first, second, "C")) == {SMILE, ("nose", "wrinkle")}
    assert keys(exclusive_union(first, second, "A")) == {FROWN, SMILE, OBLIQUE, ("nose", "wrinkle")}
    assert intersection(first, second, "A") == first[:1]
    assert intersection(first, second, "C") == first[:2]


@pytest.mark.parametrize(
    ("priority", "expected"),
    list(enumerate(["ab c", "ab c d", "aB c", "aB c d", "AB c d", "AB d", "AB c d", "AB d"], 1)),
)
def test_the_eight_equations(priority, expected):
    """Both signals have a and b, b the heavier on the face; c is only new, and d only shown."""
    a, b, c, d = RAISE, SMILE, ("nose", "wrinkle"), ("left_cheek", "raise")
    new = {"a": element(a), "b": element(b), "c": element(c)}
    shown = {"A": element(a), "B": element(b, weight=3), "d": element(d)}
    result = combine(tuple(new.values()), tuple(shown.values()), priority)
    assert set(result) == {(new | shown)[name] for name in expected.replace(" ", "")}


@given(sets, sets, levels)
def test_the_laws_of_the_operators(a, b, level):
    assert set(exclusive_union(a, b, level)) == set(exclusive_union(b, a, level))
    assert difference(a, a, level) == ()
    assert difference(a, (), level) == a
    assert intersection(a, (), level) == ()
    assert set(difference(a, b, "C")) <= set(difference(a, b, level)) <= set(difference(a, b, "A"))
    assert keys(intersection(a, b, "A")) == keys(a) & keys(b)
    assert keys(intersection(a, b, level)).isdisjoint(keys(exclusive_union(a, b, level)))
    components = {key[0] for key in keys(intersection(a, b, "C"))}
    assert components == {key[0] for key in keys(a)} & {key[0] for key in keys(b)}


@given(sets, sets, st.integers(1, 8))
def test_the_equations_mirror_each_other_and_name_no_action_twice(a, b, number):
    result = EQUATIONS[number](a, b)
    assert len(keys(result)) == len(result)
    assert keys(result) == keys(EQUATIONS[9 - number](b, a))
    assert keys(result) <= keys(a) | keys(b)


@given(possible, possible, st.integers(1, 8), st.booleans())
def test_a_combination_is_possible_and_keeps_a_categorical_signal_whole(a, b, number, categorical):
    result = combine(a, b, number, categorical)
    assert all(keys(result).isdisjoint(CONFLICTS[e.key]) for e in result)
    if categorical:
        assert set(a) <= set(result)
    elif number >= 7:
        assert set(b) <= set(result)


@pytest.mark.parametrize(("weight", "kept"), [(1, SMILE), (2, POUT), (3, POUT)])
def test_a_physical_conflict_goes_to_the_heavier_and_then_the_newer(weight, kept):
    assert keys(combine((element(POUT, weight),), (element(SMILE),), 4)) == {kept}


def played(*signals):
    display = Display()
    for signal in signals:
        display.add(signal)
    curves = display.take(TIMES).intensities
    return {key: curves.get(key, 0 * TIMES) for key in KEYS}


def at(curve, time):
    return pytest.approx(curve[round(time * 100)], abs=1e-9)


def smile(start, size, weight=2, single=False, blend="overwrite"):
    brow = Action(*RAISE, size, 0, 0.2, 5.8, 2, weight, single, blend)
    return Signal("smile", (brow, Action(*SMILE, size, 0, 0.5, 5.5, 1, blend=blend)), start)


@pytest.mark.parametrize(
    ("weight", "single", "priority", "expected"),
    [
        (2, True, 4, (0, 0.4, 0.6)),
        (4, True, 4, (0.4, 0.4, 0)),
        (4, False, 4, (0.4, 0.4, 0.6)),
        (4, False, 1, (0, 0, 0.6)),
    ],
    ids=["graph 2", "graph 3", "graph 4", "graph 5"],
)
def test_figure_b3(weight, single, priority, expected):
    frown = Signal("angry", (Action(*FROWN, 0.6, 0, 0.2, 5.8, 2, 2, single),), 6, priority=priority)
    curves = played(smile(4, 0.4, weight, single), frown)
    assert (at(curves[RAISE], 5.9), at(curves[SMILE], 5.9), at(curves[FROWN], 5.9)) == (0.4, 0.4, 0)
    assert tuple(at(curves[key], 8) for key in (RAISE, SMILE, FROWN)) == expected
    assert all(np.abs(np.diff(curve)).max() < 0.06 for curve in curves.values())


def test_figure_b5_the_second_takes_over_from_the_present_intensity():
    curves = played(smile(4, 0.4), smile(6, 0.2))
    for key in (RAISE, SMILE):
        assert [at(curves[key], time) for time in (6, 7, 11.5, 14.5)] == [0.4, 0.2, 0.2, 0]
        assert (np.diff(curves[key][600:700]) < 1e-12).all()


@pytest.mark.parametrize(("blend", "both"), [("add", 0.6), ("average", 0.3)])
def test_figure_b6_both_courses_run_on(blend, both):
    curves = played(smile(4, 0.4, blend=blend), smile(6, 0.2, blend=blend))
    assert [at(curves[SMILE], time) for time in (5.9, 8, 11.5, 13.5)] == [0.4, both, 0.2, 0]


actions = st.builds(
    lambda key, weight, single, blend, size, delay, sustain: Action(
        *key, size, delay, 0.25, sustain, 0.4, weight, single, blend
    ),
    *attributes,
    st.floats(0, 1),
    st.sampled_from([0, 0, 0.3]),
    st.floats(0, 3),
)
signals = st.builds(
    Signal,
    st.just("any"),
    st.lists(actions, min_size=1, max_size=5).map(tuple),
    st.floats(0, 3),
    st.booleans(),
    st.integers(1, 8),
)


@given(st.lists(signals, min_size=2, max_size=6), st.integers(1, 300))
def test_no_arrival_makes_a_jump_and_pieces_change_nothing(arrivals, length):
    whole = played(*arrivals)
    steepest = 1.875 * 0.01 / 0.25
    for curve in whole.values():
        assert np.abs(np.diff(curve)).max() <= 2 * steepest * len(arrivals)
        assert curve.min() >= 0
        assert curve[-1] == 0
    display = Display()
    for signal in arrivals:
        display.add(signal)
    for first in range(0, 800, length):
        for key, curve in display.take(TIMES[first : first + length]).intensities.items():
            assert np.allclose(curve, whole[key][first : first + length], atol=1e-12)


def test_a_flood_of_signals_stays_small():
    display = Display()
    for n in range(3000):
        display.add(Signal("again", (Action(*SMILE, 0.01, sustain=100, blend="add"),), n / 300))
    display.take(TIMES)
    assert sum(len(list(s.course.strokes())) for s in display._showing) <= 32
