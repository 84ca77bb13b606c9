"""A simple temporal network: times, and the least number of seconds between pairs of them."""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import count
from typing import Generic, TypeVar

Point = TypeVar("Point", bound=Hashable)

_NOTHING = 1e-9


class Network(Generic[Point]):
    """Demands are met in the order in which they are made, each as far as the earlier ones allow.

    The times always satisfy every demand so far, so a new one moves only the points that it must.
    A `guess` near the solution changes no result, and keeps that work small.
    """

    def __init__(self, guess: Mapping[Point, float] | None = None) -> None:
        self._times: dict[Point, float] = defaultdict(float, guess or {})
        self._after: dict[Point, dict[Point, float]] = defaultdict(dict)

    def least(self, first: Point, second: Point, seconds: float = 0.0) -> float:
        """Put `second` at least so long after `first`. Return by how much that falls short."""
        if first == second:
            return max(seconds, 0.0)
        need = self._times[first] + seconds - self._times[second]
        delays = self._spread({second: need}, _NOTHING, first)
        short = delays.get(first, 0.0)
        for point, delay in delays.items():
            self._times[point] += delay - short
        self._after[first][second] = max(seconds - short, self._after[first].get(second, -math.inf))
        return short

    def most(self, first: Point, second: Point, seconds: float) -> float:
        return self.least(second, first, -seconds)

    def exactly(self, first: Point, second: Point, seconds: float) -> float:
        return max(self.least(first, second, seconds), self.most(first, second, seconds))

    def earliest(self) -> dict[Point, float]:
        """Return the solution in which every point is as early as it can be, and none before 0."""
        delays = self._spread({point: -time for point, time in self._times.items()}, -math.inf)
        return {point: round(time + delays[point], 9) for point, time in self._times.items()}

    def _spread(
        self, delays: Mapping[Point, float], least: float, until: Point | None = None
    ) -> dict[Point, float]:
        """Return how far points move when some are delayed: Dijkstra's search over the slack."""
        order = count()
        heap = sorted((-delay, next(order), at) for at, delay in delays.items() if delay > least)
        moved: dict[Point, float] = {}
        while heap and until not in moved:
            negative, _, point = heapq.heappop(heap)
            if point in moved:
                continue
            moved[point] = -negative
            for other, seconds in self._after[point].items() if point != until else ():
                delay = self._times[point] + seconds - self._times[other] - negative
                if delay > least and other not in moved:
                    heapq.heappush(heap, (-delay, next(order), other))
        return moved
