"""Finding the words that a sentence sets against each other."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mien.script.intonation.context import Said
from mien.script.intonation.punctuation import stretches
from mien.script.intonation.vocabulary import AUXILIARIES, PRONOUNS, Entry

_REACH = 5
"""The most words in one side of a contrast."""
_ACRONYMS = frozenset(
    "ok us am mr ms dr st nasa nato unesco unicef fifa opec covid aids asap ceo cia faq gif ram pin"  # noqa: SIM905
    " vip json ascii jpeg yaml wifi ieee usaid".split()
)
_INITIALS = re.compile(r"[^aeiouy]+|[ivx]+|..|[aeiou]..|.[^aeiouy][aeiou]")
"""Capitals that hardly spell a word: BBC, VIII, EU, USA, FBI."""
_JOINS = frozenset({"and", "but", "while", "whereas", "or"})
_NOT_CHOICES = frozenset({"so", "two", "more", "less", "something", "anything", "other", "not"})
_WEAK = frozenset({"article", "and", "not", "denial", *AUXILIARIES})

Pair = tuple[range, range]


def contrasts(words: Sequence[Said], marks: Sequence[str]) -> set[int]:
    """Return the places of the contrasted words."""
    entries = [word.entry for word in words]
    found = set(_parallels(entries, marks))
    for one, other in _opposed(entries, marks):
        found.update(_foci(entries, one, other))
    return found


def capitals(words: Sequence[Said]) -> set[int]:
    """Return the places of words that are written in capitals to stress them."""
    if not any(word.token.text != word.token.text.upper() for word in words):
        return set()
    return {
        at
        for at, (token, entry, _, _) in enumerate(words)
        if token.text.isupper() and len(entry.base) > 1 and entry.base.replace("'", "").isalpha()
        if not _is_acronym(entry)
    }


def _is_acronym(entry: Entry) -> bool:
    if entry.base in _ACRONYMS:
        return True
    return entry.kind in ("word", "plural") and bool(_INITIALS.fullmatch(entry.base))


def _opposed(words: Sequence[Entry], marks: Sequence[str]) -> Iterator[Pair]:
    """Yield the two sides of each "not X but Y", "X, not Y", "X rather than Y" and "X or Y"."""

    def ahead(start: int) -> range:
        stop = start
        while stop < min(len(words), start + _REACH):
            if stop > start and words[stop].kind in ("and", "link", "wh"):
                break
            stop += 1
            if marks[stop - 1]:
                break
        return range(start, stop)

    def behind(stop: int) -> range:
        start = stop - 1
        while start > max(0, stop - _REACH) and not marks[start - 1]:
            start -= 1
        return range(max(start, 0), stop)

    for at, word in enumerate(words[:-1]):
        following = words[at + 1]
        if (word.key, following.key) in (("instead", "of"), ("rather", "than")):
            side = ahead(at + 2)
            yield (behind(at) if at else ahead(side.stop)), side
        elif word.key in ("or", "versus", "vs") and following.key not in _NOT_CHOICES:
            yield behind(at), ahead(at + 1)
        elif word.kind in ("not", "denial") and not marks[at]:
            side = ahead(at + 1)
            rest = words[side.stop : side.stop + 2]
            if len(rest) == 2 and rest[0].key == "but" and rest[1].kind not in PRONOUNS:
                yield side, ahead(side.stop + 1)
            elif word.key == "not" and at and (marks[at - 1] or words[at - 1].kind == "and"):
                yield behind(at if marks[at - 1] else at - 1), side
            elif rest and marks[side[-1]] and _restates(words, at, side.stop):
                yield side, ahead(side.stop + 1)


def _restates(words: Sequence[Entry], denial: int, start: int) -> bool:
    """Say whether a clause corrects the denial before it, as in "it isn't red, it's blue"."""
    subject = words[start]
    before = words[max(denial - 2, 0) : denial]
    return subject.kind in PRONOUNS and any(word.base == subject.base for word in before)


def _foci(words: Sequence[Entry], one: range, other: range) -> list[int]:
    """Return the word of each side that the other side lacks."""

    def own(side: range, rest: range) -> list[int]:
        shared = {words[at].stem for at in rest}
        places = [at for at in side if words[at].stem not in shared and words[at].kind not in _WEAK]
        return [at for at in places if words[at].content] or places

    left, right = own(one, other), own(other, one)
    if not (left and right):
        return []
    # The second side may run on past its focus, as in "tea or coffee with your cake".
    run = right[0]
    while run + 1 in right and run - right[0] < len(left) - 1:
        run += 1
    if not words[run].content:
        alike = [
            at for at in one if words[at].kind in PRONOUNS or words[at].kind == words[run].kind
        ]
        left = [at for at in alike if words[at].stem != words[run].stem] or left
    return [left[-1], run]


def _parallels(words: Sequence[Entry], marks: Sequence[str]) -> Iterator[int]:
    """Yield the words that differ between neighbouring clauses of one pattern."""
    following = [*words[1:], words[-1]]
    ends = [mark or word.key in _JOINS for mark, word in zip(marks, following, strict=True)]
    clauses = [[at for at in part if words[at].key not in _JOINS] for part in stretches(ends)]
    for one, other in pairwise(clauses):
        if len(one) != len(other) or len(one) < 3:
            continue
        pairs = list(zip(one, other, strict=True))
        differ = [(a, b) for a, b in pairs if words[a].stem != words[b].stem]
        alike = all(words[a].content == words[b].content for a, b in differ)
        frame = [words[a] for a, b in pairs if (a, b) not in differ]
        if alike and len(differ) <= 2 and any(w.content or w.kind in AUXILIARIES for w in frame):
            yield from (at for pair in differ for at in pair if words[at].kind not in _WEAK)
