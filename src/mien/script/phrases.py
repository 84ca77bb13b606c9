"""Cutting a script into phrases that are spoken one at a time."""

from collections.abc import Iterable, Iterator

from mien.script.model import Cue, Pause, Script, Token
from mien.script.reader import Reader, assembled
from mien.script.tunes import Item

MOST_WORDS = 40
MOST_CHARACTERS = 400
_FEWEST_WORDS = 6
"""A cut at a clause break leaves at least so many words before it."""
_LINKS = frozenset(
    {"and", "but", "or", "so", "because", "which", "who", "when", "where", "while", "that", "if"}
)


def sentences(script: Script) -> list[Script]:
    """Return the phrases: cut at sentence ends, at pauses, and inside overlong sentences.

    Cues between two phrases go with the one after, at 0, so a span may end in a later phrase than
    its last word. Cues at the end make a phrase without tokens.
    """
    cutter = _Cutter()
    return cutter.add(_in_order(script)) + cutter.end()


class Fragments:
    """Gives the phrases of a text that arrives in fragments, each as soon as it is certain."""

    def __init__(self, source: str = "the text") -> None:
        self._source = source
        self._reader = Reader(source)
        self._cutter = _Cutter()

    def add(self, text: str) -> list[Script]:
        return self._cutter.add(self._reader.feed(text))

    @property
    def document(self) -> str:
        """All the text so far if it may be an XML document, which waits for its end, or ""."""
        return self._reader.held

    def end(self) -> list[Script]:
        """Return the remaining phrases. Whatever is added next is a new text."""
        reader, self._reader = self._reader, Reader(self._source)
        return self._cutter.add(reader.feed("", last=True)) + self._cutter.end()


def _in_order(script: Script) -> Iterator[Item]:
    at = 0
    for cue in sorted(script.cues, key=lambda cue: cue.at):
        yield from script.tokens[at : cue.at]
        yield cue
        at = cue.at
    yield from script.tokens[at:]


class _Cutter:
    def __init__(self) -> None:
        self._cues: list[list[Cue]] = [[]]
        """The cues before each token, and those after the last."""
        self._tokens: list[Token] = []

    def add(self, items: Iterable[Item]) -> list[Script]:
        phrases = []
        for item in items:
            if not isinstance(item, Token):
                if self._tokens and isinstance(item, Pause):
                    phrases.append(self._cut(len(self._tokens)))
                self._cues[-1].append(item)
                continue
            self._tokens.append(item)
            self._cues.append([])
            while self._is_overlong():
                phrases.append(self._cut(self._best_break()))
            if item.ends_sentence:
                phrases.append(self._cut(len(self._tokens)))
        return phrases

    def end(self) -> list[Script]:
        phrases = [self._cut(len(self._tokens))] if self._tokens else []
        cues, self._cues = self._cues[0], [[]]
        return [*phrases, assembled(cues)] if cues else phrases

    def _is_overlong(self) -> bool:
        return len(self._tokens) > MOST_WORDS or (
            len(self._tokens) > 1 and sum(len(t.text) for t in self._tokens) > MOST_CHARACTERS
        )

    def _best_break(self) -> int:
        """Return how many words go before the cut: the strongest break, and the last of those."""
        tokens = self._tokens

        def strength(at: int) -> int:
            last, following = tokens[at - 1], tokens[at]
            if any(mark in last.after for mark in ";:—–…；："):
                return 4
            if any(mark in last.after for mark in ",)，、"):
                return 1 if last.text.isdigit() and following.text.isdigit() else 3
            if following.text.lower() in _LINKS:
                return 2
            # Leave a few words for the next phrase, and keep "$5 million" and "Dr. Lee" whole.
            return int(at <= len(tokens) - 4 and last.text.isalpha() and last.text.islower())

        places = range(min(_FEWEST_WORDS, len(tokens) - 1), len(tokens))
        return max(places, key=lambda at: (strength(at), at))

    def _cut(self, count: int) -> Script:
        items: list[Item] = []
        for cues, token in zip(self._cues, self._tokens[:count], strict=False):
            items += [*cues, token]
        del self._cues[:count], self._tokens[:count]
        return assembled(items)
