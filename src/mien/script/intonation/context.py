"""What was said before a word: the sentence so far, and how lately the word itself was used."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from mien.script.intonation.vocabulary import Entry, look_up
from mien.script.model import Token

REMEMBERED = 200
"""In words."""
_LONGEST_SENTENCE = 80


class Said(NamedTuple):
    """A token at its place in the talk."""

    token: Token
    entry: Entry
    ago: int | None
    """How many words back its stem was last used."""
    sentences_ago: int | None


class Context:
    def __init__(self) -> None:
        self._last_use: dict[str, tuple[int, int]] = {}
        """For each stem, the numbers of the word and the sentence, oldest first."""
        self._words = 0
        self._sentences = 0
        self._sentence: deque[Said] = deque(maxlen=_LONGEST_SENTENCE)

    def extend(self, tokens: Sequence[Token]) -> list[Said]:
        """Return the sentence so far, which ends with these tokens of it."""
        before = list(self._sentence)
        said = [self._say(token) for token in tokens]
        self._sentence += said
        if tokens[-1].ends_sentence:
            self._sentences += 1
            self._sentence.clear()
        return before + said

    def _say(self, token: Token) -> Said:
        entry = look_up(token.text)
        last = self._last_use.pop(entry.stem, None)
        self._words += 1
        self._last_use[entry.stem] = (self._words, self._sentences)
        if len(self._last_use) > REMEMBERED:
            del self._last_use[next(iter(self._last_use))]
        if last is None or self._words - last[0] > REMEMBERED:
            return Said(token, entry, None, None)
        return Said(token, entry, self._words - last[0], self._sentences - last[1])
