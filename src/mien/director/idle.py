"""Being alive, speaking or not: breath, and slow shifts of head and weight."""

from mien.director.stage import Stage
from mien.timeline import Envelope

_DRIFT = {"nod": 0.7, "turn": 1.3, "tilt": 0.9, "sway": 0.7}


class Idle:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        if stage.liveliness:
            stage.agenda.at(0, self._breathe)
            stage.agenda.at(0, self._drift)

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
