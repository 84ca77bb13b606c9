"""Being alive, speaking or not: breath, slow shifts of head and weight, and a hand for a tear."""

import math
from collections.abc import Callable

import numpy as np

from mien.director.movement import Movement
from mien.director.orders import Order
from mien.director.stage import Stage
from mien.timeline import Envelope

_DRIFT = {"nod": 0.7, "turn": 1.3, "tilt": 0.9, "sway": 0.7}
_WEIGHT_SHIFTS = (8.0, 20.0)
_CRYING = 0.55
_WIPES = (3.0, 0.3, 30.0)
"""The seconds between chances to wipe a tear, the odds, and the least seconds until the next."""


class Idle:
    """`until()` is the time by which a gesture must be over, lest the take end in its middle."""

    def __init__(self, stage: Stage, movement: Movement, until: Callable[[], float]) -> None:
        self._stage, self._movement, self._until = stage, movement, until
        self._side = 0.0
        if stage.liveliness:
            stage.agenda.at(0, self._breathe)
            stage.agenda.at(0, self._drift)
            stage.agenda.at(stage.chance("weight").uniform(3, 8), self._shift)
            stage.agenda.at(_WIPES[0], self._wipe)

    def _breathe(self, now: float) -> None:
        stage, chance = self._stage, self._stage.chance("breath")
        period = stage.conduct.breath * chance.uniform(0.88, 1.12)
        depth = chance.uniform(0.8, 1.1) * min(stage.liveliness, 1.5)
        full = now + 0.42 * period
        stage.body.move({"breath": depth}, Envelope(now, full, full, now + period))
        stage.agenda.at(now + period, self._breathe)

    def _drift(self, now: float) -> None:
        stage, chance = self._stage, self._stage.chance("drift")
        size = stage.liveliness * min(stage.conduct.movement, 1.2)
        amounts = {name: size * most * chance.uniform(-1, 1) for name, most in _DRIFT.items()}
        stage.body.hold("drift", amounts, now, 2.2)
        stage.agenda.at(now + chance.uniform(2.5, 5.0), self._drift)

    def _shift(self, now: float) -> None:
        """Stand on the other leg, or now and then on both."""
        stage, chance = self._stage, self._stage.chance("weight")
        side = -np.sign(self._side) or chance.choice((-1, 1))
        even = self._side and chance.random() < 0.25
        self._side = 0.0 if even else float(side * chance.uniform(0.55, 1))
        weight = self._side * min(stage.liveliness, 1)
        stage.body.hold("weight", {"weight": weight}, now, 1.7 / stage.conduct.tempo)
        stage.agenda.at(now + chance.uniform(*_WEIGHT_SHIFTS), self._shift)

    def _wipe(self, now: float) -> None:
        stage, (wait, odds, rest) = self._stage, _WIPES
        if stage.skin.amount("tears") > _CRYING and stage.chance("wipe").random() < odds:
            order = Order("gesture", "wipe_tear", stroke=now + 1.1, end=self._until(), asked=False)
            wait = rest if self._movement.offer(order, now + 1.2, now, math.inf) else wait
        stage.agenda.at(now + wait, self._wipe)
