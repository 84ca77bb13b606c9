"""How likely a reader is to accent each word."""

from collections.abc import Sequence

from mien.script.intonation.context import Said


def accent_odds(words: Sequence[Said], marks: Sequence[str], start: int) -> list[float]:
    """Return the log odds of an accent on each word from `start` on."""
    return [1.0 if word.entry.content else -1.0 for word in words[start:]]
