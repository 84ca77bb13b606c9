"""The general DER: sends each impulse through the filters of every dimension that takes it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple

from mien.emotion import filters
from mien.emotion.filters import ATTACK, DECAY, PEAK, PRECISION, SUSTAIN, THRESHOLD, VALENCE, Filter
from mien.emotion.level import Level
from mien.emotion.model import ACTIVATION, ENERGY, MOOD, TENSION, Dimension, Model, Module, folded
from mien.emotion.personalities import DEFAULT
from mien.emotion.reader import read_model
from mien.emotion.stimulus import Stimulus
from mien.errors import InputError
from mien.files import PathLike
from mien.names import emotion_named

if TYPE_CHECKING:
    from mien.emotion.sampling import Array

_LATEST = 1e12
_PLAIN_THRESHOLD = Filter("", THRESHOLD, filters.DEFAULTS[THRESHOLD])


@dataclass(frozen=True, slots=True)
class Impulse:
    """An event, already appraised. Its valence, from -1 to 1, defaults to the model's."""

    name: str
    intensity: float = 1.0
    valence: float | None = None


@dataclass(frozen=True, slots=True)
class Activation:
    """A behaviour, such as "Angry", that an impulse, such as "anger", has triggered."""

    time: float
    name: str
    intensity: float
    behaviour: str


class _Route(NamedTuple):
    """The way of an impulse into one dimension."""

    key: str
    dimension: Dimension
    triggers: bool
    envelope: dict[str, float]
    perception: tuple[Filter, ...]
    filters: tuple[Filter, ...]

    @classmethod
    def to(cls, dimension: Dimension, module: Module, model: Model) -> "_Route":
        perception, own = model.perception + module.perception, dimension.filters
        triggers = module.kind == ACTIVATION
        if triggers and all(each.shape != THRESHOLD for each in module.perception + own):
            own += (_PLAIN_THRESHOLD,)
        envelope = module.envelope_of(dimension)
        return cls(module.key_of(dimension), dimension, triggers, envelope, perception, own)

    def takes(self, name: str, stimulus: Mapping[str, float]) -> bool:
        """A dimension takes its own impulse, and those that a filter of its peak selects."""
        return name == self.dimension.own or any(
            each.changes == PEAK and each.selects(name, stimulus) for each in self.dimension.filters
        )


class DER:
    """Any model, from an XML file or a shipped personality's name.

    A dimension is named `module.dimension`, as in "emotion.anger", or by its name alone. Changes
    must come in the order of their times. Readings may be of any time: one in the future tells
    what happens if no impulse comes.
    """

    def __init__(self, model: PathLike = DEFAULT) -> None:
        read = read_model(model)
        self._routes = [_Route.to(each, module, read) for module, each in read.dimensions()]
        self._levels = {route.key: Level(route.dimension.rest / 100) for route in self._routes}
        self._valences = read.impulses()
        self._keys = read.keys()
        self._now = -math.inf

    @property
    def dimensions(self) -> tuple[str, ...]:
        return tuple(self._levels)

    @property
    def impulses(self) -> tuple[str, ...]:
        return tuple(self._valences)

    @property
    def size(self) -> int:
        """How many states and stimuli are in memory. Regular calls to `forget` keep it bounded."""
        return sum(level.size for level in self._levels.values())

    def known(self, name: str) -> str:
        """Return the model's spelling of an impulse's name."""
        plain = folded(str(name))
        return plain if plain in self._valences else emotion_named(name, self._valences)

    def feel(self, impulse: Impulse, time: float) -> list[Activation]:
        """Take in an impulse, and return the behaviours that it triggers."""
        name = self.known(impulse.name)
        intensity = _number(impulse.intensity, f"intensity of {name}", 0, 1)
        valence = self._valences[name] if impulse.valence is None else impulse.valence
        given = {PEAK: 100 * intensity, VALENCE: _number(valence, f"valence of {name}", -1, 1)}
        time = self._advance(time)

        @cache
        def reading(dimension: str) -> float:
            if dimension in self._keys:
                return 100 * self._levels[self._keys[dimension]].at(time)
            return 100 * self.mood(time) if dimension == MOOD else 0.0

        # Every filter sees the state from before this impulse, whatever the order in the file.
        stimuli = []
        for route in self._routes:
            values = route.envelope | given
            if route.takes(name, values):
                filters.run(route.perception + route.filters, name, values, reading)
                stimuli.append((route, _stimulus(time, values)))
        return [
            Activation(time, name, stimulus.peak, route.dimension.name)
            for route, stimulus in stimuli
            if self._levels[route.key].add(stimulus) and route.triggers and stimulus.peak > 0
        ]

    def rest(self, dimension: str, amount: float, time: float, over: float = 0.0) -> None:
        """Move the level that a dimension rests at, taking `over` seconds to get there."""
        level = self._level(dimension)
        amount = _number(amount, f"amount of {dimension.rpartition('.')[2]}", 0, 1)
        over = _number(over, "duration", 0, _LATEST)
        level.rest_at(amount, self._advance(time), over)

    def level(self, dimension: str, time: float) -> float:
        return self._level(dimension).at(time)

    def mood(self, time: float) -> float:
        """Return how far (tension, energy) is from the line where they are equal.

        It is positive where energy is higher, and 0 in a model that lacks either.
        """
        if TENSION not in self._levels or ENERGY not in self._levels:
            return 0.0
        return (self._levels[ENERGY].at(time) - self._levels[TENSION].at(time)) / math.sqrt(2)

    def end(self, dimension: str) -> float:
        """Return the time from which a dimension is at rest, if no impulse comes."""
        return self._level(dimension).end

    def curves(self, times: "Array") -> dict[str, "Array"]:
        """Return every dimension at each time. No value depends on the other times asked for."""
        import numpy as np

        from mien.emotion.sampling import sample

        times = np.asarray(times, dtype=np.float64)
        if times.ndim != 1 or not np.isfinite(times).all():
            raise InputError("The times must be one row of finite numbers, in seconds.")
        return dict(zip(self._levels, sample(list(self._levels.values()), times), strict=True))

    def forget(self, before: float) -> None:
        """Free what is needed only to read earlier times. No later value changes."""
        for level in self._levels.values():
            level.forget(before)

    def _level(self, dimension: str) -> Level:
        key = self._keys.get(dimension)
        return self._levels[key or self._keys[emotion_named(dimension, self._keys, "dimension")]]

    def _advance(self, time: float) -> float:
        time = _number(time, "time", -_LATEST, _LATEST)
        if time < self._now:
            raise InputError(
                f"The time {time:g} s is before the last change, at {self._now:g} s. "
                "Send impulses in the order of their times."
            )
        self._now = time
        return time


def _stimulus(time: float, values: Mapping[str, float]) -> Stimulus:
    attack, sustain, decay = (round(values[each], 6) for each in (ATTACK, SUSTAIN, DECAY))
    return Stimulus(time, values[PEAK] / 100, attack, sustain, decay, values[PRECISION] / 100)


def _number(value: object, what: str, low: float, high: float) -> float:
    if isinstance(value, Real) and value <= high and not (value < low or isinstance(value, bool)):
        return float(value)
    raise InputError(f"The {what} must be a number from {low:g} to {high:g}, not {value!r:.40}.")
