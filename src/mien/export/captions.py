"""Captions as SubRip and WebVTT: a sentence or a clause a cue, on one or two short lines."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mien.performance import Performance, Word

LINE = 42
"""The most characters on a line, as broadcasters have it."""
LONGEST = 7.0
SHORTEST = 1.0
"""Seconds. A cue is held this long if the next one leaves room."""
PAUSE = 0.8
"""A silence of this many seconds always ends a cue."""

_CLOSERS = r"[\"'”’»«)\]]*$"
_STOP = re.compile(r"[.!?…。！？؟।]" + _CLOSERS)
_CLAUSE = re.compile(r"[,;:—–，、；：]" + _CLOSERS)
_SHORT_FORM = re.compile(r"\W*((\w\.)+|(mrs?|ms|dr|prof|st|mt|vs|jr|sr|fig|rev|capt)\.)", re.I)
_OPENS = frozenset(["and", "but", "or", "so", "because", "that", "which", "who", "when", "if"])
_LEANS = frozenset(["a", "an", "the", "of", "to", "in", "on", "at", "my", "your", "our", "i"])


@dataclass(frozen=True, slots=True)
class Cue:
    """Times are whole milliseconds."""

    start: int
    end: int
    lines: tuple[str, ...]


def write_srt(take: Performance, path: Path) -> None:
    # SubRip has no escapes. An invisible word joiner stops players from seeing a tag or a time.
    markup = re.compile(r"(?<=<)(?=[/a-zA-Z])|(?<=\{)(?=\\|\w:)|(?<=--)(?=>)")
    blocks = (
        f"{number}\n{_times(cue, ',')}\n" + markup.sub("\u2060", "\n".join(cue.lines)) + "\n\n"
        for number, cue in enumerate(cues(take), 1)
    )
    path.write_text("".join(blocks), "utf-8", "replace", "\n")


def write_vtt(take: Performance, path: Path) -> None:
    blocks = (
        f"{_times(cue, '.')}\n" + html.escape("\n".join(cue.lines), quote=False) + "\n\n"
        for cue in cues(take)
    )
    path.write_text("WEBVTT\n\n" + "".join(blocks), "utf-8", "replace", "\n")


def cues(take: Performance) -> list[Cue]:
    """Return cues in order, none overlapping the next, that hold every word once."""
    words = [word for word in take.words if _shown(word)]
    groups = [group for sentence in _sentences(words) for group in _parts(sentence)]
    found: list[Cue] = []
    for index, group in enumerate(groups):
        end = max(group[-1].end, min(group[0].start + SHORTEST, take.duration))
        if index + 1 < len(groups):
            end = min(end, groups[index + 1][0].start)
        start = max(round(group[0].start * 1000), found[-1].end if found else 0)
        lines = _lines(group) or (_joined(group),)
        found.append(Cue(start, max(round(end * 1000), start + 1), lines))
    return found


def _times(cue: Cue, point: str) -> str:
    return " --> ".join(
        f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}{point}{ms % 1000:03}"
        for ms in (cue.start, cue.end)
    )


def _shown(word: Word) -> str:
    return " ".join((word.caption or word.text).split())


def _joined(words: Sequence[Word]) -> str:
    return " ".join(map(_shown, words))


def _sentences(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    first = 0
    for index, word in enumerate(words, 1):
        if index == len(words) or _ends_sentence(word, words[index]):
            yield words[first:index]
            first = index


def _ends_sentence(word: Word, following: Word) -> bool:
    if following.start - word.end >= PAUSE:
        return True
    text = _shown(word)
    goes_on = _SHORT_FORM.fullmatch(text) or following.text[:1].islower()
    return bool(_STOP.search(text)) and not goes_on


def _break_worth(word: Word, following: Word) -> float:
    """Return how well a break between two words reads, from -1 to about 2."""
    text = _shown(word)
    if text.casefold() in _LEANS or _SHORT_FORM.fullmatch(text):
        return -1.0
    pause = min(max(following.start - word.end, 0.0), 0.5)
    if _CLAUSE.search(text) or _STOP.search(text):
        return 1.5 + pause
    return (0.6 if following.text.casefold() in _OPENS else 0.0) + pause


def _lines(words: Sequence[Word]) -> tuple[str, ...] | None:
    """Return the words on one line, or two that are near in length, or None if they do not fit."""
    if len(words) == 1 or len(_joined(words)) <= LINE:
        return (_joined(words),)
    choices = []
    for at in range(1, len(words)):
        top, bottom = _joined(words[:at]), _joined(words[at:])
        if max(len(top), len(bottom)) <= LINE:
            worth = _break_worth(words[at - 1], words[at]) - abs(len(top) - len(bottom)) / 20
            choices.append((worth, (top, bottom)))
    return max(choices)[1] if choices else None


def _parts(sentence: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Cut a sentence into cues that fit, at the best break of each, leaving no word stranded."""

    def fits(end: int) -> bool:
        part = sentence[first:end]
        return part[-1].end - part[0].start <= LONGEST and _lines(part) is not None

    def worth(end: int) -> float:
        fullness = (end - first) / (most - first)
        stranded = min(end - first, len(sentence) - end) < 3
        return _break_worth(sentence[end - 1], sentence[end]) + 2 * fullness - 1.5 * stranded

    first = 0
    while first < len(sentence):
        most = first + 1
        while most < len(sentence) and fits(most + 1):
            most += 1
        last = most if most == len(sentence) else max(range(first + 1, most + 1), key=worth)
        yield sentence[first:last]
        first = last
