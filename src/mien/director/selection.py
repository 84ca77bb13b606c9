"""Chooses gestures for plain words: sparingly, without repeats, and never in the way of a cue."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from mien.director.conduct import Conduct
from mien.director.movement import Movement
from mien.director.orders import Order
from mien.director.stage import Stage
from mien.director.timing import Beat, beat_of
from mien.director.wording import STRENGTHS, Call, Wording
from mien.performance import Phone, Word

_PROMINENT = 0.35
"""The least prominence of an accent that gets a beat."""
_STRONG = STRENGTHS.index("strong")
_NEAR_CUE = 1.8
_OTHER = {"left": "right", "right": "left"}
_SAME_HAND = 2
"""The most one-handed gestures in a row that a hand makes."""


class Selection:
    def __init__(
        self, stage: Stage, movement: Movement, wording: Wording, conduct: Callable[[], Conduct]
    ) -> None:
        self._stage, self._movement = stage, movement
        self._wording, self._conduct = wording, conduct
        self._made: deque[tuple[float, str, int]] = deque(maxlen=24)
        """Each recent stroke's time, its gesture or the site that it showed, and its strength."""
        self._hands: deque[str] = deque(maxlen=_SAME_HAND)

    def cued(self, time: float, name: str) -> None:
        """Take note of a gesture that the script asks for."""
        self._made.append((time, name, _STRONG))

    def forget(self, since: float) -> None:
        self._made = deque((made for made in self._made if made[0] < since), self._made.maxlen)

    def accompany(
        self,
        words: Sequence[Word],
        phones: Sequence[Phone],
        weights: Sequence[float],
        cues: Sequence[float],
        now: float,
        until: float,
    ) -> None:
        """Plan a sentence's gestures, to be over by `until`.

        `weights` is how much each word stands out: up to 1, or above if the script stresses it.
        `cues` are the times of the script's own gestures nearby.
        """
        stage, wording = self._stage, self._wording
        energy = min(stage.liveliness * self._conduct().gestures, 2)
        if not energy:
            return
        chance = stage.chance("selection")
        calls = wording.calls(words)
        calls += [
            Call(wording.beat, (at,))
            for at, word in enumerate(words)
            if word.accent and weights[at] >= _PROMINENT
        ]

        def strength(call: Call) -> int:
            return min(call.rule.strength + (weights[call.words[0]] > 1), _STRONG)

        def rank(call: Call) -> tuple[int, bool, bool, float]:
            own = call.rule is not wording.beat
            meant = bool(call.site) or len(call.words) > 1
            return strength(call), own, meant, weights[call.words[0]] - 0.02 * call.words[0]

        for call in sorted(calls, key=rank, reverse=True):
            draws = chance.random(2).tolist()
            beats = [beat_of(words[at], phones) for at in call.words]
            first, last = beats[0].best, beats[-1].best
            rest = wording.rests[strength(call)] / max(energy, 0.25) ** 0.7
            sure = strength(call) > call.rule.strength and call.rule.odds
            if (
                (sure or draws[0] < call.rule.odds * min(energy + 0.3 * strength(call), 1))
                and self._has_room(first, last, rest, strength(call))
                and not any(first - _NEAR_CUE < time < last + _NEAR_CUE for time in cues)
            ):
                if not cues and self._turns_to(call, beats[0], now):
                    continue
                self._make(call, beats, draws[1], now, until)

    def _has_room(self, first: float, last: float, rest: float, strength: int) -> bool:
        """A strong gesture needs only half its rest after a lesser one, and cuts that short."""
        return not any(
            first - rest / (2 if own < strength == _STRONG else 1) < time < last + rest
            for time, _, own in self._made
        )

    def _turns_to(self, call: Call, beat: Beat, now: float) -> bool:
        """Turn round to point at an object, unless it was shown a moment ago."""
        shown = (name for then, name, _ in self._made if beat.best - then < self._wording.memory)
        if not call.site or "point" not in call.rule.gestures or call.site in shown:
            return False
        if turns := self._movement.offer_turn(call.site, beat.best, beat.latest, now):
            self.cued(beat.best, call.site)
        return turns

    def _make(self, call: Call, beats: list[Beat], draw: float, now: float, until: float) -> None:
        time, rule = beats[0].best, call.rule
        recent = {name for then, name, _ in self._made if abs(then - time) < self._wording.memory}
        if rule.strength < _STRONG:
            recent |= {name for _, name, _ in sorted(m for m in self._made if m[0] < time)[-1:]}
        order = Order("gesture", site=call.site, amount=rule.amount, end=until, asked=False)
        hand, names = "" if call.site else self._hand(draw), list(rule.gestures)
        if len(beats) > 1:
            for number, (name, beat) in enumerate(zip(names, beats, strict=False)):
                item = replace(order, name=name, hand=hand)
                if name in recent or not self._offer(item, beat, now, rule.strength, number > 0):
                    break
            return
        if rule is self._wording.beat and names:
            turn = int(draw * 997) % len(names)
            names = names[turn:] + names[:turn]
        for name in (name for name in names if (call.site or name) not in recent):
            for side in dict.fromkeys((hand, "")):
                if self._offer(replace(order, name=name, hand=side), beats[0], now, rule.strength):
                    return

    def _hand(self, draw: float) -> str:
        if not self._hands:
            return "right"
        last = self._hands[-1]
        tired = list(self._hands) == [last] * _SAME_HAND
        return last if not tired and draw < (0.55 if last == "right" else 0.25) else _OTHER[last]

    def _offer(
        self, order: Order, beat: Beat, now: float, strength: int, flows: bool = False
    ) -> bool:
        """One that `flows` is a later item of a list."""
        yields = 0.12 if flows else 0.3 if strength == _STRONG else math.inf
        plan = self._movement.offer(replace(order, stroke=beat.best), beat.latest, now, yields)
        if plan is None:
            return False
        self._made.append((plan.phases.stroke, order.site or order.name, strength))
        if plan.draft.gesture and plan.draft.gesture.hands == "one" and not flows:
            self._hands.append(plan.draft.hand)
        return True
