"""What every voice offers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from mien.errors import InputError

if TYPE_CHECKING:
    from mien.script.model import Script
    from mien.speech.lexicon import Lexicon
    from mien.speech.utterance import Utterance

SLOWEST, FASTEST = 0.25, 4.0
RANGES = {
    "rate": (SLOWEST, FASTEST),
    "pitch": (-24.0, 24.0),
    "pitch_range": (0.0, 4.0),
    "decibels": (-60.0, 20.0),
    "pauses": (0.0, 10.0),
    "tension": (-1.0, 1.0),
    "formants": (0.8, 1.5),
}
"""The least and most of each part of a `VoiceStyle`."""


@dataclass(frozen=True, slots=True)
class VoiceStyle:
    rate: float = 1.0
    """Speed against the voice's own: 2 takes half the time."""
    pitch: float = 0.0
    """Semitones above the voice's own level."""
    pitch_range: float = 1.0
    """A factor on the semitones by which the pitch moves about that level."""
    decibels: float = 0.0
    pauses: float = 1.0
    """A factor on the length of pauses. The director applies it between phrases."""
    tension: float = 0.0
    """From -1, a soft and dull voice, to 1, a pressed and bright one."""
    formants: float = 1.0
    """A factor on the resonances of the throat and mouth: above 1, the speaker sounds smaller."""

    def __post_init__(self) -> None:
        if not SLOWEST <= self.rate <= FASTEST:
            raise InputError(
                f"The rate {self.rate:g} is out of range. Give a number from {SLOWEST:g} to "
                f"{FASTEST:g}; 1 is the voice's own speed."
            )
        for name, (low, high) in RANGES.items():
            if not low <= (value := getattr(self, name)) <= high:
                raise InputError(
                    f"The voice's {name} {value:g} is out of range. "
                    f"Give a number from {low:g} to {high:g}."
                )


class Voice(Protocol):
    @property
    def language(self) -> str:
        """A tag such as "en-us"."""

    def speak(
        self, phrase: "Script", style: VoiceStyle, lexicon: "Lexicon | None" = None
    ) -> "Utterance":
        """Return the phrase's words, spoken and timed. Its cues are left to the director."""
