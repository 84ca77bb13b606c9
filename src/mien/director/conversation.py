"""Pelachaud's conversational signals and punctuators: what goes with accents and with pauses."""

from collections.abc import Callable
from functools import partial

from mien.director.eyes import Blinks
from mien.director.phrasing import Accent, Tune
from mien.director.signals import communicate
from mien.director.stage import SPEAKING, Stage
from mien.face.channel import BLINK_CLOSING
from mien.messages import Function
from mien.timeline import Envelope

_ASKED = 0.8
"""The least liveliness of a signal that the script asks for."""
_LEAD = 0.4
_PUNCTUATED = 0.22
"""The shortest pause that gets a signal on the face."""


class Conversation:
    """`scripted(function, time)` says whether a span of the script shows it, or any if None."""

    def __init__(
        self, stage: Stage, blinks: Blinks, scripted: Callable[[str | None, float], bool]
    ) -> None:
        self._stage, self._blinks, self._scripted = stage, blinks, scripted
        self._side = 1
        self._posed = -1.0

    def accompany(self, tune: Tune, room: float) -> None:
        """Plan a phrase's signals. `room` is the silence that is expected after it."""
        at = partial(self._stage.agenda.at, tag=SPEAKING)
        for accent in tune.accents:
            at(accent.time - _LEAD, partial(self._accent, accent))
        if tune.question:
            last = tune.accents[-1].time if tune.accents else tune.start
            at(min(max(last, tune.end - 1.0), tune.end - 0.35) - 0.1, partial(self._ask, tune))
        if self._stage.liveliness:
            at(tune.start - 0.25, self._pose)
        if tune.boundary and not tune.question:
            at(tune.end - 0.25, partial(self._boundary, tune))
        if room > 0.1:
            at(tune.end - 0.12, partial(self._punctuate, tune, room))

    def settle(self, now: float) -> None:
        """Let the head come to rest, since a final pause is still."""
        self._stage.body.hold("phrase", dict.fromkeys(("turn", "tilt", "nod"), 0.0), now, 0.8)

    def _size(self, marked: bool) -> float:
        return max(self._stage.liveliness, _ASKED * marked)

    def _pose(self, now: float) -> None:
        """Carry the head a little differently through each phrase."""
        stage, chance = self._stage, self._stage.chance("phrase")
        if now - self._posed < 0.9:
            return
        self._posed, size = now, stage.liveliness * stage.conduct.movement
        self._side = -self._side if chance.random() < 0.7 else self._side
        pose = {
            "turn": size * self._side * chance.uniform(0.8, 2.4),
            "tilt": size * chance.uniform(-1.8, 1.8),
            "nod": size * chance.uniform(-1.4, 0.0),
        }
        stage.body.hold("phrase", pose, now, 0.85 / stage.conduct.tempo)

    def _accent(self, accent: Accent, now: float) -> None:
        stage, conduct, size = self._stage, self._stage.conduct, self._size(accent.marked)
        if not size:
            return
        chance = stage.chance("accent")
        sure = accent.marked or accent.prominence >= 0.9
        odds = conduct.movement * min(size, 1.5)
        nods, brows, blinks = chance.random(3) < (0.75 * odds, 0.55 * odds, 0.15 * odds)
        if (sure or nods or (odds >= 1 and not brows)) and stage.has_head(accent.time):
            degrees = size * conduct.movement * chance.uniform(2.4, 3.4) * (1.3 if sure else 1)
            self._nod(accent, degrees, now)
        if (sure or brows) and not self._scripted("emphasiser", accent.time):
            contrast = "+" in accent.tone
            start = max(now, accent.time - min(conduct.onset, 0.3))
            end = max(accent.end, accent.time + 0.25) + (0.45 if contrast else 0.3)
            intensity = (0.4 + 0.15 * sure + 0.2 * contrast) * min(size, 1.4)
            if accent.tone.startswith("L*"):
                intensity *= 0.6
            communicate(
                stage, Function("emphasiser", end - start, intensity, start=start), SPEAKING
            )
        if blinks and stage.liveliness:
            offer = partial(self._blinks.offer, "accent")
            stage.agenda.at(accent.time - BLINK_CLOSING, offer, SPEAKING)

    def _nod(self, accent: Accent, degrees: float, now: float) -> None:
        """Follow the tune: a rising accent is wound up for, and a low one is a slow dip."""
        stage = self._stage
        slow = (1.5 if accent.tone.startswith("L*") else 1) / stage.conduct.tempo
        peak = max(accent.time + 0.1, now + 0.18)
        nod = Envelope(max(now, peak - 0.26 * slow), peak, peak, peak + 0.5 * slow)
        moves = {"nod": degrees}
        if "+" in accent.tone:
            moves["tilt"] = -0.7 * self._side * degrees
            if peak - now > 0.35:
                top = peak - 0.22
                stage.body.move({"nod": -0.8 * degrees}, Envelope(now, top, top, peak), SPEAKING)
        stage.body.move(moves, nod, SPEAKING)
        stage.note("head", "nod", nod, SPEAKING)

    def _ask(self, tune: Tune, now: float) -> None:
        """Mark a question, most of all one that only its rising tone makes a question."""
        stage, size = self._stage, self._size(tune.marked)
        if not size:
            return
        rising = tune.boundary.endswith("H%")
        if not self._scripted("question marker", tune.end - 0.05):
            intensity = (0.7 if rising else 0.45) * min(size, 1.3)
            function = Function("question marker", tune.end + 0.25 - now, intensity, start=now)
            communicate(stage, function, SPEAKING)
        peak = max(tune.end, now + 0.45)
        if not stage.has_head(peak):
            return
        lift = Envelope(now, peak, peak + 0.35, peak + 1.2)
        size *= min(stage.conduct.movement, 1.2)
        moves = {"nod": -size * (3.0 if rising else 1.2), "tilt": 3.0 * size * self._side}
        stage.body.move(moves | {"lean": size}, lift, SPEAKING)
        stage.note("head", "question", lift, SPEAKING)

    def _boundary(self, tune: Tune, now: float) -> None:
        """Underline a boundary within the sentence: up for a high tone, and down for a low."""
        stage, size = self._stage, self._size(tune.marked)
        high = tune.boundary.rstrip("%").endswith("H")
        if size and (high or tune.pause is not None) and stage.has_head(now + 0.35):
            degrees = size * stage.conduct.movement * (-2.4 if high else 1.2)
            move = Envelope(now, now + 0.35, now + 0.4, now + 0.95)
            stage.body.move({"nod": degrees}, move, SPEAKING)
            stage.note("head", "boundary", move, SPEAKING)

    def _punctuate(self, tune: Tune, room: float, now: float) -> None:
        stage = self._stage
        if not stage.liveliness:
            return
        blinks, shows = stage.chance("pause").random(2)
        if blinks < 0.7:
            self._blinks.offer("pause", now)
        odds = 0.4 * stage.liveliness + 0.6 * max(stage.emotions.values(), default=0)
        if room > _PUNCTUATED and shows < odds and not (tune.question or self._scripted(None, now)):
            intensity = 0.7 * min(stage.liveliness, 1.3)
            function = Function("pause marker", min(room + 0.45, 1.5), intensity, start=now)
            communicate(stage, function, SPEAKING)
