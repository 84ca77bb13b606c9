import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien import InputError
from mien.emotion import Stimulus
from mien.emotion.sampling import sample_stimuli


@pytest.mark.parametrize(("attack", "decay", "a", "c"), [(1, 9, 15.87, 0.78), (3, 15, 7.93, 0.47)])
def test_table_4_1(attack, decay, a, c):
    stimulus = Stimulus(0, 11, attack, 0, decay, 0.01)
    assert (round(stimulus.a, 2), round(stimulus.c, 2)) == (a, c)
    assert stimulus.at(attack / 2) == pytest.approx(a * np.log(attack / 2 + 1), rel=1e-3)
    assert stimulus.at(attack) == pytest.approx(11)
    assert stimulus.at(attack + decay - 1e-9) == pytest.approx(0.01)
    assert stimulus.at(attack + decay) == stimulus.at(-1) == 0


def test_an_inhibition_mirrors_an_excitation():
    up, down = (Stimulus(2, peak, 1, 2, 9) for peak in (0.5, -0.5))
    assert [down.at(t) for t in range(16)] == [-up.at(t) for t in range(16)]
    assert down.at(4) == -0.5


@pytest.mark.parametrize("peak", [0, 0.01, -0.004])
def test_a_peak_within_the_precision_is_nothing(peak):
    stimulus = Stimulus(0, peak, 1, 1, 1, 0.01)
    assert stimulus.end == 0
    assert stimulus.at(1.5) == 0


def test_negative_durations_are_refused():
    with pytest.raises(InputError, match="0 or more"):
        Stimulus(0, 1, -1, 0, 1)


@given(st.floats(-1, 1), *[st.sampled_from([0, 0.001, 0.5, 3])] * 3)
def test_arrays_agree_with_single_values(peak, attack, sustain, decay):
    stimulus, times = Stimulus(1, peak, attack, sustain, decay), 1 + np.arange(120) / 10
    expected = [stimulus.at(time) for time in times]
    assert sample_stimuli([stimulus], times)[0] == pytest.approx(expected, abs=1e-12)
