"""What every markup is read into."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Token:
    """One written word, as in `“Dr.` or `$4.50,`."""

    text: str
    """As written, without the punctuation around it."""
    before: str = ""
    """Opening punctuation."""
    after: str = ""
    """Closing punctuation."""
    stress: int = 0
    """1 for `*stress*`, 2 for `**stress**`."""
    ends_sentence: bool = False

    @property
    def caption(self) -> str:
        return self.before + self.text + self.after


@dataclass(frozen=True, slots=True)
class Pause:
    """Silence before token number `at`, or after the last token where `at` is their count."""

    at: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Script:
    tokens: tuple[Token, ...] = ()
    cues: tuple[Pause, ...] = ()
