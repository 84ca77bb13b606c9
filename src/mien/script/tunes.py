"""Marks that reach past one word: the tune of a `<phrase>`, and the stress of an emphasiser.

Where a writer places accents in a phrase or a sentence, its other words are meant to have none.
So words wait here for the end of both.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from mien.script.manner import Edge
from mien.script.model import Begin, Cue, End, Pause, Token

Item = Token | Cue

_LONGEST_WAIT = 40
"""In words, while the text has shown no tag."""
_EMPHASISER = re.compile(r"\W*e[mn]pha[sz]", re.IGNORECASE)


class Tunes:
    def __init__(self) -> None:
        self._held: list[Item] = []
        self._phrases: list[int] = []
        """Where in `_held` each open phrase starts."""
        self._sentence = 0
        self._words = 0
        self._has_accents = False
        """Whether this sentence has an accent outside any phrase."""
        self._emphasisers: set[int] = set()

    def add(self, items: Iterable[Item | Edge], *, has_tags: bool) -> list[Item]:
        """Return the items that are certain. Text without tags is not kept waiting at a pause."""
        done: list[Item] = []
        for item in items:
            if isinstance(item, Token):
                self._word(item)
            elif not isinstance(item, Edge):
                self._cue(item)
            elif item.opens:
                self._phrases.append(len(self._held))
            else:
                self._end_phrase(item)
            if not has_tags and (isinstance(item, Pause) or self._words > _LONGEST_WAIT):
                self._end_sentence()
            if self._sentence and not self._phrases:
                done += self._held[: self._sentence]
                del self._held[: self._sentence]
                self._sentence = 0
        return done

    def end(self) -> list[Item]:
        self._end_sentence()
        return self._held

    def _word(self, token: Token) -> None:
        self._held.append(replace(token, stress=token.stress or 1) if self._emphasisers else token)
        self._words += 1
        self._has_accents |= token.accent is not None and not self._phrases
        if token.ends_sentence:
            self._end_sentence()

    def _cue(self, cue: Cue) -> None:
        self._held.append(cue)
        if isinstance(cue, Begin) and cue.intensity and _EMPHASISER.match(cue.function):
            self._emphasisers.add(cue.number)
        elif isinstance(cue, End):
            self._emphasisers.discard(cue.number)

    def _end_sentence(self) -> None:
        if self._has_accents:
            for at, token in self._tokens(self._sentence):
                self._held[at] = replace(token, accent_marked=True)
        self._sentence, self._words, self._has_accents = len(self._held), 0, False

    def _end_phrase(self, edge: Edge) -> None:
        tokens = self._tokens(self._phrases.pop())
        accented = any(token.accent for _, token in tokens)
        for at, token in tokens:
            if accented and not token.accent_marked:
                token = replace(token, accent_marked=True)
            if at < tokens[-1][0]:
                token = token if token.boundary_marked else replace(token, boundary_marked=True)
            elif edge.boundary_marked:
                token = replace(token, boundary=edge.boundary, boundary_marked=True)
            elif not (token.boundary_marked or token.ends_sentence):
                token = replace(token, boundary="L", boundary_marked=True)
            self._held[at] = token

    def _tokens(self, start: int) -> list[tuple[int, Token]]:
        items = enumerate(self._held[start:], start)
        return [(at, item) for at, item in items if isinstance(item, Token)]
