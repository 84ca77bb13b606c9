"""What a synthesiser does for a voice: it turns a line of plain words into timed sound."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from mien.performance import Floats, Phone


@dataclass(frozen=True, slots=True)
class Said:
    """One plain word, and how to deliver it."""

    word: str
    mark: str = ""
    """The punctuation that shapes it: one of `,;:.?!`, or nothing."""
    stretch: float = 1.0
    """How much longer than usual its main vowel is. Other phones take half of the change."""
    decibels: float = 0.0
    accented: bool = False
    """Whether it has a main stress even if, like "you" or "was", it usually has none."""
    pause: float = 0.0
    """The least seconds of silence at its `mark`. What the engine does not give is added later."""
    phones: str = ""
    """Its pronunciation, where the writer gave one, as `pronunciation.espeak_ipa` spells it."""

    def stretch_of(self, stress: int) -> float:
        return self.stretch if stress == 1 else 1 + (self.stretch - 1) / 2


@dataclass(frozen=True, eq=False)
class Take:
    audio: Floats
    rate: int
    """Samples a second."""
    phones: list[list[Phone]]
    """For each word, as well as the synthesiser knows them. A word may have none."""


class Engine(Protocol):
    language: str
    needs_aligning: bool
    """Whether the aligner times its phones better than it does itself."""
    reads_ipa: bool
    """Whether it can say a word by its `phones`."""
    rates: tuple[float, float]
    """The slowest and fastest at which it speaks clearly. Past these, its sound is stretched."""

    def size(self, word: str) -> int:
        """Return about how many phones the word has. A number or an ideograph has many."""

    def say(self, line: Sequence[Said], rate: float) -> Take: ...


def text_of(line: Sequence[Said], language: str) -> list[str]:
    """Return each word as eSpeak, which reads for both engines, must see it to say it rightly."""
    # Within a sentence eSpeak takes "A" for the article.
    letters = {"A": "eigh", "A's": "eighs"} if language.startswith("en") else {}
    return [letters.get(said.word, said.word).replace("[", "").replace("]", "") for said in line]
