"""The messages on an actor's `bus`, from meaning down to movement. Times are on its clock."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from mien.emotion import Activation, Impulse
from mien.errors import InputError
from mien.face.signal import Action, Signal
from mien.performance import Phone, Word

__all__ = [
    "Action",
    "Activation",
    "Feeling",
    "Function",
    "Impulse",
    "Phrase",
    "Signal",
    "Speech",
]


@dataclass(frozen=True, slots=True)
class Feeling:
    """What the actor feels, reported ten times a second. The face, body and voice act on it."""

    time: float
    emotions: Mapping[str, float]
    mood: float
    """From -1 to 1."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """A phrase on its way to the voice, with its words' accents and boundary tones."""

    words: tuple[str, ...]
    accents: tuple[str | None, ...]
    boundaries: tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Speech:
    """A phrase or a recording that has been given its time."""

    words: tuple[Word, ...]
    phones: tuple[Phone, ...]


@dataclass(frozen=True, slots=True)
class Function:
    """A communicative function on its way to the dictionary. It starts at `start`, or at once."""

    name: str
    duration: float = 1.0
    intensity: float = 0.6
    emotion: str | None = None
    """The emotion to display, felt or not."""
    displays: int = 1
    """2 shows the strongest other felt emotion with it."""
    start: float = 0.0

    def __post_init__(self) -> None:
        if not all(0 <= n < math.inf for n in (self.duration, self.intensity, self.start)):
            raise InputError(f"{self} cannot be shown. Give numbers of 0 or more.")
