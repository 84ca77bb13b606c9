"""Reading cue text, and the Markdown that comes with it, into tokens and cues."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import replace

from mien.errors import InputError
from mien.limits import SCRIPT_BYTES
from mien.script.boundaries import ends_sentence
from mien.script.cues import CueReader
from mien.script.model import Cue, Script, Token
from mien.script.notes import Notes
from mien.script.scanner import Piece, Scanner
from mien.script.words import Written, written_words

Item = Token | Cue

_LONGEST_STRESS = 60
"""In words. A mark that is still open after so many was never meant as stress."""
_LONGEST_PUNCTUATION = 12
_MARKS = re.compile(r"\*+|_+")
_UNSHOWN = str.maketrans({"|": ",", **dict.fromkeys("*_~^\\<>=&+@")})
_OPENING = re.compile(r"[(\[{“‘„«¿¡]+")


def read_script(text: str, source: str = "the text") -> Script:
    """Return the script in `text`. `source` names the text in errors and warnings."""
    return assembled(Reader(source).feed(text, last=True))


def assembled(items: Iterable[Item]) -> Script:
    """Return tokens and cues, given in their order, as a script."""
    tokens: list[Token] = []
    cues: list[Cue] = []
    for item in items:
        if isinstance(item, Token):
            tokens.append(item)
        else:
            cues.append(replace(item, at=len(tokens)))
    return Script(tuple(tokens), tuple(cues))


class Reader:
    """Takes text in fragments, and gives each token and cue once no later text can change it."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._scanner = Scanner()
        self._notes = Notes(source)
        self._cues = CueReader(self._notes, itertools.count())
        self._bytes = 0
        self._held: list[Item] = []
        self._unsettled: int | None = None
        """The place in `_held` of the last word, while punctuation may still join it."""
        self._open: list[tuple[str, int, int]] = []
        """Emphasis marks that await their partners: character, count and place in `_held`."""
        self._opening = ""
        self._quoting = False
        self._done: list[Item] = []

    def feed(self, text: str, *, last: bool = False) -> list[Item]:
        self._bytes += len(text[: SCRIPT_BYTES + 1].encode(errors="replace"))
        if self._bytes > SCRIPT_BYTES:
            raise InputError(
                f"{self._source}: the script is over the limit of {SCRIPT_BYTES / 1e6:g} MB. "
                "Split it into parts."
            )
        for piece in self._scanner.feed(text, last=last):
            self._take(piece)
            self._release()
        if last:
            self._end_block()
            self._held += self._cues.end()
            self._release()
        done, self._done = self._done, []
        return done

    def _take(self, piece: Piece) -> None:
        if piece.kind == "writing":
            for word in written_words(piece.text):
                self._write(word)
        elif piece.kind == "break":
            self._end_block()
        elif piece.kind == "tag":
            name = re.split(r"[\s/>]", piece.text.lstrip("</"))[0]
            self._notes.warn(name, piece.line, f"the unknown element <{name}> is left unspoken.")
            if re.match(r"</?(?:p|s|br|li|h\d|div|tr)\b", piece.text):
                self._end_block()
        elif piece.kind == "command":
            message = f"the unknown command {piece.text} is left unspoken."
            self._notes.warn(piece.text, piece.line, message)
        else:
            self._held += self._cues.read(piece.text, piece.line)

    def _write(self, word: Written) -> None:
        last = self._last()
        if not word.text and word.after == "*" and not self._open and last and last.text.isdigit():
            word = Written("", "*", "")
        if not word.text:
            self._punctuate(word.after)
            return
        before, after = _shown(self._opening + word.before), _shown(word.after)
        token = Token(word.text, before, after, word.stress)
        self._opening = ""
        self._quoting ^= (word.before + word.after).count('"') % 2 == 1
        self._settle(bool(last and ends_sentence(last, token)))
        self._unsettled = len(self._held)
        self._open += [(run[0], len(run), len(self._held)) for run in _MARKS.findall(word.before)]
        del self._open[:-8]
        self._held.append(token)
        self._held += self._cues.after_word()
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

    def _release(self) -> None:
        self._open = [mark for mark in self._open if len(self._held) - mark[2] <= _LONGEST_STRESS]
        ready = len(self._held) if self._unsettled is None else self._unsettled
        ready = min([ready, *(start for _, _, start in self._open)])
        if ready:
            self._done += self._held[:ready]
            del self._held[:ready]
            self._open = [(char, count, start - ready) for char, count, start in self._open]
            if self._unsettled is not None:
                self._unsettled -= ready


def _shown(punctuation: str) -> str:
    return punctuation.translate(_UNSHOWN)[:_LONGEST_PUNCTUATION]
