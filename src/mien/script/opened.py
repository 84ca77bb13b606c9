"""What an element's reader is given, and what it returns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mien.script.manner import Edge, Manner
from mien.script.model import Begin, Cue, End
from mien.script.notes import Notes
from mien.script.tags import Tag

Mark = Cue | Edge
Joint = Literal["tight", "loose", "block"]
"""A tight tag may stand inside a word, a loose one parts words, and a block ends a sentence."""


class Opened(NamedTuple):
    manner: Manner
    """For the words inside."""
    first: tuple[Mark, ...] = ()
    last: tuple[Mark, ...] = ()
    """What is placed at the opening tag, and at the closing tag."""


@dataclass(frozen=True)
class Opening:
    tag: Tag
    manner: Manner
    """That of the words around the element."""
    notes: Notes
    numbers: Iterator[int]

    def warn(self, problem: str) -> None:
        message = f"<{self.tag.name}> {problem}"
        self.notes.warn(message, self.tag.line, message)

    def unknown(self, problem: str, name: str, known: Iterable[str]) -> None:
        message = f"<{self.tag.name}> {problem}"
        self.notes.unknown(message, self.tag.line, message, name, known)

    def span(
        self, manner: Manner, function: str, intensity: float, emotion: str | None, displays: int
    ) -> Opened:
        """Return a communicative function that lasts as long as the element."""
        number, place = next(self.numbers), self.notes.place(self.tag.line)
        begin = Begin(0, number, function, intensity, emotion, displays, place)
        return Opened(manner, (begin,), (End(0, number),))


class Kind(NamedTuple):
    """One kind of element."""

    read: Callable[[Opening], Opened]
    attributes: tuple[str, ...] = ()
    joint: Joint = "tight"
    needs_closing: bool = True
    """False where, in prose, the opening tag may stand alone."""


def nothing(at: Opening) -> Opened:
    return Opened(at.manner)
