"""Making tokens of words: their punctuation, their Markdown stress, and the ends of sentences."""

import re
from dataclasses import replace

from mien.script.boundaries import ends_sentence
from mien.script.markup import Marked
from mien.script.model import Token
from mien.script.opened import Mark
from mien.script.runs import Word
from mien.script.words import Written

_LONGEST_STRESS = 60
"""In words. A mark that is still open after so many was never meant as stress."""
_LONGEST_PUNCTUATION = 12
_MARKS = re.compile(r"\*+|_+")
_UNSHOWN = str.maketrans({"|": ",", **dict.fromkeys("*_~^\\<>=&+@")})
_OPENING = re.compile(r"[(\[{“‘„«¿¡]+")


class Tokens:
    def __init__(self) -> None:
        self._held: list[Token | Mark] = []
        self._unsettled: int | None = None
        """The place in `_held` of the last word, while punctuation may still join it."""
        self._open: list[tuple[str, int, int]] = []
        """Emphasis marks that await their partners: character, count and place in `_held`."""
        self._opening = ""
        self._quoting = False

    def add(self, item: Marked) -> list[Token | Mark]:
        """Return the tokens and marks that no later text can change."""
        if item is None:
            self._end_block()
        elif isinstance(item, Word):
            self._write(item)
        else:
            self._held.append(item)
        return self._release()

    def _write(self, marked: Word) -> None:
        word, manner, last = marked.written, marked.manner, self._last()
        if not word.text and word.after == "*" and not self._open and last and last.text.isdigit():
            word = Written("", "*", "")
        if not word.text:
            self._punctuate(word.after)
            return
        before, after = _shown(self._opening + word.before), _shown(word.after)
        token = Token(
            word.text,
            before,
            after,
            max(word.stress, manner.stress),
            accent=manner.accent,
            accent_marked=manner.accent_marked,
            prominence=1.0 if manner.accent else 0.0,
            say=marked.say,
            rate=manner.rate,
            pitch=manner.pitch,
            pitch_range=manner.pitch_range,
            decibels=manner.decibels,
            phones=marked.phones,
        )
        self._opening = ""
        self._quoting ^= (word.before + word.after).count('"') % 2 == 1
        self._settle(bool(last and ends_sentence(last, token)))
        self._unsettled = len(self._held)
        self._open += [(run[0], len(run), len(self._held)) for run in _MARKS.findall(word.before)]
        del self._open[:-8]
        self._held.append(token)
        self._close(word.after)
        if ends_sentence(token, None):
            self._settle(True)

    def _punctuate(self, marks: str) -> None:
        """Join punctuation that stands alone to the word that it belongs with."""
        if marks in ("*", "**", "_", "__") and not self._open:
            self._open.append((marks[0], len(marks), len(self._held)))  # As in **[a link](url)**.
            return
        self._close(marks)
        shown = _shown(marks).replace("#", "")
        opens = _OPENING.fullmatch(shown) or (shown == '"' and not self._quoting)
        self._quoting ^= shown.count('"') % 2 == 1
        last = self._last()
        if opens:
            self._opening = _shown(self._opening + shown)
        elif last and shown and self._unsettled is not None:
            gap = " " if shown[0] in "-–—―/" else ""
            last = self._held[self._unsettled] = replace(
                last, after=_shown(last.after + gap + shown)
            )
            if ends_sentence(last, None):
                self._settle(True)

    def _close(self, marks: str) -> None:
        for run in _MARKS.findall(marks):
            left = len(run)
            while left and self._open and self._open[-1][0] == run[0]:
                char, count, start = self._open.pop()
                used = min(left, count)
                left -= used
                if count > used:
                    self._open.append((char, count - used, start))
                for i, item in enumerate(self._held[start:], start):
                    if isinstance(item, Token):
                        self._held[i] = replace(item, stress=min(item.stress + used, 2))

    def _last(self) -> Token | None:
        item = None if self._unsettled is None else self._held[self._unsettled]
        return item if isinstance(item, Token) else None

    def _settle(self, ends: bool) -> None:
        if ends and (last := self._last()) and self._unsettled is not None:
            self._held[self._unsettled] = replace(last, ends_sentence=True)
        self._unsettled = None

    def _end_block(self) -> None:
        self._settle(True)
        self._open, self._opening, self._quoting = [], "", False

    def _release(self) -> list[Token | Mark]:
        self._open = [mark for mark in self._open if len(self._held) - mark[2] <= _LONGEST_STRESS]
        ready = len(self._held) if self._unsettled is None else self._unsettled
        ready = min([ready, *(start for _, _, start in self._open)])
        done = self._held[:ready]
        if ready:
            del self._held[:ready]
            self._open = [(char, count, start - ready) for char, count, start in self._open]
            if self._unsettled is not None:
                self._unsettled -= ready
        return done


def _shown(punctuation: str) -> str:
    return punctuation.translate(_UNSHOWN)[:_LONGEST_PUNCTUATION]
