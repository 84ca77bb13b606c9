"""What the marks after a word mean for the voice."""

import re
from collections.abc import Sequence
from functools import lru_cache

from mien.script.intonation.context import Said

_MARKS = (
    ("?", re.compile(r"[?？؟‽]")),
    ("!", re.compile(r"[!！]")),
    ("…", re.compile(r"…|\.\.")),
    (";", re.compile(r"[;:；：؛]")),
    (",", re.compile(r"[,，、،]")),
    ("—", re.compile(r"[—–―)]|--| -")),
)


def marks(words: Sequence[Said]) -> list[str]:
    """Return for each word one of `? ! … ; , — .`, or nothing where the sentence runs on."""
    found = [_mark(word.token.after) or "." * word.token.ends_sentence for word in words]
    for at, word in enumerate(words[1:]):
        if not found[at] and "(" in word.token.before:
            found[at] = "—"
    return found


def stretches(ends: Sequence[object]) -> list[range]:
    """Return the runs of places that each finish at a true item, or at the last."""
    stops = [at + 1 for at, end in enumerate(ends) if end or at == len(ends) - 1]
    return [range(start, stop) for start, stop in zip([0, *stops], stops, strict=False)]


@lru_cache(maxsize=256)
def _mark(after: str) -> str:
    return next((mark for mark, pattern in _MARKS if pattern.search(after)), "")
