"""Where the phrases of a sentence end, and on which tone."""

from collections.abc import Sequence

from mien.script.intonation.context import Said
from mien.script.intonation.punctuation import stretches
from mien.script.intonation.questions import question_tones
from mien.script.intonation.vocabulary import AUXILIARIES, PRONOUNS

_TONES = {".": "LL%", "!": "LL%", ";": "LL%", "…": "HL%", ",": "LH%", "—": "L"}
_LONGEST = 9
"""More words than this are not said in one phrase."""
_SHORTEST = 3
_OPENS = {"link": 4.0, "and": 3.0, "wh": 3.0, "relation": 2.0, "subject": 2.0, "preposition": 1.5}
"""How readily a phrase starts with a word of each class."""


def boundaries(words: Sequence[Said], marks: Sequence[str], start: int) -> list[str | None]:
    """Return the boundary of each word from `start` on. Those before it have been spoken."""
    tones: list[str | None] = [_TONES.get(mark) for mark in marks]
    for part in stretches(marks):
        if marks[part[-1]] == "," and len(part) < _SHORTEST:
            tones[part[-1]] = "H" if words[part[-1]].entry.kind != "interjection" else "L"
    for part in stretches([mark in ("?", "!", ";", ".") for mark in marks]):
        if marks[part[-1]] == "?":
            entries = [words[at].entry for at in part]
            for at, tone in question_tones(entries, marks[part.start : part.stop]).items():
                tones[part.start + at] = tone
    words, tones = words[start:], tones[start:]
    if tones[-1] in (None, "L", "H"):
        tones[-1] = "LL%" if words[-1].token.ends_sentence else "LH%"
    tones = [
        word.token.boundary if word.token.boundary_marked else tone
        for word, tone in zip(words, tones, strict=True)
    ]
    for part in stretches(tones):
        for at in _breaks(words, part):
            tones[at] = "L"
    return tones


def _breaks(words: Sequence[Said], part: range) -> list[int]:
    """Return the words after which an overlong stretch is best divided."""
    if len(part) <= _LONGEST:
        return []
    places = range(part.start + _SHORTEST, part.stop - _SHORTEST + 1)
    free = [at for at in places if not words[at - 1].token.boundary_marked]
    if not free:
        return []
    middle = (part.start + part.stop) / 2
    cut = max(free, key=lambda at: _ease(words, at) - 4 * abs(at - middle) / len(part))
    before, after = range(part.start, cut), range(cut, part.stop)
    return [*_breaks(words, before), cut - 1, *_breaks(words, after)]


def _ease(words: Sequence[Said], at: int) -> float:
    """Return how natural a break before this word is."""
    last, word, following = (words[n].entry for n in (at - 1, at, at + 1))
    if word.key == "of":
        opens = 0.5
    elif word.key == "that":
        opens = 3.0
    elif word.kind == "and" and following.content and word.key != "but":
        opens = 1.5
    elif word.kind in AUXILIARIES:
        opens = 1.5 * last.content
    else:
        opens = _OPENS.get(word.kind, 0.0 if word.content else 0.7)
    closes = last.content or last.kind in (PRONOUNS - {"subject"}) | {"own", "indefinite"}
    return opens + 4 * closes
