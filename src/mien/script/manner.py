"""What the open elements ask of the words inside them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, eq=False)
class Saying:
    """A way to read one element's content. Each function gives one entry per written word."""

    words: Callable[[list[str]], list[str] | None] | None = None
    phones: Callable[[list[str]], list[str] | None] | None = None


@dataclass(frozen=True, slots=True)
class Manner:
    """The fields down to `decibels` are those of `Token`."""

    stress: int = 0
    accent: str | None = None
    accent_marked: bool = False
    rate: float = 1.0
    pitch: float = 0.0
    pitch_range: float = 1.0
    decibels: float = 0.0
    saying: Saying | None = None
    unspoken: bool = False
    flowing: bool = False
    """A blank line ends no sentence here."""
    depth: int = 0
    """How many elements are open."""


USUAL = Manner()


class Edge(NamedTuple):
    """The start or the end of a `<phrase>`. It is placed among the words as a cue is."""

    opens: bool
    boundary: str | None = None
    boundary_marked: bool = False
