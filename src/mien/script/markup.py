"""From the pieces of a text to its words, each with its manner, and the marks between them."""

import itertools
from collections.abc import Iterator

from mien.script.cues import CueReader
from mien.script.elements import Elements
from mien.script.model import Begin, End, Move
from mien.script.moves import commanded
from mien.script.notes import Notes
from mien.script.opened import Mark
from mien.script.runs import Run, Word
from mien.script.scanner import Piece
from mien.script.tags import Tag

Marked = Word | Mark | None
"""None ends a block, and so a sentence."""


class Markup:
    def __init__(self, notes: Notes, *, rooted: bool) -> None:
        numbers = itertools.count()
        self.has_tags = False
        self._notes = notes
        self._cues = CueReader(notes, numbers)
        self._elements = Elements(notes, numbers, rooted=rooted)
        self._run = Run()
        self._after_closing = False
        self._after_word: list[End] = []

    def take(self, piece: Piece | Tag | Move) -> Iterator[Marked]:
        if isinstance(piece, Move):
            self._run.mark([piece], tight=False)
            return iter(())
        return self._with_brief_spans(
            self._tag(piece) if isinstance(piece, Tag) else self._piece(piece)
        )

    def end(self) -> Iterator[Marked]:
        yield from self._with_brief_spans([*self._run.end(), None])
        yield from [*self._after_word, *self._cues.end(), *self._elements.end()]

    def _piece(self, piece: Piece) -> list[Marked]:
        manner, self._after_closing = self._elements.manner, False
        if manner.unspoken:
            return []
        if piece.kind == "writing":
            return [*self._run.write(piece.text, manner)]
        if piece.kind == "cue":
            self._run.mark([*self._cues.read(piece.text, piece.line)], tight=False)
        elif piece.kind == "command":
            move = commanded(piece.text, piece.line, self._notes)
            self._run.mark([move] if move else [], tight=False)
        elif piece.kind == "space" or manner.flowing:
            return [*self._run.space(manner)]
        else:
            return [*self._run.end(), None]
        return []

    def _tag(self, tag: Tag) -> list[Marked]:
        self.has_tags = True
        before = self._elements.manner
        joint, marks = self._elements.read(tag)
        if before.saying and not self._elements.manner.saying:
            self._run.leave(before)
        # Two elements side by side hold two words.
        tight = joint == "tight" and not (tag.opens and self._after_closing)
        self._after_closing = tag.closes and not tag.opens
        self._run.mark(marks, tight=tight)
        if joint == "block" and not self._elements.manner.saying:
            return [*self._run.end(), None]
        return []

    def _with_brief_spans(self, items: list[Marked]) -> Iterator[Marked]:
        """Add the ends of the spans that last for one word."""
        for item in items:
            yield item
            if isinstance(item, Begin) and item.number in self._cues.brief:
                self._after_word.append(End(0, item.number))
            elif isinstance(item, Word) and item.written.text:
                yield from self._after_word
                self._after_word = []
