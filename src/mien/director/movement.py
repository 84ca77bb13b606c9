"""Gives orders their times and any footwork that must come first, and sends them to the nets."""

import math
from collections.abc import Callable, Sequence
from dataclasses import astuple, replace

from mien.body.phases import Phases
from mien.director.conduct import Conduct
from mien.director.drafts import Draft, Drafts
from mien.director.limbs import Limbs, Look, Plan, Walk, faces_audience
from mien.director.orders import Order
from mien.director.placing import ROOMY, Standing
from mien.director.stage import SPEAKING, Stage
from mien.director.timing import filled
from mien.errors import InputError
from mien.performance import Event
from mien.scene.routes import clearance

_LINGER = 4.0
"""The actor stays turned to a site if they show it, or another, within so many seconds."""
_OVERLAP = 0.25
"""The seconds by which an arm may begin to point before the feet are still."""
_HEAD_START = 0.25
"""The seconds for which a chosen gesture may have been under way at the first frame."""
_PACES = tuple(0.5 + 0.05 * n for n in range(19))
_HURRIED = 0.55
"""A chosen gesture that has less than this share of its least time is dropped."""


class Movement:
    """Times are seconds on the actor's clock."""

    def __init__(
        self,
        stage: Stage,
        conduct: Callable[[], Conduct],
        fix_gaze: Callable[[float, float], None],
    ) -> None:
        self._stage, self._gait = stage, stage.body.gait
        self._drafts, self._limbs = Drafts(stage, conduct), Limbs(stage, fix_gaze)
        self._plans: list[Plan] = []
        self._done = 0.0

    @property
    def finish(self) -> float:
        """When all that was asked for is over, and the actor faces the audience."""
        pending = self._limbs.turning_back
        return max(self._done, self._gait.free, pending.start + 0.1 if pending else 0)

    def check(self, order: Order) -> None:
        """Raise InputError for an unknown gesture, or an unknown or unreachable site."""
        self.draft(order)

    def draft(self, order: Order) -> Draft:
        """Return what an order takes where the plans so far leave the actor."""
        place, heading = self._standing()
        return self._drafts.of(order, (place, heading if order.site else 0.0))

    def is_still(self, draft: Draft) -> bool:
        """Return whether it needs no step, waits for none, and finds the actor facing front."""
        waits = draft.site is not None and self._gait.free > self._stage.clock.now
        return draft.way is None and self._limbs.turning_back is None and not waits

    def usual(self, order: Order, after: Sequence[Order] = ()) -> Phases:
        """Return the phases counted from 0, with any turn or walk as part of the preparation.

        `after` are orders that will come first, but have not been given.
        """
        standing = here = self._standing()
        for earlier in after:
            if way := self._drafts.of(earlier, standing).way:
                standing = (way.path[-1] if len(way.path) else standing[0], way.facing)
        draft = self._drafts.of(order, (standing[0], standing[1] if order.site else 0.0))
        timed = draft
        if draft.way and standing is not here:
            # The same way, from where the gait will be.
            timed = replace(
                draft, way=replace(draft.way, path=draft.way.path - standing[0] + here[0])
            )
        walking = self._walking(timed)
        if order.kind == "walk":
            return Phases(0.0, 0.0, 0.0, walking, walking)
        return Phases(0.0, *(walking + time for time in astuple(draft.usual)[1:]))

    def ready(self, order: Order, wanted: float, now: float) -> float:
        """Return the first time from `wanted` on for a whole stroke, or for setting off."""
        draft = self._draft_for(order, wanted, now)
        if order.kind == "walk":
            return max(wanted, self._set_off(now))
        start, least = self._free(draft, now)
        stroke = max(wanted, start + least)
        if draft.way or (order.site and order.kind != "look"):
            arrival = self._set_off(now) + self._walking(draft) if draft.way else self._gait.free
            return max(stroke, arrival - self._overlap(draft) + least)
        if not self._fits_on_the_way(draft, stroke):
            return max(stroke, self._gait.free + least)
        return stroke

    def order(self, order: Order, now: float) -> Phases:
        """Plan an order. Its times are kept, unless there is a walk to finish first."""
        given = [order.start, order.ready, order.stroke, order.relax, order.end]
        first = next((time for time in given if time is not None), now)
        draft = self._draft_for(order, first, now)
        if order.kind == "walk":
            return self._walk(draft, now)
        if all(time is None for time in given):
            given[2] = self.ready(order, now + draft.lead, now)
        phases = filled(given, draft.usual, now)
        if any(plan.phases.end > phases.start for plan in self._sharing(draft)):
            draft = replace(draft, lead=max(draft.lead, self._free(draft, now)[1]))
        if order.start is None:
            free = min(self._free(draft, now)[0], phases.stroke - _HURRIED * draft.least)
            phases = filled(given, draft.usual, max(now, free))
        began = phases.start
        if draft.way:
            phases = self._after_walking(draft, given, phases, now)
            began = phases.start if order.start is None else began
        self._send(Plan(draft, phases, began))
        if not (order.lasting and order.kind == "look"):
            self._done = max(self._done, phases.end)
            if order.site:
                after = _LINGER if order.then and order.then.site else -0.2
                self._limbs.face_audience(phases.end + after)
        return replace(phases, start=began)

    def offer(self, order: Order, latest: float, now: float, yields: float) -> Plan | None:
        """Plan a chosen gesture, with its stroke no later than `latest`, if nothing is in its way.

        It is cut short to be over by the order's end. It may take over from another chosen one
        `yields` seconds after that one's stroke.
        """
        assert order.stroke is not None
        standing = self._gait.standing(order.stroke)
        if not faces_audience(standing[1]) or self._gait.walking(order.stroke - 0.4, latest + 1):
            return None
        if not (draft := self._drafts.of(order, standing)).hand:
            return None
        free, end = now or -_HEAD_START, latest + draft.hold + draft.retract
        for plan in self._sharing(draft):
            asked, phases = plan.draft.order.asked, plan.phases
            if phases.stroke < order.stroke:
                held = phases.relax if asked else min(phases.stroke + yields, phases.relax)
                free = max(free, math.inf if plan.draft.order.lasting else held)
            elif phases.start < latest + draft.least_hold:
                return None
        stroke = min(max(order.stroke, free + draft.least), latest)
        if stroke - free < (0.25 if yields < 0.2 else _HURRIED * draft.least):
            return None
        brief = draft.within((order.end or math.inf) - stroke)
        if brief is None or self._gait.walking(stroke - draft.lead, end):
            return None
        draft, phases = brief, filled([None, None, stroke, None, None], brief.usual, free)
        self._send(plan := Plan(draft, phases, phases.start))
        return plan

    def offer_turn(self, site: str, stroke: float, latest: float, now: float) -> bool:
        """Point at a site that is behind, if a turn on the spot gets there by `latest`."""
        order = Order("point", site=site)
        if self._limbs.turning_back or self._gait.free > now or self._done > now:
            return False
        try:
            way = self.draft(order).way
        except InputError:
            return False
        if way is None or len(way.path) or (ready := self.ready(order, stroke, now)) > latest:
            return False
        self.order(replace(order, stroke=ready), now)
        return True

    def cancel(self, time: float) -> None:
        """Drop all plans, come to a stand, and face the audience."""
        self._plans, self._done = [], min(self._done, time)
        self._limbs.cancel(time)

    def _standing(self) -> Standing:
        return self._gait.standing(self._gait.free)

    def _turning_back(self) -> float:
        return self._limbs.turning_back.start if self._limbs.turning_back else 0.0

    def _draft_for(self, order: Order, time: float, now: float) -> Draft:
        """What has no site, or is still far off, lets the actor face the audience first."""
        late = time > self._turning_back() + _LINGER
        if late or (not order.site and order.kind != "walk"):
            self._limbs.turn_back(now)
        return self.draft(order)

    def _sharing(self, draft: Draft) -> list[Plan]:
        return [plan for plan in self._plans if plan.draft.limbs & draft.limbs]

    def _free(self, draft: Draft, now: float) -> tuple[float, float]:
        """Return when its limbs can be had, and the least time from then to its stroke."""
        free, least = now, draft.least
        for plan in self._sharing(draft):
            hold = plan.draft.least_hold if plan.draft.order.asked else 0.15
            worded = plan.draft.order.stroke is not None
            free = max(free, plan.phases.stroke + hold if worded else plan.phases.relax)
            if plan.phases.end > now:
                least = max(least, draft.least_after(plan.draft))
        return free, least

    def _set_off(self, now: float) -> float:
        """Return when the feet may move: once the arms are all but down, unless there is room."""
        roomy = clearance(self._stage.scene, self._standing()[0]) > ROOMY
        ends = [
            plan.phases.relax + 0.1 if roomy else plan.phases.end - 0.3
            for plan in self._plans
            if plan.draft.site is not None or plan.draft.limbs & {"left", "right"}
        ]
        return max(now, self._gait.free, *ends)

    def _walking(self, draft: Draft) -> float:
        return self._gait.duration(draft.way.path, draft.way.facing, draft.pace) if draft.way else 0

    def _overlap(self, draft: Draft) -> float:
        if draft.gesture is None:
            return draft.least + _OVERLAP
        return _OVERLAP * (draft.gesture.site == "aim")

    def _fits_on_the_way(self, draft: Draft, stroke: float) -> bool:
        start, end = stroke - draft.lead, stroke + draft.hold + draft.retract
        if not (draft.gesture and draft.gesture.part == "arms" and self._gait.walking(start, end)):
            return True
        stage, times = self._stage, (start + 0.3 * n for n in range(1, int((end - start) / 0.3)))
        near = (t for t in times if clearance(stage.scene, self._gait.standing(t)[0]) < ROOMY)
        return all(stage.body.fits(draft.gesture, draft.hand, t, draft.target) for t in near)

    def _walk(self, draft: Draft, now: float) -> Phases:
        order, gait, pace = draft.order, self._gait, draft.pace
        assert draft.way
        way = draft.way
        if order.then and order.then.site and order.then.kind != "walk":
            goal = way.path[-1] if len(way.path) else self._standing()[0]
            turn = self._drafts.of(order.then, (goal, 0.0)).way
            way = replace(way, facing=turn.facing) if turn and not len(turn.path) else way
        start = order.stroke if order.start is None else order.start
        if start is None and order.end is not None:
            start = order.end - self._walking(draft)
        start = self._set_off(now) if start is None else max(start, now, gait.free)
        if order.end is not None:
            path, room = way.path, order.end - start + 1e-6
            pace = next((p for p in _PACES if gait.duration(path, 0.0, p) <= room), _PACES[-1])
        self._stage.clock.send("walk", Walk(way, start, pace, order.site, order.end or 0))
        self._limbs.face_audience(gait.free + _LINGER)
        end = max(start, gait.free, order.end or 0)
        self._done = max(self._done, end)
        return Phases(start, start, start, end, end)

    def _after_walking(
        self, draft: Draft, given: list[float | None], wanted: Phases, now: float
    ) -> Phases:
        """Set off so as to arrive in time, and return the phases that are left after that."""
        assert draft.way
        walking = self._walking(draft) - self._overlap(draft)
        if given[0] is None or given[2] is not None:
            start = wanted.stroke - draft.lead - walking
        else:
            start = wanted.start
        start = max(start, self._set_off(now) if given[0] is None else max(now, self._gait.free))
        self._stage.clock.send("walk", Walk(draft.way, start, draft.pace, draft.order.site))
        arrival = max(start + walking, wanted.start)
        stroke = max(wanted.stroke, arrival + draft.least)
        relax, end = (t if t is not None and t > stroke + 0.2 else None for t in given[3:])
        return filled([arrival, None, stroke, relax, end], draft.usual, arrival)

    def _send(self, plan: Plan) -> None:
        stage, draft, order, phases = self._stage, plan.draft, plan.draft.order, plan.phases
        self._plans = [
            other
            for other in self._plans
            if other.phases.end > stage.clock.now
            or (other.draft.order.lasting and not other.draft.limbs & draft.limbs)
        ]
        self._plans.append(plan)
        if draft.gesture:
            stage.clock.send("gesture", plan)
            return
        until = math.inf if order.lasting else phases.relax
        start = max(plan.began, phases.start - _OVERLAP)
        start = self._limbs.in_view(draft.site, start, phases.stroke - 0.3)
        seconds = min(phases.stroke - start, 1.0)
        look = Look(draft.site, start, seconds, until, order.influence, order.offset)
        stage.clock.send("gaze", look)
        times = plan.began, phases.stroke, phases.end
        stage.record(Event("gaze", "look", *times, target=order.site or None), SPEAKING)
