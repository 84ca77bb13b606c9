"""Sweat and tears: how far the water has come, and how wet it still is."""

import math
from collections.abc import Mapping

from mien.skin.response import approach

_WETTING = 0.6
"""The seconds in which new water reaches its opacity."""
_BRIM = 0.75
"""How full the eyes are, for what they will hold, when they spill."""
_RED_WHILE_WET = 0.6
_HALTS = 3
"""How often a tear slows and goes on again on its way down."""
_GOLDEN = (math.sqrt(5) - 1) / 2


def _strength(amount: float) -> float:
    """A little water is as plain to see as more; it only covers less."""
    return math.sqrt(amount)


def _halting(place: float) -> float:
    """Return a factor on a tear's speed, with which its whole way takes as long as without."""
    return (1 + 0.8 * math.cos(2 * math.pi * _HALTS * place)) / 0.6


class Water:
    """Comes as far as its amount, never runs back while it is wet, and starts anew once dry."""

    def __init__(self, times: Mapping[str, float]) -> None:
        self._times = times
        self.progress = self.wet = 0.0

    def settle(self, amount: float) -> None:
        self.progress, self.wet = amount, _strength(amount)

    def step(self, amount: float, step: float, speed: float = 1.0) -> None:
        if not (amount or self.progress or self.wet):
            return
        if self.progress and not self.wet:
            self.progress = 0.0  # On a step of its own, so that no frame shows it going back.
            return
        goal = _strength(amount)
        seconds = _WETTING if goal > self.wet else self._times["dries"]
        self.wet = approach(self.wet, goal, step, seconds)
        further = self.progress + speed * step / self._times["runs"]
        self.progress = max(self.progress, min(further, amount))


class Tears:
    def __init__(self, times: Mapping[str, float]) -> None:
        self._times = times
        self.tracks = Water(times)
        self.eyes = 0.0
        self.drops = 0.0
        """How many have run down; the fraction is the way that the present one has come."""
        self._rested = 0.0

    def settle(self, amount: float) -> None:
        self.tracks.settle(amount)
        self.eyes = _strength(amount)

    def step(self, amount: float, goal: float, step: float) -> None:
        """The eyes answer to the `goal` at once, and the tracks to the `amount` that follows it."""
        tracks, full = self.tracks, _strength(goal)
        if not (goal or amount or self.eyes or tracks.progress or self.drops % 1):
            return
        spilling = tracks.wet > 0 or self.eyes >= _BRIM * full
        tracks.step(amount * spilling, step, _halting(tracks.progress))
        eyes = max(full, _RED_WHILE_WET * tracks.wet)
        seconds = self._times["wells" if eyes > self.eyes else "clears"]
        self.eyes = approach(self.eyes, eyes, step, seconds)

        count, place = divmod(self.drops, 1)
        # The first drop is the head of the track.
        flowing = goal > 0 and amount > 0 and tracks.progress >= 0.9 * min(goal, amount) > 0
        self._rested = self._rested + step * goal if flowing and not place else 0.0
        if place or self._rested >= self._times["gap"] * (0.5 + count * _GOLDEN % 1):
            self.drops = count + min(place + _halting(place) * step / self._times["drop"], 1.0)
