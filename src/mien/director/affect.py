"""What is felt, and what shows of it for as long as it lasts: face, skin, pupils and bearing."""

from collections import Counter
from collections.abc import Mapping

from mien.director.conduct import conduct_of
from mien.director.stage import Stage
from mien.emotion import Feelings
from mien.face.actions import CONFLICTS, Key
from mien.face.channel import PUPIL
from mien.face.dictionary import REACTION
from mien.messages import Activation, Feeling, Impulse
from mien.timeline import Envelope

_REPORTS = 0.1
_NOTICED = 0.03
"""The change in an emotion that moves the face."""
_LASTING = 0.85
"""The lasting face at full emotion, which leaves signals some room above it."""
_FAINTEST = 0.04
_VOICE_LEAD = 0.6


class Affect:
    def __init__(self, stage: Stage, feelings: Feelings) -> None:
        self._stage, self._feelings = stage, feelings
        self._shown: dict[str, float] = {}
        self._worn: dict[Key, float] = {}
        self._reported: Mapping[str, float] = {}
        """What the model gave at the last report, before any stage on the bus changed it."""
        stage.agenda.at(0, self._report)

    def feel(self, impulse: Impulse, now: float) -> Activation | None:
        sent = self._stage.bus.send(impulse)
        activation = self._feelings.feel(sent, now) if sent else None
        return activation and self._stage.bus.send(activation)

    def expected(self, now: float) -> dict[str, float]:
        """Return the emotions as they will be when a phrase that is prepared now is under way."""
        later, felt = self._feelings.emotions(now + _VOICE_LEAD), self._stage.emotions
        return {
            name: min(
                max(later.get(name, 0) + felt.get(name, 0) - self._reported.get(name, 0), 0), 1
            )
            for name in {**later, **felt}
        }

    def _report(self, now: float) -> None:
        stage, until = self._stage, round(now + _REPORTS, 6)
        stage.agenda.at(until, self._report)
        emotions = self._feelings.emotions(now)
        if sent := stage.bus.send(Feeling(now, dict(emotions), self._feelings.mood(now))):
            self._reported, stage.emotions = emotions, sent.emotions
        stage.skin.follow(stage.emotions, until)
        shown = {name: level for name, level in stage.emotions.items() if level > _FAINTEST}
        changes = {n: shown.get(n, 0) - self._shown.get(n, 0) for n in {**shown, **self._shown}}
        if any(abs(change) > _NOTICED for change in changes.values()):
            self._shown = shown
            stage.conduct = conduct_of(shown)
            self._wear(changes, now)

    def _wear(self, changes: dict[str, float], now: float) -> None:
        stage, conduct = self._stage, self._stage.conduct
        cause = max(changes, key=lambda name: abs(changes[name]))
        own = conduct_of({cause: 1})
        # An emotion that is there from the start is on the first frame.
        start = now if now else -10.0
        seconds = own.onset + 0.1 if changes[cause] > 0 else own.offset
        worn = self._lasting_face()
        stage.face.wear(dict.fromkeys(self._worn, 0.0) | worn, start, seconds)
        self._worn = worn
        stage.face.dilate(conduct.pupil, start, 1.5)
        if changes[cause] > 0 and own.dilation:
            passing = Envelope(now, now + 0.6, now + 1.0, now + 2.8)
            stage.face.pulse({PUPIL: own.dilation * changes[cause]}, passing)
        size = min(stage.liveliness, 1)
        moves = ("nod", "tilt", "lean", "slump", "hunch")
        bearing = {move: size * getattr(conduct, move) for move in moves}
        stage.body.hold("bearing", bearing, start, 2 * seconds + 0.2)

    def _lasting_face(self) -> dict[Key, float]:
        """Return the felt emotions' genuine reactions. Opposed actions cancel each other."""
        strongest = max(self._shown.values(), default=0)
        face = Counter[Key]()
        for emotion, level in self._shown.items():
            # Faint emotions are raised so that they read, and the lesser of a mix kept lesser.
            amount = _LASTING * min(level, 1) ** 0.8 * level / strongest
            for definition in self._stage.dictionary.definitions(REACTION, emotion, True)[:1]:
                for part in definition.parts:
                    key = (part.action.component, part.action.name)
                    face[key] = max(face[key], amount * part.action.intensity)
        return {
            key: max(amount - max((face[other] for other in CONFLICTS[key]), default=0), 0)
            for key, amount in face.items()
        }
