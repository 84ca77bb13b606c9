import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien.director.bml_network import Network

POINTS = st.integers(0, 5)
DEMANDS = st.lists(st.tuples(POINTS, POINTS, st.integers(-5, 5)), max_size=20)


def solved(demands, guess=None, anchor=0):
    network = Network(anchor, dict.fromkeys(range(6), 0.0) | (guess or {}))
    return [network.least(*demand) for demand in demands], network.earliest()


@given(DEMANDS)
def test_the_solution_is_the_earliest_that_meets_what_was_granted(demands):
    shortfalls, times = solved(demands)
    expected = dict.fromkeys(range(6), 0)
    for _ in range(7):
        for (first, second, seconds), short in zip(demands, shortfalls, strict=True):
            expected[second] = max(expected[second], expected[first] + seconds - short)
    assert times == pytest.approx(expected)


@given(DEMANDS, st.dictionaries(POINTS, st.integers(-20, 20)), POINTS)
def test_a_guess_and_an_anchor_change_no_result(demands, guess, anchor):
    assert solved(demands, guess, anchor) == solved(demands)


def test_a_later_demand_gives_way_by_no_more_than_it_must():
    network = Network("start")
    assert network.most("start", "end", 3) == network.least("start", "stroke", 2) == 0
    assert network.least("stroke", "end", 2) == 1
    assert network.earliest() == {"start": 0, "stroke": 2, "end": 3}
