"""The weight of each wrinkle pattern, from the Action Units that cause it."""

from collections.abc import Mapping

import numpy as np

from mien.skin.rules import Pattern
from mien.timeline import Array

_SIDED = ("crows_feet", "fold")


class Wrinkles:
    def __init__(self, patterns: Mapping[str, Pattern], prone: float) -> None:
        self._names = list(patterns)
        self._factors = {
            unit: np.array([p.units.get(unit, 0.0) for p in patterns.values()])[:, None, None]
            for pattern in patterns.values()
            for unit in pattern.units
        }
        self._thresholds, self._at_rest = np.array(
            [(p.threshold, p.at_rest) for p in patterns.values()]
        ).T[:, :, None, None]
        self._gains = prone / (1 - self._thresholds)

    def curves(self, units: Mapping[str, Array], amount: Array, forced: Array) -> dict[str, Array]:
        """`units` have a row for the left and one for the right.

        As far as they are `forced`, the patterns show at `amount`: in full where the muscles act,
        and in part where they rest.
        """
        # By pattern, side and frame.
        action = np.zeros((len(self._names), 2, len(amount)))
        for unit, factors in self._factors.items():
            action += factors * units[unit]
        caused = np.minimum(np.maximum(action - self._thresholds, 0) * self._gains, 1)
        free = caused * (1 - forced)
        weights = np.minimum(free + amount * (self._at_rest + caused * (1 - self._at_rest)), 1)
        curves = {"skin.wrinkles": np.minimum(free.max(axis=(0, 1)) + amount, 1)}
        for name, (left, right) in zip(self._names, weights, strict=True):
            if name in _SIDED:
                curves |= {f"wrinkle.{name}_left": left, f"wrinkle.{name}_right": right}
            else:
                curves[f"wrinkle.{name}"] = (left + right) / 2
        return curves
