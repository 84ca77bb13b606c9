"""Timed speech, whether a voice or a person made it."""

from dataclasses import dataclass

from mien.performance import SAMPLE_RATE, Phone, Samples, Word


@dataclass(frozen=True, eq=False)
class Utterance:
    """Mono audio at `SAMPLE_RATE`, with words and phones timed from its first sample.

    Words and phones are each in order and do not overlap. Silences are not listed.
    """

    audio: Samples
    words: tuple[Word, ...] = ()
    phones: tuple[Phone, ...] = ()
    prominence: tuple[float, ...] = ()
    """For each word of a recording, how much it stands out, up to 1."""

    @property
    def duration(self) -> float:
        return len(self.audio) / SAMPLE_RATE
