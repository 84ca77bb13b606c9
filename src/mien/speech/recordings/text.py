"""Written tokens as the words that are spoken, and the times that are found for those."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from mien.performance import Phone, Word
from mien.script import Token, read_script
from mien.speech.dictionary import Pronunciation, pronounce
from mien.speech.lexicon import Lexicon
from mien.speech.reading import spoken

Times = tuple[float, float]

_LEAST, _MOST = 0.01, 0.3
"""Seconds for a word that was not said."""


def plain_tokens(words: str) -> tuple[Token, ...]:
    """Return the tokens of heard or labelled words, which may hold notes but never markup."""
    said = re.sub(r"\[[^]]*]|<[^>]*>|\{[^}]*}|(?<=\w)\(\d\)|[][<>{}\\*_`#|~♪]", " ", words)
    return read_script(said, "the recording").tokens if said.strip() else ()


class Text:
    """The spoken words of some tokens, in one list. `$4.50` is several; `—` is none."""

    def __init__(self, tokens: Sequence[Token], lexicon: Lexicon | None, language: str) -> None:
        self.tokens = tokens
        self.words: list[str] = []
        self.ways: list[tuple[Pronunciation, ...]] = []
        self.owners: list[int] = []
        """The number of each word's token."""
        for owner, words in enumerate(spoken(tokens, lexicon, language)):
            for word in words:
                if ways := pronounce(word, language):
                    self.words.append(word.casefold())
                    self.ways.append(ways)
                    self.owners.append(owner)

    def __len__(self) -> int:
        return len(self.words)

    def phones(self, numbers: Iterable[int]) -> list[str]:
        return [phone for number in numbers for phone, _ in self.ways[number][0]]

    def quote(self, numbers: Sequence[int]) -> str:
        """Return the start of those words as they are written, for a message."""
        owners = sorted({self.owners[number] for number in numbers})
        return " ".join(self.tokens[at].text for at in owners[:8]) + "…" * (len(owners) > 8)


@dataclass(frozen=True, slots=True)
class Mismatch:
    time: float
    written: str
    heard: str

    def __str__(self) -> str:
        place = f"at {int(self.time // 60)}:{self.time % 60:04.1f}"
        if not self.heard:
            return f'{place} "{self.written}" is not said'
        if not self.written:
            return f'{place} it lacks what sounds like "{self.heard}"'
        return f'{place} it has "{self.written}" for what sounds like "{self.heard}"'


@dataclass
class Timing:
    """What has been found out so far about a `Text`, in seconds of the recording."""

    words: dict[int, Times] = field(default_factory=dict)
    phones: list[Phone] = field(default_factory=list)
    mismatches: list[Mismatch] = field(default_factory=list)

    def add(self, number: int, phones: Sequence[Phone]) -> None:
        self.words[number] = (phones[0].start, phones[-1].end)
        self.phones += phones

    def share(self, numbers: Sequence[int], start: float, end: float) -> None:
        """Give words equal parts of a stretch of time."""
        edges = np.linspace(start, end, len(numbers) + 1).tolist()
        self.words |= {number: (edges[n], edges[n + 1]) for n, number in enumerate(numbers)}


def spread(sounds: Pronunciation, start: float, end: float) -> list[Phone]:
    """Return phones of equal length: the last resort, where nothing can be aligned."""
    edges = np.linspace(start, end, len(sounds) + 1).round(6).tolist()
    return [
        Phone(phone, edges[n], edges[n + 1], stress) for n, (phone, stress) in enumerate(sounds)
    ]


def ordered_phones(phones: Iterable[Phone]) -> tuple[Phone, ...]:
    """Return the phones in order, each cut short where the next begins."""
    result: list[Phone] = []
    for phone in sorted(phones, key=lambda phone: phone.start):
        if result and result[-1].end > phone.start:
            result[-1] = replace(result[-1], end=phone.start)
        result.append(phone)
    return tuple(phone for phone in result if phone.end > phone.start)


def written_words(text: Text, timing: Timing, duration: float) -> tuple[Word, ...]:
    """Return a word for each token, in order. One that was not said gets a moment at its place."""
    found: dict[int, Times] = {}
    for number, (start, end) in sorted(timing.words.items()):
        owner = text.owners[number]
        found[owner] = (found.get(owner, (start, end))[0], end)
    count = len(text.tokens)
    times: list[Times] = []
    for owner in [*sorted(found), count]:
        before = times[-1][1] if times else 0.0
        after = found[owner][0] if owner < count else duration
        if missing := owner - len(times):
            each = min(max(after - before, 0.0) / missing, _MOST)
            times += [(before + n * each, before + (n + 1) * each) for n in range(missing)]
        if owner < count:
            times.append(found[owner])
    # Push the edges apart, forwards and then back from the end, until every word has some time.
    least = min(_LEAST, duration / max(count, 1))
    room = (np.arange(2 * count) + 1) // 2 * least
    edges = np.maximum.accumulate(np.ravel(times) - room).clip(0, duration - count * least) + room
    return tuple(
        Word(token.text, start, end, caption=token.caption)
        for token, (start, end) in zip(
            text.tokens, edges.round(6).clip(0, duration).reshape(-1, 2).tolist(), strict=True
        )
    )
