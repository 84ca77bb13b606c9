"""The nets that work the body. Each plan that one is sent runs as a branch of its own.

The gesture net passes a plan on shortly before it starts: to the hand net if it has a site, to the
gaze net if it is the head's, and else to the arm net.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from mien.body.phases import Phases
from mien.director.drafts import Draft
from mien.director.placing import NOWHERE, Way, bearing, wrapped
from mien.director.stage import SPEAKING, Stage
from mien.director.timing import playable
from mien.nets import Net, Step
from mien.performance import SAMPLE_RATE, Event
from mien.timeline import Array

_NOTICE = 0.8
"""A gesture that has not begun to retract this long before the next one starts flows into it."""
_TICK = 0.011
_GLANCE = 1.3
"""The longest that the eyes stay on what a hand shows."""
_IN_VIEW = math.radians(100)
_FACING = math.radians(6)

_LONGEST_WAIT = 4.0
"""The seconds for which a talker's hand stays up after a gesture, in case another comes."""


@dataclass(frozen=True, eq=False)
class Plan:
    draft: Draft
    phases: Phases
    began: float
    """The start that its event reports."""


@dataclass(frozen=True, eq=False)
class Look:
    target: Array | None
    start: float
    seconds: float
    until: float
    influence: str = "head"
    offset: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True, eq=False)
class Walk:
    way: Way
    start: float
    pace: float
    site: str = ""
    until: float | None = None
    """For a walk that is asked for itself, the least that its event lasts."""


@dataclass(frozen=True, eq=False)
class TurnBack:
    start: float


_AUDIENCE = Look(None, 0, 0.55, math.inf)


def faces_audience(heading: float) -> bool:
    return abs(wrapped(heading)) < _FACING


class Limbs:
    """`fix_gaze(now, until)` keeps the conversation's glances out of the way of a look."""

    def __init__(self, stage: Stage, fix_gaze: Callable[[float, float], None]) -> None:
        self._stage, self._fix_gaze = stage, fix_gaze
        self._looking = self._resting = _AUDIENCE
        self._coming: list[Look] = []
        self.turning_back: TurnBack | None = None
        """When the actor is to face the audience again, unless a later plan comes first."""
        self.nets = (
            self._walk_net(),
            self._gesture_net(),
            self._arm_net(),
            self._hand_net(),
            self._gaze_net(),
        )
        for net in self.nets:
            stage.clock.add(net)

    def cancel(self, time: float) -> None:
        stage, gait = self._stage, self._stage.body.gait
        for net in self.nets:
            stage.clock.add(net)
        self._coming, self._resting = [], _AUDIENCE
        if self._looking is not _AUDIENCE:
            self._look(_AUDIENCE, time)
        self.face_audience(gait.stop(time) if gait.free > time else time + 0.5)

    def face_audience(self, start: float) -> None:
        """Turn back at that time, if the plans so far leave the actor facing elsewhere."""
        gait, self.turning_back = self._stage.body.gait, None
        if not faces_audience(gait.standing(gait.free)[1]):
            self.turning_back = TurnBack(max(start, gait.free))
            self._stage.clock.send("walk", self.turning_back)

    def turn_back(self, now: float) -> None:
        """Settle on the turn that is pending."""
        if pending := self.turning_back:
            start = max(now, pending.start, self._stage.body.gait.free)
            self._stage.clock.send("walk", Walk(Way(NOWHERE, 0.0), start, 1.0))

    def in_view(self, site: Array | None, time: float, latest: float) -> float:
        """Return when a turn has brought a site round far enough for the eyes to go to it."""
        while site is not None and time + 0.05 < latest:
            place, heading = self._stage.body.gait.standing(time)
            if abs(wrapped(bearing(place, site) - heading)) < _IN_VIEW:
                break
            time += 0.05
        return time

    def _walk_net(self) -> Net:
        net = Net("walk")
        both, done = net.pal("start"), net.halt()
        walks = both.to(net.monitor("take walks", on=Walk))
        walks.to(net.normal("plan the steps", self._plan_steps)).to(done)
        wait = both.to(net.monitor("take turns", on=TurnBack)).to(net.normal("face a site"))
        due = wait.to(net.normal("free"), at=_start, label="the gesture is over")
        turn = net.normal("face the audience", lambda step: self.turn_back(step.now))
        due.to(turn, when=lambda step: step.message is self.turning_back, label="nothing follows")
        due.to(done)
        turn.to(done)
        return net

    def _gesture_net(self) -> Net:
        net = Net("gesture")
        wait = net.monitor("take plans", on=Plan).to(net.normal("wait"))
        choose = net.call("choose the part", _part_of, pre=self._note)
        wait.to(choose, at=_nearly_due)
        done = net.halt()
        for part in ("arm", "hand", "gaze"):
            choose.to(net.normal(part, _passing_to(part))).to(done)
        return net

    def _arm_net(self) -> Net:
        net = Net("arm")
        move = net.monitor("take plans", on=Plan).to(net.normal("gesture", self._gesture))
        move.to(net.halt(), at=_end, label="at rest")
        return net

    def _hand_net(self) -> Net:
        net = Net("hand")
        both = net.monitor("take plans", on=Plan).to(net.pal("show the site"))
        together = net.join("together")
        both.to(net.normal("point or reach", self._gesture)).to(together, at=_end, label="at rest")
        both.to(net.normal("bring the eyes", self._follow)).to(together)
        together.to(net.halt())
        return net

    def _gaze_net(self) -> Net:
        net = Net("gaze")
        both, done = net.pal("start"), net.halt()
        attitudes = both.to(net.monitor("take attitudes", on=Plan))
        attitudes.to(net.normal("move the head", self._move_head)).to(done)
        looks = net.monitor("take looks", lambda step: self._coming.append(step.message), on=Look)
        wait = both.to(looks).to(net.normal("wait"))
        look = wait.to(net.normal("look", self._begin_look), at=_start, label="due")
        look.to(done, when=lambda step: step.message.until == math.inf, label="it lasts")
        back = net.normal("look back", self._end_look)
        look.to(net.normal("hold")).to(
            back, at=lambda step: step.message.until - _TICK, label="seen"
        ).to(done)
        return net

    def _plan_steps(self, step: Step) -> None:
        stage, walk = self._stage, step.message
        way, gait, self.turning_back = walk.way, stage.body.gait, None
        end = gait.walk(way.path, way.facing, walk.start, walk.pace)
        name = "walk" if len(way.path) or walk.until is not None else "turn"
        over = max(end, walk.until or 0)
        stage.record(Event("walk", name, walk.start, end, over, target=walk.site or None), SPEAKING)

    def _note(self, step: Step) -> None:
        plan: Plan = step.message
        draft, order, phases = plan.draft, plan.draft.order, plan.phases
        assert draft.gesture
        hand = draft.hand if draft.gesture.part == "arms" else None
        times = plan.began, phases.stroke, phases.end
        event = Event("gesture", draft.gesture.name, *times, hand, order.site or None)
        if draft.gesture.name == "point" and (order.site or order.kind == "point"):
            event = replace(event, kind="point", name="index")
        if draft.gesture.part == "head":
            self._stage.record(replace(event, kind="head"), SPEAKING)
        if draft.gesture.part != "head" or order.asked:
            self._stage.record(event, SPEAKING)

    def _gesture(self, step: Step) -> None:
        draft, phases = step.message.draft, playable(step.message.phases)
        posture = draft.gesture.part == "posture"
        speaks = self._stage.speech.until / SAMPLE_RATE - phases.end
        self._stage.body.gesture(
            draft.gesture,
            phases,
            min(step.now, phases.start),
            hand=draft.hand,
            size=draft.size,
            target=draft.target,
            repeats=draft.order.repeats,
            lasting=draft.order.lasting or posture,
            waits=0 if draft.order.asked else min(speaks - 0.5, _LONGEST_WAIT),
            tag="" if posture else SPEAKING,
        )

    def _follow(self, step: Step) -> None:
        draft, phases = step.message.draft, step.message.phases
        start = max(phases.start - (0.5 if draft.way else 0.15), min(step.now, phases.start))
        until = min(phases.relax, phases.stroke + _GLANCE)
        if not draft.order.asked:
            until = min(until, phases.stroke + 0.4)
        target = draft.site if draft.target is None else draft.target
        start = self.in_view(target, start, phases.stroke - 0.3)
        step.send("gaze", Look(target, start, 0.5, max(until, phases.stroke + 0.2)))
        landed = min(max(start, phases.start) + 0.3, phases.stroke)
        event = Event("gaze", "follow", max(start, phases.start), landed, until + 0.5)
        self._stage.record(replace(event, target=draft.order.site), SPEAKING)

    def _move_head(self, step: Step) -> None:
        phases = step.message.phases
        self._stage.head_taken = (phases.start - 0.4, phases.end - 0.2)
        if self._looking is _AUDIENCE:
            self._fix_gaze(step.now, phases.relax)
        self._gesture(step)

    def _begin_look(self, step: Step) -> None:
        look: Look = step.message
        self._coming.remove(look)
        if look.until == math.inf:
            plain = look.target is None and not any(look.offset)
            self._resting = look = _AUDIENCE if plain else look
        self._look(look, step.message.start)

    def _end_look(self, step: Step) -> None:
        """The eyes go straight on to a look that is about to begin."""
        if self._looking is step.message and all(n.start > step.now + 0.5 for n in self._coming):
            self._look(self._resting, max(step.now, step.message.until))

    def _look(self, look: Look, start: float) -> None:
        self._looking = look
        self._stage.body.look(look.target, start, look.seconds, look.influence, look.offset)
        self._fix_gaze(
            max(start, self._stage.clock.now), start if look is _AUDIENCE else look.until
        )


def _start(step: Step) -> float:
    return float(step.message.start) - _TICK


def _nearly_due(step: Step) -> float:
    plan: Plan = step.message
    return min(plan.phases.start - _NOTICE, plan.began - _TICK)


def _end(step: Step) -> float:
    return float(step.message.phases.end)


def _part_of(step: Step) -> str:
    draft = step.message.draft
    return "hand" if draft.site is not None else "gaze" if draft.gesture.part == "head" else "arm"


def _passing_to(net: str) -> Callable[[Step], None]:
    return lambda step: step.send(net, step.message)
