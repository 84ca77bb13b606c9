"""Gives every sync point of a BML block its time.

What comes first here prevails: the order of a behaviour's own sync points, one voice and one pair
of legs, the writer's constraints, the natural pace of speech, the usual lengths of movements, and
last that everything is as early as it can be.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from mien.director.bml_network import Network
from mien.script.bml_model import UNDONE, Behaviour, Block, Constraint, Moment

Times = dict[str, dict[str, float]]
"""By behaviour and sync point. The behaviour "" is the block itself."""

FASTEST = {"speech": 1.5, "locomotion": 1.3}
"""The behaviours that are done one at a time, and how far each can be hurried."""

_Point = tuple[str, str]
_Turns = Sequence[tuple[Behaviour, Behaviour]]
"""Pairs of which the second waits for the first."""
_CLOCK, _START, _END = ("", "clock"), ("", "start"), ("", "end")
_HOLDS = ("relax", "strokeStart")
"""The sync points that end a hold. Time to spare goes to the first of them that can take it."""
_MOVEMENT_SHARES = [n / 8 for n in range(1, 9)]
_SPEECH_SHARES = [n / 100 for n in range(66, 101)]
_BREATH = 0.34
_TOLERANCE = 1e-4


@dataclass(frozen=True)
class Setting:
    """Seconds on the actor's clock."""

    now: float = 0.0
    begin: float = 0.0
    """When the block starts, unless it must shift."""
    free: Mapping[str, float] = field(default_factory=dict)
    """When the earlier speech and locomotion are over."""
    earlier: Mapping[str, Times] = field(default_factory=dict)


class Solution(NamedTuple):
    times: Times
    missed: list[tuple[Constraint, float]]
    """The constraints that cannot be met, each with the seconds by which it is missed."""


def solve(block: Block, usual: Mapping[str, Sequence[float]], setting: Setting) -> Solution:
    """`usual` has, for each behaviour, the times of its sync points when nothing constrains it."""
    problem = _Problem(block, usual, setting)
    times, missed = problem.solved([])
    turns = [
        sorted((b for b in block.behaviours if b.kind == kind), key=lambda b: times[b.id, "start"])
        for kind in FASTEST
    ]
    if pairs := [pair for turn in turns for pair in pairwise(turn)]:
        times, missed = problem.solved(pairs)
    solution: Times = {
        b.id: {sync: times[b.id, sync] for sync in b.syncs} for b in block.behaviours
    }
    solution[""] = {"start": times[_START], "end": times[_END]}
    return Solution(solution, missed)


def contradictions(block: Block) -> list[tuple[Constraint, float]]:
    """Return the constraints that could not be met, however long each behaviour were."""
    own = tuple(each for each in block.constraints if not (each.first.block or each.second.block))
    instant = {each.id: [0.0] * len(each.syncs) for each in block.behaviours}
    problem = _Problem(replace(block, constraints=own), instant, Setting())
    return problem.solved([])[1]


class _Gap(NamedTuple):
    first: _Point
    second: _Point
    usual: float


class _Problem:
    def __init__(self, block: Block, usual: Mapping[str, Sequence[float]], at: Setting) -> None:
        self._block, self._usual, self._at = block, usual, at

    def solved(self, turns: _Turns) -> tuple[dict[_Point, float], list[tuple[Constraint, float]]]:
        guess, is_easy = self._guess(turns)
        network, at, behaviours = Network(_START, guess), self._at, self._block.behaviours
        network.least(_CLOCK, _START, at.begin)
        network.least(_START, _END)
        for behaviour in behaviours:
            start = (behaviour.id, "start")
            network.least(_CLOCK, start, max(at.now, at.free.get(behaviour.kind, 0)))
            fastest = FASTEST.get(behaviour.kind)
            for first, second, usual in self._gaps(behaviour):
                network.least(first, second, usual / fastest if fastest else 0)
            if behaviour.kind != UNDONE:
                network.least((behaviour.id, "end"), _END)
        for one, other in turns:
            network.least((one.id, "end"), (other.id, "start"))
        constraints = sorted(self._block.constraints, key=lambda each: not each.required)
        missed = [(each, self._demand(network, each)) for each in constraints]
        # What cannot start within the block shifts it, and so need not be hurried as well.
        for behaviour in behaviours:
            if not network.if_possible(_START, (behaviour.id, "start")):
                for gap in self._gaps(behaviour):
                    network.least(*gap)
        network.most(_CLOCK, _START, at.begin)
        self._pace(network, is_easy)
        for behaviour in behaviours:
            if behaviour.kind == "speech" and "speech" in at.free:
                network.least(_CLOCK, (behaviour.id, "start"), at.free["speech"] + _BREATH)
        for one, other in turns:
            network.least((one.id, "end"), (other.id, "start"), _BREATH * (one.kind == "speech"))
        return network.earliest(), [each for each in missed if each[1] > _TOLERANCE]

    def _guess(self, turns: _Turns) -> tuple[dict[_Point, float], bool]:
        """Return the times where everything has its usual length, and whether that is enough."""
        network, behaviours = Network(_START), self._block.behaviours
        for behaviour in behaviours:
            for gap in self._gaps(behaviour):
                network.exactly(*gap)
        missed = [self._demand(network, constraint) for constraint in self._block.constraints]
        missed += [network.least((one.id, "end"), (other.id, "start")) for one, other in turns]
        times = network.earliest()
        starts = sorted(((each.id, "start") for each in behaviours), key=lambda start: times[start])
        missed += [network.least(_START, start) for start in starts]
        return network.earliest(), max(missed, default=0) < _TOLERANCE

    def _pace(self, network: Network[_Point], is_easy: bool) -> None:
        """Each gap comes to its usual length by rounds, so that all share what time there is."""
        behaviours = self._block.behaviours
        spoken = [gap for b in behaviours if b.kind == "speech" for gap in self._gaps(b)]
        moved = [gap for b in behaviours if b.kind != "speech" for gap in self._gaps(b)]
        for gaps, demand, shares in (
            (spoken, network.least, _SPEECH_SHARES),
            (spoken, network.most, [1 / share for share in _SPEECH_SHARES]),
            (moved, network.least, _MOVEMENT_SHARES),
            (sorted(moved, key=_readiness_to_stretch), network.most, [1.0]),
        ):
            for share in shares[-1:] if is_easy else shares:
                for first, second, usual in gaps:
                    demand(first, second, usual * share)

    def _gaps(self, behaviour: Behaviour) -> Iterator[_Gap]:
        points = zip(behaviour.syncs, self._usual[behaviour.id], strict=True)
        for (first, start), (second, end) in pairwise(points):
            yield _Gap((behaviour.id, first), (behaviour.id, second), end - start)

    def _demand(self, network: Network[_Point], constraint: Constraint) -> float:
        try:
            (first, one), (second, other) = map(self._point, (constraint.first, constraint.second))
        except KeyError:
            return 0.0  # The block that it refers to was interrupted before it began.
        if constraint.exact:
            return network.exactly(second, first, other - one)
        return network.least(first, second, one - other)

    def _point(self, moment: Moment) -> tuple[_Point, float]:
        if not moment.block:
            return (moment.behaviour, moment.sync), moment.offset
        return _CLOCK, self._at.earlier[moment.block][moment.behaviour][moment.sync] + moment.offset


def _readiness_to_stretch(gap: _Gap) -> int:
    return len(_HOLDS) - _HOLDS.index(gap.second[1]) if gap.second[1] in _HOLDS else 0
