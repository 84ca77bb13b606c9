"""Gathering the writing between two spaces, across the tags and cues that stand inside it.

So `un<emphasis>believ</emphasis>able` is one word, and `"Why?[/show]"` keeps its closing quote.
"""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from mien.script.manner import USUAL, Edge, Manner, Saying
from mien.script.model import End, Pause
from mien.script.opened import Mark
from mien.script.words import Written, plain, written_words

_LONGEST_WORD = 500
_CLINGS = re.compile(r"[,;:!?)”—…]|\.\.\.|['’]s\b|-[a-z]|(?![(\[{“‘„«¿¡])[\W_]*\Z")
"""Writing that belongs with what stands before it, even across a cue."""
_OPENS = re.compile(r"[\W_]*[(\[{“‘„«¿¡\"'*_]")


class Word(NamedTuple):
    written: Written
    manner: Manner
    say: str | None = None
    phones: str | None = None


class _Part(NamedTuple):
    start: int
    text: str
    manner: Manner


class Run:
    """Each method returns the words and marks that are now certain, in their order."""

    def __init__(self) -> None:
        self._parts: list[_Part] = []
        self._marks: list[tuple[int, Mark]] = []
        self._length = 0
        self._word = ""
        """The writing since the last space."""
        self._tight: bool | None = None
        """Whether the markup since the last writing may stand inside a word; None without any."""

    def write(self, writing: str, manner: Manner) -> list[Word | Mark]:
        text = plain(writing)
        done = self.space(manner) if self._word and not self._joins(text) else []
        self._add(text, manner)
        self._word += text
        self._tight = None
        return done

    def mark(self, marks: list[Mark], *, tight: bool) -> None:
        self._marks += [(self._length, mark) for mark in marks]
        self._tight = tight and self._tight is not False

    def space(self, manner: Manner) -> list[Word | Mark]:
        """Part two words. An element that is read in its own way is kept whole."""
        if self._parts and manner.saying and manner.saying is self._parts[-1].manner.saying:
            self._add(" ", manner)
            self._word = ""
            return []
        return self.end()

    def leave(self, manner: Manner) -> None:
        """Give an element that holds no word, as in `<sub alias="love">♥</sub>`, its own."""
        saying, count = manner.saying, 0
        while count < len(self._parts) and self._parts[-1 - count].manner.saying is saying:
            count += 1
        text = "".join(part.text for part in self._parts[len(self._parts) - count :])
        if saying and saying.words and not any(word.text for word in written_words(text)):
            for said in saying.words([text.strip()]) or ():
                self._add(f" {plain(said)} ", Manner(stress=manner.stress))

    def end(self) -> list[Word | Mark]:
        parts, marks = self._parts, self._marks[::-1]
        self._parts, self._marks, self._length, self._word, self._tight = [], [], 0, "", None
        done: list[Word | Mark] = []
        for word in _words(parts):
            start, later = word.written.start, []
            while marks and marks[-1][0] < start + max(len(word.written.text), 1):
                offset, mark = marks.pop()
                if offset <= start or _opens(mark):
                    done.append(mark)
                else:
                    later.append(mark)
            done += [word, *later]
        return done + [mark for _, mark in marks[::-1]]

    def _add(self, text: str, manner: Manner) -> None:
        if text:
            self._parts.append(_Part(self._length, text, manner))
            self._length += len(text)

    def _joins(self, text: str) -> bool:
        if self._tight is None or len(self._word) + len(text) > _LONGEST_WORD:
            return False
        if self._tight and (self._word[-1] not in ".,;:!?" or self._word[-2:-1].isdigit()):
            return True
        return bool(_CLINGS.match(text) or _OPENS.fullmatch(self._word))


def _opens(mark: Mark) -> bool:
    return mark.opens if isinstance(mark, Edge) else not isinstance(mark, End | Pause)


def _words(parts: list[_Part]) -> list[Word]:
    written = list(written_words("".join(part.text for part in parts)))
    if len(parts) == 1 and not parts[0].manner.saying:
        return [Word(word, parts[0].manner) for word in written]
    covers = _covers(written, parts)
    shares: dict[Saying, dict[int, str]] = defaultdict(dict)
    for number, cover in enumerate(covers):
        for part in cover:
            if part.manner.saying:
                share = shares[part.manner.saying]
                share[number] = share.get(number, "") + part.text
    said: dict[tuple[Saying | None, int], str] = {}
    phones: dict[int, str] = {}
    for saying, share in shares.items():
        texts = list(share.values())
        if saying.words and (words := saying.words(texts)):
            said |= {(saying, number): text for number, text in zip(share, words, strict=True)}
        if saying.phones and (sounds := saying.phones(texts)):
            for number, text, sound in zip(share, texts, sounds, strict=True):
                if text == written[number].text:
                    phones[number] = sound
    return [
        Word(word, _manner(cover), _say(cover, number, said), phones.get(number))
        for number, (word, cover) in enumerate(zip(written, covers, strict=True))
    ]


def _covers(written: list[Written], parts: list[_Part]) -> list[list[_Part]]:
    """Return, for each word, the parts that its text lies in, cut down to that text."""
    covers, first = [], 0
    for word in written:
        start, end = word.start, word.start + len(word.text)
        while first + 1 < len(parts) and parts[first + 1].start <= start:
            first += 1
        cover, at = [], first
        while word.text and at < len(parts) and parts[at].start < end:
            part = parts[at]
            text = part.text[max(start - part.start, 0) : end - part.start]
            cover.append(part._replace(text=text))
            at += 1
        covers.append(cover)
    return covers


def _manner(cover: list[_Part]) -> Manner:
    """Markup on any part of a word holds for all of it; the innermost wins."""
    return max((part.manner for part in cover), key=lambda m: m.depth, default=USUAL)


def _say(cover: list[_Part], number: int, said: dict[tuple[Saying | None, int], str]) -> str | None:
    """Return a word's reading, with whatever of the word lies outside the element."""
    if not any((part.manner.saying, number) in said for part in cover):
        return None
    words, last = "", None
    for part in cover:
        saying = part.manner.saying
        if (saying, number) in said:
            words += "" if saying is last else f" {said[saying, number]}"
        elif unicodedata.category(part.text[0]) == "Sc":
            return None  # "$5" is not said in its written order.
        else:
            clings = last is None or re.fullmatch("['’]?s", part.text)
            words += ("" if clings else " ") + part.text.strip("-").replace("%", "percent")
        last = saying
    return " ".join(words.split())
