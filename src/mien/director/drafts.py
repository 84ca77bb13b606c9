"""An order with its names looked up, and its hand, its footwork and its usual times chosen."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from mien.body.library import Gesture
from mien.body.phases import Phases
from mien.director.conduct import Conduct
from mien.director.orders import Order
from mien.director.placing import Placing, Standing, Way, bearing, wrapped
from mien.director.stage import Stage
from mien.errors import InputError
from mien.scene.camera import AUDIENCE_DISTANCE
from mien.timeline import Array

_AUDIENCE = ("", "audience", "camera", "viewer", "user", "listener")
_HOME = (*_AUDIENCE, "home", "start", "front", "back", "centre", "center", "middle")
_EYE_LEVEL = 1.55
_HIGHEST_REACH = 2.2
_EXACT = 1.5
_WIDEST_CHOSEN = math.radians(72)
_TURNING_PACE = 1.2
_STROKE = 0.24
"""The seconds from `ready` to `stroke`."""
_LOOK = (0.75, 1.4, 0.5)
"""The seconds in which a look gets there, stays, and comes back."""


@dataclass(frozen=True, eq=False)
class Draft:
    order: Order
    gesture: Gesture | None = None
    site: Array | None = None
    """Where the eyes go."""
    target: Array | None = None
    """Where the hand goes, or aims."""
    hand: str = ""
    way: Way | None = None
    size: float = 1.0
    pace: float = 1.0
    quickest: float = 0.0
    least: float = 0.0
    """The seconds from start to stroke in which the body can make it, and in which it should."""
    lead: float = 0.0
    hold: float = 0.0
    retract: float = 0.0

    @property
    def limbs(self) -> frozenset[str]:
        """What it takes, and no other order can have meanwhile."""
        if not self.gesture or self.gesture.part != "arms":
            return frozenset({self.gesture.part if self.gesture else self.order.kind})
        one = self.hand == self.order.hand != "both"
        return frozenset({self.hand} if one else {"left", "right"})

    @property
    def least_hold(self) -> float:
        return min(self.hold, max(0.35, 0.6 * self.hold))

    @property
    def usual(self) -> Phases:
        ready, relax = max(self.lead - _STROKE, self.lead / 2), self.lead + self.hold
        return Phases(0.0, ready, self.lead, relax, relax + self.retract)

    def least_after(self, before: "Draft") -> float:
        """Return the least seconds to its stroke from another's hold, which may be further."""
        aims = self.gesture is not None and self.gesture.site == "aim"
        return max(self.least, before.least) * (_EXACT if aims else 1)

    def within(self, seconds: float) -> "Draft | None":
        """Return it cut short to be at rest so long after its stroke, or None if it cannot be."""
        if self.gesture is None or self.hold + self.retract <= seconds:
            return self
        retract = max(seconds - self.hold, 0.7 * self.retract, 0.9 * self.quickest)
        hold, once = seconds - retract, sum(key.seconds for key in self.gesture.then)
        if hold < max(0.2, 0.8 * once):
            return None
        repeats = min(max(int(hold / once), 1), self.gesture.repeats) if once else None
        return replace(self, order=replace(self.order, repeats=repeats), hold=hold, retract=retract)


class Drafts:
    """`conduct()` is what is expected of the actor for the words that are being prepared."""

    def __init__(self, stage: Stage, conduct: Callable[[], Conduct]) -> None:
        self._stage, self._conduct = stage, conduct
        self._placing = Placing(stage.body, stage.scene)
        self._found: dict[tuple[object, ...], Draft] = {}

    def of(self, order: Order, standing: Standing) -> Draft:
        """Return what an order takes from there. Raise InputError if it cannot be done."""
        place, heading = standing
        key = (order.kind, order.name, order.site, order.hand, order.influence, order.asked)
        key_here = (*key, *place, heading)
        if key_here not in self._found:
            if len(self._found) > 500:
                self._found.clear()
            self._found[key_here] = self._placed(order, standing)
        return self._timed(replace(self._found[key_here], order=order))

    def _placed(self, order: Order, standing: Standing) -> Draft:
        place, site = standing[0], self._site(order)
        if order.kind == "walk":
            placing = self._placing
            way = placing.to(place, np.zeros(2)) if site is None else placing.beside(place, site)
            if way is None:
                raise _unreachable(order, "obstacles bar every way to it")
            return Draft(order, site=site, way=way)
        if order.kind == "look":
            whole = order.influence == "whole"
            turn = None if site is None else self._placing.for_look(standing, site, whole)
            return Draft(order, site=site, way=turn)
        name = "point" if order.kind == "point" else order.name
        gesture, target = self._stage.gestures.named(name, order.place), None
        if site is not None and gesture.site:
            if gesture.reaches:
                return self._reaching(Draft(order, gesture, site), gesture, site, standing)
            vague = not order.asked and gesture.name != "point"
            target = _within_field(site, standing) if vague else site
        elif gesture.site == "aim":
            target = np.array([place[0], _EYE_LEVEL, place[1] + AUDIENCE_DISTANCE])
        return self._fitted(Draft(order, gesture, site, target), gesture, standing)

    def _reaching(self, draft: Draft, gesture: Gesture, site: Array, standing: Standing) -> Draft:
        *better, last = self._placing.touchable(standing[0], site)
        for target in better:
            with suppress(InputError):
                return self._fitted(replace(draft, target=target), gesture, standing)
        return self._fitted(replace(draft, target=last), gesture, standing)

    def _fitted(self, draft: Draft, gesture: Gesture, standing: Standing) -> Draft:
        """A chosen gesture that does not fit is left without a hand."""
        order, target, placing, way = draft.order, draft.target, self._placing, None
        hand = placing.hand(gesture, order.hand, target, standing)
        if not hand and order.asked:
            if target is not None and gesture.reaches and target[1] > _HIGHEST_REACH:
                raise _unreachable(
                    order, f"it is {target[1]:.1f} m up, too high for {gesture.name}"
                )
            if found := placing.for_gesture(gesture, order.hand, target, standing[0]):
                way, hand = found
            elif target is None:
                raise _unreachable(order, "there is no free place with room for the arm")
            else:
                raise _unreachable(order, f"there is no free place from which {gesture.name} fits")
        if not hand:
            return draft
        if way:
            standing = (way.path[-1] if len(way.path) else standing[0], way.facing)
        quickest = self._stage.body.lead(gesture, hand, math.inf, target, standing=standing)
        return replace(draft, hand=hand, way=way, quickest=quickest)

    def _timed(self, draft: Draft) -> Draft:
        conduct, lively, order = self._conduct(), self._stage.liveliness, draft.order
        tempo = conduct.tempo**0.6 * (0.92 + 0.08 * lively)
        share = 0.12 if order.asked else 0.3
        size = conduct.size * (1 + share * (lively - 1)) * (0.35 + 0.65 * order.amount)
        pace = conduct.pace * (_TURNING_PACE if draft.way and not len(draft.way.path) else 1)
        draft = replace(draft, size=min(max(size, 0.3), 1.5), pace=pace)
        if gesture := draft.gesture:
            again = max(order.repeats or gesture.repeats, 1) - gesture.repeats
            hold = gesture.hold + again * sum(key.seconds for key in gesture.then)
            lead = max(gesture.prepare / tempo, draft.quickest)
            least = max(draft.quickest, 0.8 * lead)
            retract = max(gesture.retract / tempo, 0.9 * draft.quickest)
            return replace(draft, least=least, lead=lead, hold=hold / tempo, retract=retract)
        if order.kind == "look":
            lead, hold, retract = _LOOK
            return replace(draft, least=0.6, lead=lead / tempo, hold=hold, retract=retract)
        return draft

    def _site(self, order: Order) -> Array | None:
        """Return None for the audience, and for the place where the actor began."""
        if not order.site:
            return None
        try:
            return self._stage.scene.site(order.site, order.place)
        except InputError:
            if order.site.strip().casefold() in (_HOME if order.kind == "walk" else _AUDIENCE):
                return None
            raise


def _within_field(site: Array, standing: Standing) -> Array:
    """Return a site, or for one that is behind the actor, a point to that side."""
    place, heading = standing
    aside = wrapped(bearing(place, site) - heading)
    if abs(aside) < _WIDEST_CHOSEN:
        return site
    towards = heading + math.copysign(_WIDEST_CHOSEN, aside)
    return np.array([place[0] + 3 * math.sin(towards), site[1], place[1] + 3 * math.cos(towards)])


def _unreachable(order: Order, why: str) -> InputError:
    what = f"the site {order.site!r} is unreachable" if order.site else f"the {order.kind} fails"
    message = f"{what}: {why}. Move it or the objects near it, or use [look] or [point]."
    if not order.site or order.kind == "point":
        message = f"{what}: {why}. Leave more room between the scene's objects."
    return InputError(f"{order.place}: {message}" if order.place else "T" + message[1:])
