"""Giving a transcript the times of a TextGrid's labels, which may be spelt another way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mien.speech.phonesets import is_vowel, nearest_english
from mien.speech.recordings.text import Mismatch, Text, Timing

_STRETCH, _AGREEMENT = 16, 0.25
"""Fewer units agree than this share, over this many, only where the words are different."""


class Unit(NamedTuple):
    """A timed letter or phone."""

    key: str
    start: float
    end: float
    shown: str


def letters(word: str) -> list[str]:
    return [letter for letter in word if letter.isalnum()] or [word]


def models(phones: Iterable[str]) -> list[str]:
    """Return keys for phones. Accents and labellers differ on vowels, so those are all alike."""
    return [
        key
        for phone in phones
        for key in (["vowel"] if is_vowel(phone) else nearest_english(phone))
    ]


def match(
    text: Text,
    spelt: Sequence[Sequence[str]],
    units: Sequence[Unit],
    timing: Timing,
    first: int = 0,
) -> None:
    """Set the times of the words from number `first` on, given each word's keys in `spelt`."""
    from rapidfuzz.distance import Levenshtein

    owners = [first + n for n, keys in enumerate(spelt) for _ in keys]
    wanted = [key for keys in spelt for key in keys]
    timing.words = {}
    # A row for each step: the place in the transcript, the place in the labels, and what is there.
    steps: list[tuple[int, int, str]] = []
    for block in Levenshtein.opcodes(wanted, [unit.key for unit in units]):
        ours, theirs = block.src_end - block.src_start, block.dest_end - block.dest_start
        steps += [
            (block.src_start + n * bool(ours), block.dest_start + n * bool(theirs), block.tag)
            for n in range(max(ours, theirs))
        ]
    for at, other, tag in steps:
        if tag in ("equal", "replace"):
            start, _ = timing.words.get(owners[at], (units[other].start, 0.0))
            timing.words[owners[at]] = (start, units[other].end)
    agreed = np.array([tag == "equal" for _, _, tag in steps], float)
    if not (units and wanted):
        return
    width = min(_STRETCH, len(steps))
    shares = np.convolve(agreed, np.ones(width) / width, "valid")
    if agreed.mean() < 0.5 or shares.min() <= _AGREEMENT:
        begin = int(np.argmax(shares <= _AGREEMENT))
        worst = steps[begin : begin + 2 * width]
        written = text.quote([owners[at] for at, _, tag in worst if tag != "insert"])
        labelled = [units[other] for _, other, tag in worst if tag != "delete"]
        time = units[min(worst[0][1], len(units) - 1)].start
        shown = "".join(unit.shown for unit in labelled).strip()
        timing.mismatches.append(Mismatch(time, written, shown))
