"""The skin channel: takes feelings and cues, and gives the curves of the six effects."""

from collections.abc import Mapping

import numpy as np

from mien.names import SKIN_EFFECTS
from mien.skin.response import Response
from mien.skin.rules import SkinRules
from mien.skin.water import Tears, Water
from mien.skin.wrinkles import Wrinkles
from mien.timeline import Array

_FORCED = " forced"


class Skin:
    """`prone` has factors on what the face causes, and `outright` amounts that replace it."""

    def __init__(
        self,
        rules: SkinRules,
        prone: Mapping[str, float],
        outright: Mapping[str, float],
        fps: float,
    ) -> None:
        self._fps = fps
        self._effects = {
            name: Response(effect, prone.get(name, 1), outright.get(name), rules.cue_rise)
            for name, effect in rules.effects.items()
        }
        self._wrinkles = Wrinkles(rules.patterns, prone.get("wrinkles", 1))
        self._sweat = Water(rules.effects["sweat"].times)
        self._tears = Tears(rules.effects["tears"].times)
        self.settle({})

    def settle(self, emotions: Mapping[str, float]) -> None:
        """Start as a still shows these emotions."""
        for effect in self._effects.values():
            effect.settle(emotions)
        self._sweat.settle(self._effects["sweat"].amount)
        self._tears.settle(self._effects["tears"].amount)
        state = self._state()
        self._names, self._times, self._states = list(state), [0.0], [list(state.values())]

    def cue(self, effect: str, amount: float, now: float, seconds: float | None = None) -> None:
        """Force an effect from the next step on, for its usual time or for `seconds`."""
        self._effects[effect].cue(amount, now, seconds)

    def amount(self, effect: str) -> float:
        return self._effects[effect].amount

    def follow(self, emotions: Mapping[str, float], until: float) -> None:
        """Take one short step, from the end of the last, with what is felt at its start."""
        now = self._times[-1]
        for effect in self._effects.values():
            effect.step(emotions, now, until - now)
        tears = self._effects["tears"]
        self._sweat.step(self._effects["sweat"].amount, until - now)
        self._tears.step(tears.amount, tears.goal, until - now)
        self._times.append(until)
        self._states.append(list(self._state().values()))

    def take(self, frames: range, units: Mapping[str, Array]) -> dict[str, Array]:
        """Return the next frames. `units` are their Action Units, on the left and the right."""
        times = np.arange(frames.start, frames.stop) / self._fps
        steps, states = np.array(self._times), np.array(self._states).T
        before = np.maximum(steps.searchsorted(times, "right") - 1, 0)
        after = np.minimum(before + 1, len(steps) - 1)
        shares = (times - steps[before]) / np.maximum(steps[after] - steps[before], 1e-9)
        rows = states[:, before] + (states[:, after] - states[:, before]) * shares
        if len(times):
            del self._times[: before[-1]], self._states[: before[-1]]
        curves = dict(zip(self._names, rows, strict=True))
        curves["tears.drop"] %= 1
        forced = curves.pop(_FORCED)
        return curves | self._wrinkles.curves(units, curves["skin.wrinkles"], forced)

    def _state(self) -> dict[str, float]:
        effects, tears = self._effects, self._tears
        return {
            **{f"skin.{name}": effects[name].amount for name in SKIN_EFFECTS},
            **{f"blush.{mask}": weight for mask, weight in effects["blush"].masks.items()},
            "tears.eyes": tears.eyes,
            "tears.progress": tears.tracks.progress,
            "tears.wet": tears.tracks.wet,
            "tears.drop": tears.drops,
            "sweat.progress": self._sweat.progress,
            "sweat.wet": self._sweat.wet,
            _FORCED: effects["wrinkles"].forced,
        }
