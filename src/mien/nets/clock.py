"""Runs nets. A branch that waits for a time or a message sleeps, and costs nothing on a tick."""

import heapq
import math
import random
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from mien.errors import InputError, suggest
from mien.nets.graph import Net, Node, Time, Transition

_SOON = 1e-9
_MOST_MOVES = 10_000
"""Of one branch in one go, so that a loop which never waits cannot stop the clock."""


@dataclass(eq=False)
class _Fork:
    """One passage through a PAL node."""

    passed: bool = False
    joining: "_Branch | None" = None


@dataclass(eq=False)
class _Run:
    net: Net
    chance: random.Random
    branches: dict["_Branch", None] = field(default_factory=dict)
    listening: dict["_Branch", None] = field(default_factory=dict)
    mail: list[object] = field(default_factory=list)


@dataclass(eq=False)
class _Branch:
    clock: "Clock"
    run: _Run
    node: Node
    message: Any = None
    forks: tuple[_Fork, ...] = ()
    entered: float = 0.0
    state: str = "new"
    """At its node: "new", "acting", or "done" and waiting to leave."""
    alarm: int = -1
    """The number of the entry in the clock's heap that may wake it."""
    visited: set[Node] = field(default_factory=set)
    moves: int = 0

    @property
    def now(self) -> float:
        return self.clock.now

    def send(self, net: str, message: object) -> None:
        self.clock.send(net, message)


class Clock:
    """The list of active nets. The same seed, ticks and messages give the same run."""

    def __init__(self, nets: Iterable[Net] = (), seed: int = 0) -> None:
        self.now = 0.0
        self._seed = seed
        self._runs: dict[str, _Run] = {}
        self._known: set[str] = set()
        self._alarms: list[tuple[float, int, _Branch]] = []
        self._numbers = count()
        for net in nets:
            self.add(net)

    @property
    def nets(self) -> tuple[Net, ...]:
        """Those that have not ended."""
        return tuple(run.net for run in self._runs.values())

    def add(self, net: Net) -> None:
        """Start a net at its first node on the next tick. One of that name is stopped."""
        if not net.nodes:
            raise InputError(f"The net {net.name!r} has no nodes. Add one before it runs.")
        self._known.add(net.name)
        self.remove(net.name)
        run = self._runs[net.name] = _Run(net, random.Random(f"{self._seed} {net.name}"))
        first = _Branch(self, run, next(iter(net.nodes.values())))
        run.branches[first] = run.listening[first] = None
        self._sleep(first, -math.inf)

    def remove(self, net: str) -> None:
        """Stop a net where it is, without post-actions."""
        if run := self._run_of(net):
            run.branches.clear()
            run.listening.clear()
            del self._runs[net]

    def active(self, net: str) -> list[str]:
        """Return the name of the node at which each branch of a net is."""
        run = self._run_of(net)
        return [branch.node.name for branch in run.branches] if run else []

    def send(self, net: str, message: object) -> None:
        """Give a net a message. A branch that waits for it takes it at once; or else it is kept."""
        if not (run := self._run_of(net)):
            return
        if not any(_matches(on, message) for node in run.net.nodes.values() for on in _heard(node)):
            raise InputError(f"No node of the net {net!r} takes {message!r}. Add one with on=.")
        run.mail.append(message)
        for branch in list(run.listening):
            if run.mail and branch in run.listening:
                self._wake(branch)

    def tick(self, now: float) -> None:
        """Set the time, and move every branch as far as it can go."""
        if not now >= self.now:
            raise InputError(f"The clock is at {self.now:g} s, and cannot go to {now!r}.")
        self.now, alarms = now, self._alarms
        if not alarms or alarms[0][0] > now + _SOON:
            return
        due: deque[tuple[float, int, _Branch]] = deque()
        while alarms and alarms[0][0] <= now + _SOON:
            due.append(heapq.heappop(alarms))
        try:
            while due:
                _, number, branch = due.popleft()
                if branch.alarm == number and branch in branch.run.branches:
                    self._wake(branch)
        finally:
            for entry in due:
                heapq.heappush(alarms, entry)

    def _run_of(self, net: str) -> _Run | None:
        if net not in self._known:
            raise InputError(f"The clock has no net {net!r}.{suggest(str(net), self._known)}")
        return self._runs.get(net)

    def _sleep(self, branch: _Branch, until: float) -> None:
        """A time that has come means the next tick."""
        branch.alarm = next(self._numbers)
        if until < math.inf:
            heapq.heappush(self._alarms, (until, branch.alarm, branch))

    def _wake(self, woken: _Branch) -> None:
        woken.run.listening.pop(woken, None)
        woken.alarm, woken.moves, woken.visited = -1, 0, set()
        moving = deque([woken])
        try:
            while moving:
                branch = moving[0]
                going = self._move(branch) if branch in branch.run.branches else []
                moving.popleft()
                moving.extendleft(reversed(going))
        finally:
            # After an error in an action, all go on from where they are.
            for branch in moving:
                self._sleep(branch, self.now)
        if not woken.run.branches and self._runs.get(woken.run.net.name) is woken.run:
            self.remove(woken.run.net.name)

    def _move(self, branch: _Branch) -> list[_Branch]:
        """Do the work of a branch's node, and return the branches that go on at once."""
        node = branch.node
        if branch.state == "new":
            if node in branch.visited or branch.moves > _MOST_MOVES:
                self._sleep(branch, self.now)
                return []
            if node.kind in ("join", "indy", "kldp") and branch.forks:
                return self._meet(branch)
            self._enter(branch)
        if node.kind == "exit":
            branch.run.branches.clear()
            return []
        if node.kind == "call":
            return self._choose(branch)
        if node.kind == "monitor":
            return self._watch(branch)
        if branch.state == "acting":
            branch.state = "done"
            if node.action and node.action(branch) is False:
                branch.state = "acting"
                self._sleep(branch, self.now)
                return []
        if node.kind == "pal" or not node.transitions:
            branches = self._spawn(branch, (*branch.forks, _Fork()))
            ended = self._end(branch)
            if node.post:
                node.post(branch)
            return branches + ended
        return self._leave(branch)

    def _enter(self, branch: _Branch) -> None:
        branch.state, branch.entered = "acting", self.now
        branch.visited.add(branch.node)
        branch.moves += 1
        if branch.node.pre:
            branch.node.pre(branch)

    def _go(self, branch: _Branch, target: Node) -> list[_Branch]:
        post, branch.node, branch.state = branch.node.post, target, "new"
        if post:
            post(branch)
        return [branch]

    def _spawn(self, parent: _Branch, forks: tuple[_Fork, ...]) -> list[_Branch]:
        branches = [
            _Branch(self, parent.run, way.target, parent.message, forks, moves=parent.moves)
            for way in parent.node.transitions
            if parent in parent.run.branches
        ]
        for branch in branches:
            branch.visited = set(parent.visited)
            parent.run.branches[branch] = None
        return branches

    def _end(self, branch: _Branch) -> list[_Branch]:
        """Return the branch, if any, that waited at a Join node only for this one."""
        branches = branch.run.branches
        branches.pop(branch, None)
        for fork in reversed(branch.forks):
            waiting = fork.joining
            if waiting and not any(fork in b.forks for b in branches if b is not waiting):
                fork.joining, waiting.forks = None, waiting.forks[:-1]
                waiting.visited, waiting.moves = set(branch.visited), branch.moves
                self._enter(waiting)
                return [waiting]
        return []

    def _meet(self, branch: _Branch) -> list[_Branch]:
        fork, branches = branch.forks[-1], branch.run.branches
        others = [other for other in branches if fork in other.forks and other is not branch]
        if fork.passed or (branch.node.kind == "join" and fork.joining):
            return self._end(branch)
        if branch.node.kind == "join" and others:
            fork.joining = branch
            return []
        for other in others:
            if branch.node.kind == "kldp" or other is fork.joining:
                del branches[other]
                branch.run.listening.pop(other, None)
        fork.passed, fork.joining, branch.forks = True, None, branch.forks[:-1]
        self._enter(branch)
        return [branch]

    def _choose(self, branch: _Branch) -> list[_Branch]:
        node = branch.node
        chosen = node.action(branch) if node.action else None
        if chosen is None:
            self._sleep(branch, self.now)
            return []
        for way in node.transitions:
            if chosen is way.target or chosen == way.target.name:
                branch.visited.clear()
                return self._go(branch, way.target)
        raise InputError(f"The {node} chose {chosen!r}, but no transition leads there. Add one.")

    def _watch(self, branch: _Branch) -> list[_Branch]:
        node, mail = branch.node, branch.run.mail
        if node.when:
            self._sleep(branch, self.now)
            if not node.when(branch):
                return []
        elif (found := _first(mail, node.on)) is None:
            branch.run.listening[branch] = None
            return []
        elif branch.moves > _MOST_MOVES:
            self._sleep(branch, self.now)
            return []
        else:
            branch.message = mail.pop(found)
            branch.moves += 1
        if node.action:
            node.action(branch)
        return self._spawn(branch, branch.forks) + [branch] * (node.when is None)

    def _leave(self, branch: _Branch) -> list[_Branch]:
        run, wake = branch.run, math.inf
        ways: list[Transition] = []
        for way in branch.node.transitions:
            if ways and way.weight is None:
                continue
            opens = max(_time(way.at, branch), branch.entered + _time(way.after, branch))
            if opens > self.now + _SOON:
                wake = min(wake, opens)
            elif way.on is not None and _first(run.mail, way.on) is None:
                continue
            elif way.when and not way.when(branch):
                wake = self.now
            else:
                ways.append(way)
                if way.weight is None:
                    break
        if not ways:
            self._sleep(branch, wake)
            if _heard(branch.node) and branch in run.branches:
                run.listening[branch] = None
            return []
        way = run.chance.choices(ways, [w.weight or 1 for w in ways])[0] if ways[1:] else ways[0]
        if way.on is not None and (found := _first(run.mail, way.on)) is not None:
            branch.message = run.mail.pop(found)
            branch.visited.clear()
        return self._go(branch, way.target)


def _time(time: Time | None, branch: _Branch) -> float:
    if time is None:
        return -math.inf
    return time(branch) if callable(time) else time


def _heard(node: Node) -> list[object]:
    return [on for on in (node.on, *(way.on for way in node.transitions)) if on is not None]


def _matches(on: object, message: object) -> bool:
    if isinstance(on, type):
        return isinstance(message, on)
    return type(message) is type(on) and message == on


def _first(mail: list[object], on: object) -> int | None:
    return next((at for at, message in enumerate(mail) if _matches(on, message)), None)
