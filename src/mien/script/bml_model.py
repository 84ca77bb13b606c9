"""What BML is read into. Lexemes and targets are as written: the director knows which exist."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mien.script.model import Script

SPAN = ("start", "end")
HELD = ("start", "ready", "relax", "end")
STROKED = ("start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end")
FACIAL = ("start", "attackPeak", "relax", "end")

UNDONE = "undone"
"""The kind of a behaviour that is left out. It keeps its times, since others may refer to them."""


class Moment(NamedTuple):
    """Some seconds after a sync point. Without a behaviour it is the block's own start or end."""

    behaviour: str = ""
    sync: str = "start"
    offset: float = 0.0
    block: str = ""
    """An earlier block's id, or "" for the block in which it is written."""

    def __str__(self) -> str:
        if not (self.block or self.behaviour):
            return f"{self.offset:g} s"
        name = ":".join(filter(None, (self.block, self.behaviour, self.sync)))
        return f"{name}{self.offset:+g}" if self.offset else name


@dataclass(frozen=True, slots=True)
class Constraint:
    """`first` is at the time of `second` if it is `exact`, and otherwise no later."""

    first: Moment
    second: Moment
    exact: bool
    place: str
    required: bool = False

    def __str__(self) -> str:
        return f"{self.first} {'at' if self.exact else 'no later than'} {self.second}"


class Part(NamedTuple):
    """One lexeme or Action Unit of a face, or one pose of a posture."""

    lexeme: str
    amount: float = 1.0
    side: str = ""
    """"left" or "right", or "" for both."""


@dataclass(frozen=True, slots=True)
class Behaviour:
    id: str
    kind: str
    """The element's name, as the standard spells it."""
    syncs: tuple[str, ...]
    """In the order of time."""
    place: str
    required: bool = False
    lexeme: str = ""
    target: str = ""
    """A site, or "" for the audience."""
    hand: str = ""
    amount: float = 1.0
    repeats: int | None = None
    influence: str = "head"
    offset: tuple[float, float] = (0.0, 0.0)
    """The degrees left and up by which a gaze misses its target."""
    parts: tuple[Part, ...] = ()
    script: Script = field(default_factory=Script)
    marks: Mapping[str, int] = field(default_factory=dict)
    """For each sync point in a speech, the number of the token that follows it."""

    @property
    def label(self) -> str:
        return f'<{self.kind} id="{self.id}">'


@dataclass(frozen=True, slots=True)
class Block:
    id: str
    composition: str
    """"merge", "append" or "replace"."""
    behaviours: tuple[Behaviour, ...]
    constraints: tuple[Constraint, ...]
    place: str

    def with_scripts(self, change: Callable[[Script], Script]) -> "Block":
        changed = (replace(each, script=change(each.script)) for each in self.behaviours)
        return replace(self, behaviours=tuple(changed))
