"""Taking a run of writing apart into words, their punctuation and their emphasis marks."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple


class Written(NamedTuple):
    """A word with the marks around it. Punctuation on its own has only `after`."""

    before: str
    text: str
    after: str
    stress: int = 0
    """From marks inside the word, as in `un*believ*able`."""
    start: int = 0
    """Where `text` starts in the run."""


_SYMBOLS = frozenset("&+=%‰@×÷±≈≠≤≥<>°℃℉№§")
_ADDRESS = re.compile(r"://|www\.|\w@\w")
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,7}|#x[\dA-Fa-f]{1,6});")
_FACE = re.compile(r"(?:[:;=]['-]?[()DPp/|]+|</?3+|\^_*\^|:[a-z_+]{2,40}:|<?[-=]+>|<-+)([.,!?]*)")
_UNSPOKEN = re.compile(r"`|~~|\\(?=[^\w\s]|_|\Z)|[\d#*]\ufe0f?\u20e3")
_JOINS = re.compile(
    r"(?:(?:—|―|--|…|\.\.\.|\||(?<!\d)–|–(?![\d$£€]))[.!?”’)]*+"
    r"|(?:[;!?，。！？；：、]|(?<=[^\W\d]),|,(?!\d)|(?<=[a-z]{2})\.(?=[A-Z][a-z]))[.!?*_”’)」]*+)"
    r"(?=[“‘(「*_¿¡$£€]*+[^\W_])"
)
_YEARLESS = re.compile(r"(\?{4}(?:\d\d|\?\?)?\d\d)(\W*)")
"""SSML writes a date without its year as ????0922."""
_INSIDE = re.compile(r"(?<![\d*])(\*{1,3})([^\W\d][^*]*)\1(?!\*)")
_LEADS = re.compile(r"[-−–+±~≈<>#.]?[$£€]?\d|@\w|\.NET\b")


def written_words(run: str) -> Iterator[Written]:
    """Yield the words in a `plain` run: usually one, but two in `wait—no`."""
    if run.isalnum():
        yield Written("", run, "")
        return
    for found in re.finditer(r"\S+", run):
        part = found[0]
        if face := _FACE.fullmatch(part):
            yield Written("", "", face[1], start=found.start())
            continue
        if date := _YEARLESS.fullmatch(part):
            yield Written("", date[1], date[2], start=found.start())
            continue
        cuts = [] if _ADDRESS.search(part) else [m.end() for m in _JOINS.finditer(part)]
        for start, end in zip([0, *cuts], [*cuts, len(part)], strict=True):
            word = _trimmed(part[start:end])
            yield word._replace(start=found.start() + start + len(word.before))


def plain(run: str) -> str:
    """Return the run without emoji, invisible characters, escapes and code marks."""
    if run.isalnum() and run.isascii():
        return run
    run = _UNSPOKEN.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), run))
    return "".join(map(_kept, unicodedata.normalize("NFC", run)))


def _kept(char: str) -> str:
    kind = unicodedata.category(char)
    if char in _SYMBOLS or char in "|~^−´\u200c":
        return char
    if "\u3380" <= char <= "\u33df":  # Units that are one character, such as ㎡.
        return unicodedata.normalize("NFKC", char).replace("2", "²").replace("3", "³")
    if kind in ("Cf", "Me") or "\ufe00" <= char <= "\ufe0f" or char in "™®":
        return ""
    return " " if kind[0] == "C" or kind in ("So", "Sk", "Sm") or char in "•ℹ‼⁉〰〽" else char


def _is_letter(char: str) -> bool:
    return unicodedata.category(char)[0] in "LN"


def _is_sign(char: str) -> bool:
    return char in _SYMBOLS or unicodedata.category(char) == "Sc"


def _trimmed(part: str) -> Written:
    if part.isalnum():
        return Written("", part, "")
    places = [i for i, char in enumerate(part) if _is_letter(char)]
    if not places:
        places = [i for i, char in enumerate(part) if _is_sign(char)]
        if not 0 < len(places) <= 2 or part[places[0] :].startswith(("<<", ">>")):
            return Written("", "", part)
        return Written(part[: places[0]], part[places[0] : places[-1] + 1], part[places[-1] + 1 :])
    start, end = places[0], places[-1] + 1
    while start and (
        unicodedata.category(part[start - 1]) == "Sc"
        or part[start - 1] in "§№°"
        or (_LEADS.match(part, start - 1) and part[max(start - 2, 0) : start] not in ("..", "--"))
    ):
        start -= 1
    while end < len(part) and (
        unicodedata.category(part[end]) in ("Sc", "Mn", "Mc")
        or part[end] in "%‰°℃℉+×"
        or (part[end] == "#" and end - start == 1)
    ):
        end += 1
    before, text, after = part[:start], part[start:end], part[end:]
    if "*" in text and (inside := _INSIDE.search(part)):
        before, text, after = (side.replace("*", "") for side in (before, text, after))
        return Written(before, text, after, min(len(inside[1]), 2))
    return Written(before, text, after)
