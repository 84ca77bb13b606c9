"""Dynamic filters: functions of a stimulus's parameter, whose own parameters follow the state.

Here, as in the XML, intensities run from 0 to 100.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

PEAK, VALENCE, PRECISION = "peak intensity", "valence", "precision"
ATTACK, SUSTAIN, DECAY = "attack duration", "sustain duration", "decay duration"
RANGES = {
    PEAK: (-100.0, 100.0),
    ATTACK: (0.0, 1e6),
    SUSTAIN: (0.0, 1e6),
    DECAY: (0.0, 1e6),
    PRECISION: (1e-6, 100.0),
    VALENCE: (-1.0, 1.0),
}
"""The parameters of a stimulus, and the bounds that no filter takes them past."""

GAIN, LIFT, SHIFT, SLOPE = "gain", "down_up_shift", "right_left_shift", "slope_steepness"
THRESHOLD = "threshold"

Parameters = Mapping[str, float]
Reading = Callable[[str], float]
"""Returns the present intensity of the dimension that is named."""


def _linear(x: float, p: Parameters) -> float:
    return p[GAIN] * (x - p[SHIFT]) + p[LIFT]


def _sigmoid(x: float, p: Parameters) -> float:
    """Equation 4.7, written with tanh, which cannot overflow. A slope of 0 is a step."""
    rise = math.tanh((x - p[SHIFT]) / (2 * p[SLOPE] or 1e-300))
    return p[GAIN] * (1 + rise) / 2 + p[LIFT]


def _threshold(x: float, p: Parameters) -> float:
    return x if abs(x) >= p[THRESHOLD] else 0.0


SHAPES = {"linear": _linear, "sigmoid": _sigmoid, "threshold": _threshold}
DEFAULTS = {
    "linear": {GAIN: 1.0, LIFT: 0.0, SHIFT: 0.0},
    "sigmoid": {GAIN: 100.0, LIFT: 0.0, SHIFT: 60.0, SLOPE: 20.0},
    "threshold": {THRESHOLD: 41.0},
}
COMBINATIONS: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": math.fsum,
    "average": lambda values: math.fsum(values) / len(values),
    "maximum": max,
    "minimum": min,
    "absolute maximum": lambda values: max(values, key=abs),
    "absolute minimum": lambda values: min(values, key=abs),
}


@dataclass(frozen=True, slots=True)
class Source:
    """A function of a dimension's intensity."""

    dimension: str
    shape: str
    parameters: Parameters


@dataclass(frozen=True, slots=True)
class Influence:
    """Its sources, combined and multiplied by the factor, add to a parameter or replace it."""

    parameter: str
    replaces: bool
    factor: float
    combination: str
    sources: tuple[Source, ...]

    def value(self, reading: Reading) -> float:
        values = [SHAPES[s.shape](reading(s.dimension), s.parameters) for s in self.sources]
        return self.factor * COMBINATIONS[self.combination](values)


@dataclass(frozen=True, slots=True)
class Filter:
    """Changes one parameter of the stimuli whose `selector` is among `selected`, or of all."""

    name: str
    shape: str
    parameters: Parameters
    changes: str = PEAK
    selector: str = "name"
    selected: tuple[str | float, ...] = ()
    influences: tuple[Influence, ...] = ()

    def selects(self, name: str, stimulus: Parameters) -> bool:
        if not self.selected:
            return True
        if self.selector == "name":
            return name in self.selected
        value = stimulus[self.selector]
        if self.selector == VALENCE:
            return (value > 0) - (value < 0) in self.selected
        return round(value, 6) in self.selected

    def apply(self, stimulus: dict[str, float], reading: Reading) -> None:
        parameters = dict(self.parameters)
        for influence in self.influences:
            kept = 0.0 if influence.replaces else parameters[influence.parameter]
            parameters[influence.parameter] = kept + influence.value(reading)
        low, high = RANGES[self.changes]
        value = SHAPES[self.shape](stimulus[self.changes], parameters)
        stimulus[self.changes] = min(max(value, low), high)


def run(filters: Sequence[Filter], name: str, stimulus: dict[str, float], reading: Reading) -> None:
    """Pass a stimulus through the filters that select it. One whose peak is 0 goes no further."""
    for each in filters:
        if stimulus[PEAK] and each.selects(name, stimulus):
            each.apply(stimulus, reading)
