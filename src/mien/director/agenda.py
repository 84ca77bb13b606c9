"""Decisions that wait for their time, so that each is made with what the actor feels by then."""

import heapq
from collections.abc import Callable
from itertools import count

Decision = Callable[[float], object]
"""Takes the time for which it was put down, or the present if that has passed."""


class Agenda:
    def __init__(self) -> None:
        self._order = count()
        self._entries: list[tuple[float, int, Decision, str]] = []

    def at(self, time: float, decision: Decision, tag: str = "") -> None:
        heapq.heappush(self._entries, (time, next(self._order), decision, tag))

    def run(self, now: float, until: float) -> None:
        while self._entries and self._entries[0][0] < until:
            time, _, decision, _ = heapq.heappop(self._entries)
            decision(max(time, now))

    def drop(self, tag: str) -> None:
        self._entries = sorted(e for e in self._entries if e[3] != tag)
