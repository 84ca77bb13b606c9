"""Tanguy's algebra of facial signals: set operators, and the eight equations made from them.

A set holds at most one element for each action. An operator compares two elements by their
component (level "C") or by their action (level "A"). Without a level, each pair chooses: by
component if either of the two is `single`, which keeps the comparison symmetric.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from mien.face.actions import CONFLICTS, Key
from mien.face.course import Course, Union

Level = Literal["C", "A"] | None


@dataclass(frozen=True, slots=True)
class Element:
    key: Key
    course: Course
    weight: float = 2.0
    single: bool = False
    blend: str = "overwrite"


Elements = tuple[Element, ...]


def matches(a: Element, b: Element, level: Level = None) -> bool:
    by_component = level == "C" or (level is None and (a.single or b.single))
    return a.key[0] == b.key[0] if by_component else a.key == b.key


def contains(elements: Elements, element: Element, level: Level = None) -> bool:
    return any(matches(element, other, level) for other in elements)


def difference(first: Elements, second: Elements, level: Level = None) -> Elements:
    return tuple(element for element in first if not contains(second, element, level))


def exclusive_union(first: Elements, second: Elements, level: Level = None) -> Elements:
    return difference(first, second, level) + difference(second, first, level)


def intersection(first: Elements, second: Elements, level: Level = None) -> Elements:
    """Return what wins wherever the two meet: the heavier, and of equals the one in `first`.

    Where they meet in the same action, the blend of the one in `first` joins their courses.
    """
    entrants = [(e, second) for e in first] + [(e, first) for e in second]
    winners: list[tuple[Element, Elements]] = []
    for element, rivals in sorted(entrants, key=lambda entrant: -entrant[0].weight):
        beaten = any(r is not rivals and matches(element, w, level) for w, r in winners)
        twin = any(w.key == element.key for w, _ in winners)
        if contains(rivals, element, level) and not (beaten or twin):
            winners.append((element, rivals))
    firsts, seconds = ({e.key: e for e in elements} for elements in (first, second))

    def blended(winner: Element) -> Element:
        a, b = firsts.get(winner.key), seconds.get(winner.key)
        if a is None or b is None or a.blend == "overwrite":
            return winner
        return replace(winner, course=Union(a.course, b.course, a.blend == "average"))

    return tuple(blended(winner) for winner, _ in winners)


# The terms of an equation share no action, so their exclusive union is all of them.
EQUATIONS: dict[int, Callable[[Elements, Elements], Elements]] = {
    1: lambda a, b: a,
    2: lambda a, b: a + difference(b, a),
    3: lambda a, b: difference(a, b) + intersection(a, b),
    4: lambda a, b: difference(a, b) + intersection(a, b) + difference(b, a),
    5: lambda a, b: difference(b, a) + intersection(b, a) + difference(a, b),
    6: lambda a, b: difference(b, a) + intersection(b, a),
    7: lambda a, b: b + difference(a, b),
    8: lambda a, b: b,
}
"""Equations C.1 to C.8, of the new signal and the one on the face."""


def combine(new: Elements, shown: Elements, priority: int, categorical: bool = False) -> Elements:
    """Return what the face shows once a new signal has arrived, with no physical conflict."""
    equation = min(priority, 2) if categorical else priority
    fresh = {stroke for element in new for stroke in element.course.strokes()}

    def rank(element: Element) -> tuple[bool, float, bool]:
        # The side that an equation keeps whole must also survive a conflict.
        favoured = fresh.isdisjoint(element.course.strokes()) == (equation > 4)
        return favoured and equation in (1, 2, 7, 8), element.weight, favoured

    result = EQUATIONS[equation](new, shown)
    kept: set[Key] = set()
    for element in sorted(result, key=rank, reverse=True):
        if kept.isdisjoint(CONFLICTS.get(element.key, ())):
            kept.add(element.key)
    return tuple(element for element in result if element.key in kept)
