"""How one effect's amount follows its causes and its cues."""

import math
from collections.abc import Mapping

from mien.skin.rules import MASKS, Effect

_CLOSE = 0.05
"""What is left of a change when its time is up. That goes in as long again."""


def approach(value: float, goal: float, step: float, seconds: float) -> float:
    """Return the value `step` seconds on: quickly at first, and exactly at the goal in the end."""
    gap = goal - value
    if not gap:
        return goal
    move = max(abs(gap) * (1 - _CLOSE ** (step / seconds)), _CLOSE * step / seconds)
    return goal if move >= abs(gap) else value + math.copysign(move, gap)


class Response:
    """`outright` is an amount that neither feelings nor cues change."""

    def __init__(self, effect: Effect, prone: float, outright: float | None, cue_rise: float):
        self._effect, self._prone, self._outright = effect, prone, outright
        self._cue_rise = min(cue_rise, effect.times["rise"])
        self._cue = 0.0
        self._cue_end = self._uncaused = -math.inf
        self.amount = self.goal = 0.0
        """Where the effect is, and where it is heading."""
        self.masks = dict.fromkeys(MASKS if effect.masks else (), 0.0)
        self.forced = 0.0
        """How far a cue or an outright amount has taken over from the causes."""

    def cue(self, amount: float, now: float, seconds: float | None) -> None:
        self._cue = amount
        self._cue_end = now + (self._effect.times["hold"] if seconds is None else seconds)

    def settle(self, emotions: Mapping[str, float]) -> None:
        """Be as after a long time with these emotions."""
        if self._outright is not None:
            self.forced, goals = 1.0, self._goals_at(self._outright)
        else:
            goals = self._goals_of(emotions if self._effect.in_stills else {})
        self.goal, self.masks = goals
        self.amount = self.goal

    def step(self, emotions: Mapping[str, float], now: float, step: float) -> None:
        if self._outright is not None:
            return
        rise, recovery = self._effect.times["rise"], self._effect.times["recovery"]
        self.goal, masks = self._goals_of(emotions)
        if not self.goal or self._uncaused == -math.inf:
            self._uncaused = now
        cued = now < self._cue_end
        if not (cued or self.goal or self.amount or self.forced):
            return
        waiting = now - self._uncaused < self._effect.wait - 1e-6
        if cued:
            (self.goal, masks), waiting = self._goals_at(self._cue), False
            rise = recovery = self._cue_rise
        self.forced = approach(self.forced, float(cued), step, rise if cued else recovery)

        def moved(value: float, goal: float) -> float:
            if goal > value:
                return value if waiting else approach(value, goal, step, rise)
            return approach(value, goal, step, recovery)

        self.amount = moved(self.amount, self.goal)
        self.masks = {name: moved(value, masks[name]) for name, value in self.masks.items()}

    def _goals_at(self, amount: float) -> tuple[float, dict[str, float]]:
        return amount, {name: amount * self._effect.masks.get(name, 0) for name in self.masks}

    def _goals_of(self, emotions: Mapping[str, float]) -> tuple[float, dict[str, float]]:
        goal, masks = 0.0, dict.fromkeys(self.masks, 0.0)
        for cause in self._effect.causes:
            if (level := emotions.get(cause.emotion, 0)) > cause.threshold:
                amount = min(self._prone * cause.amount(level), 1.0)
                goal = max(goal, amount)
                for name, share in cause.masks.items():
                    masks[name] = max(masks[name], amount * share)
        return goal, masks
