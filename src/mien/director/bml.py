"""Performs BML: solves each block's times, and gives voice, face and body their parts in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from mien.director.bml_checks import checked_blocks, fall_short, leave_out, outline_of
from mien.director.bml_lexemes import FACES, face_of, orders_of
from mien.director.bml_speech import Said, Speak, Spoken
from mien.director.bml_timing import Setting, Times, solve
from mien.director.movement import Movement
from mien.director.orders import Order
from mien.director.stage import SPEAKING, Stage
from mien.errors import warn
from mien.performance import Event
from mien.script import Script, sentences
from mien.script.bml_model import FACIAL, HELD, STROKED, Behaviour, Block
from mien.script.bml_references import Outline
from mien.timeline import Envelope

_VOICE_NOTICE, _BODY_NOTICE = 0.6, 1.5
"""The seconds by which a phrase and an order are given ahead of their start."""
_TAIL = 0.3
_USUAL_FACE, _USUAL_SHIFT = (0.0, 0.3, 1.5, 2.0), (0.0, 0.5)
_QUICKEST = 0.04
_AFTER_STROKE = 0.15
_EARLY = 0.15
"""A speech that ends so many seconds before its time is reported."""
_REMEMBERED = 10_000
"""The number of blocks that later ones can refer to."""
_NEUTRAL = "stand_neutral"
_GESTURING = ("gesture", "pointing", "head", "posture", "postureShift")


@dataclass(frozen=True)
class Voice:
    """What the director does for a speech."""

    marked: Callable[[Script], Script]
    speak: Speak
    play: Callable[[Said, bool, float], None]
    """Takes a phrase, whether to choose gestures for it, and the present time."""


class Realizer:
    """Times are seconds on the actor's clock."""

    def __init__(self, stage: Stage, movement: Movement, voice: Voice) -> None:
        self._stage, self._movement, self._voice = stage, movement, voice
        self._outlines: dict[str, Outline] = {}
        self._times: dict[str, Times] = {}
        self._begin = self._end = self._sound_until = self.finish = 0.0
        self._free: dict[str, float] = {}
        """When the speech and the locomotion so far are over."""
        self._stance, self._shifted = _NEUTRAL, False
        self.waiting: list[Block] = []
        """The blocks that have been queued, and have no times yet."""

    @property
    def speaks_until(self) -> float:
        return self._free.get("speech", 0.0)

    def checked(self, blocks: Iterable[Block]) -> list[Block]:
        """Return blocks that can be performed after those so far, or raise InputError."""
        earlier = self._outlines | {block.id: outline_of(block) for block in self.waiting}
        sound = list(checked_blocks(blocks, earlier, self._stage.gestures, self._stage.dictionary))
        for behaviour in (each for block in sound for each in block.behaviours):
            for order in orders_of(behaviour, self._stage.gestures):
                self._movement.check(order)
        return sound

    def is_due(self, block: Block, now: float, silent: float) -> bool:
        """`silent` is when all that the voice has been given is over."""
        return block.composition != "append" or now >= max(self._end, silent) - _VOICE_NOTICE

    def perform(self, block: Block, now: float, silent: float) -> None:
        self.waiting = [other for other in self.waiting if other is not block]
        free = dict(self._free)
        if silent > max(now, self._sound_until + 1e-3):
            free["speech"] = max(silent, self.speaks_until)
        self._begin = max(now, self._begin)
        if block.composition == "append":
            self._begin = max(self._begin, self._end, free.get("speech", 0))
        elif block.composition == "replace":
            self._undo_shifts(now)
        speeches = {b.id: self._spoken(b) for b in block.behaviours if b.kind == "speech"}
        usual = self._usual(block) | {name: spoken.times for name, spoken in speeches.items()}
        times, missed = solve(block, usual, Setting(now, self._begin, free, self._times))
        for constraint, seconds in missed:
            why = "its time has passed, or a speech or a walk needs longer"
            message = f"{constraint.place}: {constraint} cannot be met, as {why}."
            fall_short(message, constraint.required, f"missed by {seconds:.2f} s")
        self._remember(block, times)
        self._give_parts(block, times, speeches, now)

    def break_off(self, time: float) -> None:
        self._stage.face.direct.cancel(SPEAKING, time)
        self._begin, self._end = min(self._begin, time), min(self._end, time)
        self._sound_until, self.finish, self._free = 0.0, min(self.finish, time), {}

    def _spoken(self, speech: Behaviour) -> Spoken:
        phrases = [self._voice.marked(phrase) for phrase in sentences(speech.script)]
        return Spoken(phrases, list(speech.marks.values()), self._voice.speak)

    def _usual(self, block: Block) -> dict[str, Sequence[float]]:
        """Each movement is taken to follow the last walk that is written before it."""
        usual: dict[str, Sequence[float]] = {}
        walks: list[Order] = []
        for each in block.behaviours:
            if not (orders := orders_of(each, self._stage.gestures)):
                shift = _USUAL_SHIFT if each.kind == "faceShift" else [0.0] * len(each.syncs)
                usual[each.id] = _USUAL_FACE if each.syncs == FACIAL else shift
                continue
            own = self._movement.usual(orders[-1], walks[-2:])
            if each.kind == "locomotion":
                walks += orders
                usual[each.id] = (0.0, own.end)
            elif each.syncs == STROKED:
                struck = own.stroke + min(_AFTER_STROKE, own.relax - own.stroke)
                usual[each.id] = (0.0, own.ready, own.ready, own.stroke, struck, own.relax, own.end)
            elif each.syncs == HELD:
                usual[each.id] = (0.0, own.stroke, own.relax, own.end)
            else:
                usual[each.id] = (0.0, own.stroke)
        return usual

    def _remember(self, block: Block, times: Times) -> None:
        for record in (self._times, self._outlines):
            record.pop(block.id, None)
            if len(record) >= _REMEMBERED:
                del record[next(iter(record))]
        self._times[block.id], self._outlines[block.id] = times, outline_of(block)
        self._end = max(self._end, times[""]["end"])
        self.finish = self._end + _TAIL

    def _give_parts(
        self, block: Block, times: Times, speeches: Mapping[str, Spoken], now: float
    ) -> None:
        def at(time: float, part: Callable[[float], object]) -> None:
            if time <= now:
                part(now)
            else:
                self._stage.agenda.at(time, part, SPEAKING)

        chooses = not any(each.kind in _GESTURING for each in block.behaviours)
        gazed: dict[float, Behaviour] = {}
        for each in sorted(block.behaviours, key=lambda each: times[each.id]["start"]):
            own = times[each.id]
            start, end = own["start"], own["end"]
            if each.kind in ("speech", "locomotion"):
                self._free[each.kind] = end
            if each.kind == "speech":
                for said in self._fitted(each, speeches[each.id], own):
                    at(said.start - _VOICE_NOTICE, partial(self._voice.play, said, chooses))
            elif each.kind in FACES:
                at(start, partial(self._show, each, own))
            elif each.kind == "gaze" and gazed.setdefault(round(start, 3), each) is not each:
                leave_out(each, f"starts with {gazed[round(start, 3)].label}, which has the eyes")
            else:
                for order in orders_of(each, self._stage.gestures):
                    at(start - _BODY_NOTICE, partial(self._order, _timed(order, own)))
                if each.kind == "posture" and self._is_stance(each):
                    at(own["relax"] - _BODY_NOTICE, partial(self._stand_as_before, own))
            if each.kind in ("wait", "posture", "postureShift"):
                kind, name = each.kind.removesuffix("Shift"), _name(each) or each.id
                self._stage.record(Event(kind, name, start, own.get("ready", end), end), SPEAKING)

    def _fitted(self, speech: Behaviour, spoken: Spoken, times: Mapping[str, float]) -> list[Said]:
        phrases, end = spoken.fitted(list(times.values()))
        if times["end"] - end > _EARLY:
            warn(
                f"{speech.place}: {speech.label} ends {times['end'] - end:.2f} s early, even when "
                "it is spoken slowly. Give it less time, or more words."
            )
        for said in phrases[-1:]:
            self._sound_until = said.start + said.utterance.duration
        return phrases

    def _is_stance(self, posture: Behaviour) -> bool:
        library = self._stage.gestures
        return any(library.named(o.name).part == "posture" for o in orders_of(posture, library))

    def _order(self, order: Order, now: float) -> None:
        if order.lasting and order.kind == "gesture":
            self._shifted = True
            if self._stage.gestures.named(order.name).part == "posture":
                self._stance = order.name
        self._movement.order(order, now)

    def _stand_as_before(self, times: Mapping[str, float], now: float) -> None:
        back = {"start": times["relax"], "end": times["end"]}
        self._movement.order(_timed(Order("gesture", self._stance), back), now)

    def _undo_shifts(self, now: float) -> None:
        self._stage.face.direct.rest({}, now, _USUAL_SHIFT[1])
        if self._shifted:
            for name in (_NEUTRAL, "head_front"):
                self._movement.order(Order("gesture", name, start=now, lasting=True), now)
        self._stance, self._shifted = _NEUTRAL, False

    def _show(self, face: Behaviour, times: Mapping[str, float], now: float) -> None:
        stage, end = self._stage, times["end"]
        shown, peak = face_of(face, stage.dictionary), times.get("attackPeak", end)
        stage.record(Event("expression", _name(face) or "neutral", now, peak, end), SPEAKING)
        peak = max(peak, now + _QUICKEST)
        if face.kind == "faceShift":
            stage.face.direct.rest(shown.units, now, peak - now)
            return
        relax = max(times["relax"], peak)
        envelope = Envelope(now, peak, relax, max(end, relax + _QUICKEST))
        stage.face.direct.pulse(shown.units, envelope, SPEAKING)
        stage.body.move(shown.turns, envelope, SPEAKING)


def _name(behaviour: Behaviour) -> str:
    return " + ".join(f"{part.lexeme} {part.side}".strip() for part in behaviour.parts)


def _timed(order: Order, times: Mapping[str, float]) -> Order:
    """What has no stroke is complete when it is ready, and a shift at its end."""
    start, end = times["start"], times["end"]
    if order.kind == "walk":
        return replace(order, start=start, end=end)
    stroke = times.get("stroke", times.get("ready", end))
    ready, relax = times.get("strokeStart"), times.get("relax", end)
    return replace(order, start=start, ready=ready, stroke=stroke, relax=relax, end=end)
