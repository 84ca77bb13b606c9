"""A simple temporal network: times, and the least number of seconds between pairs of them."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from itertools import count
from typing import Generic, TypeVar

Point = TypeVar("Point", bound=Hashable)

_NOTHING = 1e-9
_LATER, _EARLIER = 1, -1


class Network(Generic[Point]):
    """Demands are met in the order in which they are made, each as far as the earlier ones allow.

    The times always satisfy every demand so far, so a new one moves only the points that it must.
    Two things keep that work small, and change no result: the `anchor`, a point to which many are
    tied, is never moved; and the times start from a `guess`.
    """

    def __init__(self, anchor: Point, guess: Mapping[Point, float] | None = None) -> None:
        self._anchor = anchor
        self._times: dict[Point, float] = defaultdict(float, guess or {})
        self._ties: dict[tuple[Point, int], dict[Point, float]] = defaultdict(dict)
        """For a point and a direction, the points that way, and their least distances."""

    def least(self, first: Point, second: Point, seconds: float = 0.0) -> float:
        """Put `second` at least so long after `first`. Return by how much that falls short."""
        return self._part(second, first, seconds, _EARLIER)

    def most(self, first: Point, second: Point, seconds: float) -> float:
        return self._part(second, first, -seconds, _LATER)

    def exactly(self, first: Point, second: Point, seconds: float) -> float:
        return max(self.least(first, second, seconds), self.most(first, second, seconds))

    def if_possible(self, first: Point, second: Point) -> bool:
        """Put `second` no earlier than `first`, or else demand nothing."""
        possible = self._moved(second, first, 0.0, _EARLIER) <= _NOTHING
        if possible:
            self.least(first, second)
        return possible

    def earliest(self) -> dict[Point, float]:
        """Return the solution in which every point is as early as it can be, and none before 0."""
        to_zero = {point: -time for point, time in self._times.items()}
        moves = self._spread(to_zero, _LATER, -math.inf)
        return {point: round(time + moves[point], 9) for point, time in self._times.items()}

    def _part(self, one: Point, other: Point, seconds: float, way: int) -> float:
        """Demand that `other` is so far that way from `one`."""
        if one == other:
            return max(seconds, 0.0)
        short = self._moved(one, other, seconds, way)
        granted = max(seconds - short, self._ties[one, way].get(other, -math.inf))
        self._ties[one, way][other] = self._ties[other, -way][one] = granted
        return short

    def _moved(self, one: Point, other: Point, seconds: float, way: int) -> float:
        """Move `one` first, and then `other`, and return the distance that is still lacking."""
        short = seconds - way * (self._times[other] - self._times[one])
        for point, still, towards in ((one, other, -way), (other, one, way)):
            held = (still, self._anchor)
            moves = self._spread({point: short}, towards, _NOTHING, held)
            short = max(moves.get(each, 0.0) for each in held)
            for moved, move in moves.items():
                self._times[moved] += towards * (move - short)
        return short

    def _spread(
        self, pushes: Mapping[Point, float], way: int, least: float, held: Collection[Point] = ()
    ) -> dict[Point, float]:
        """Return how far points move when some are pushed, up to the first that is `held`.

        This is Dijkstra's search, over the slack of each tie.
        """
        order = count()
        heap = sorted((-push, next(order), at) for at, push in pushes.items() if push > least)
        moves: dict[Point, float] = {}
        while heap:
            negative, _, point = heapq.heappop(heap)
            if point in moves:
                continue
            moves[point] = -negative
            if point in held:
                break
            for other, seconds in self._ties[point, way].items():
                move = seconds - way * (self._times[other] - self._times[point]) - negative
                if move > least and other not in moves:
                    heapq.heappush(heap, (-move, next(order), other))
        return moves
