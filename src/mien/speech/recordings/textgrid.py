"""Reading the words and phones of a Praat TextGrid, whatever its tiers are called."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from mien.errors import InputError, warn
from mien.files import PathLike, read_text
from mien.speech.phonesets import Sound, from_arpabet, from_ipa, from_sampa, split_arpabet

_MOST_BYTES = 100_000_000
_VALUE = re.compile(
    r'("[^"]*(?:""[^"]*)*")|![^\n]*|\[[^]\n]*]'
    r"|(?<![\w.])([-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?)(?![\w.])"
)
_PAUSE = re.compile(
    r"(?i:sil|sp|spn|nsn|pau|epi|h#|brth|ssil|unk|(?:sil|spn|nsn)_[bies])|ns|br|lg|cg|ls|SILENCE|NOISE|VOCNOISE"
    r"|<.*>|\[.*]|\{(?i:sl|ns|br|lg|cg|ls)}|\+.*\+|[-_#.*…\s]*"
)
_PHONE_TIER = re.compile(r"phon|\bseg|\bmau\b|laut|fon[eo]", re.IGNORECASE)
_WORD_TIER = re.compile(r"word|\bort|\bmots?\b|w[oö]rt|palab|parol|token", re.IGNORECASE)
_OTHER_TIER = re.compile(
    r"speaker|talker|tone|pitch|comment|note|gloss|\bpos\b|\bkan", re.IGNORECASE
)


class Label(NamedTuple):
    start: float
    end: float
    text: str


@dataclass(frozen=True, slots=True)
class Grid:
    """Labels in order, in seconds, without the pauses. A word's label may be a whole phrase."""

    start: float
    end: float
    words: list[Label]
    phones: list[tuple[Label, list[Sound]]]


class _Tier(NamedTuple):
    name: str
    labels: list[Label]


def read_textgrid(path: PathLike) -> Grid:
    start, end, tiers = _tiers(path)
    phones = [t for t in tiers if _PHONE_TIER.search(t.name) and _phone_share(t) > 0.5]
    words = [t for t in tiers if _WORD_TIER.search(t.name) and t not in phones]
    rest = [t for t in tiers if t not in phones + words and _is_wordy(t)]
    rest = [t for t in rest if not _OTHER_TIER.search(t.name)] or ([] if phones + words else rest)
    rest.sort(key=lambda tier: -len(tier.labels))
    phones = phones or [tier for tier in rest if _phone_share(tier) > 0.8][:1]
    words = words or [tier for tier in rest if tier not in phones and _phone_share(tier) <= 0.8][:1]
    if not (words or phones):
        raise InputError(
            f"{path}: the TextGrid has no interval tier with words or phones in it. "
            "Add a tier named 'words' or 'phones'."
        )
    read = _alphabet([label.text for tier in phones for label in tier.labels])
    sounds = [(label, read(label.text)) for label in _merged(phones)]
    if unknown := [label for label, found in sounds if not found]:
        warn(
            f"{path}: '{unknown[0].text}' at {unknown[0].start:.2f} s is not a phone in ARPAbet, "
            f"IPA or X-SAMPA. Such labels ({len(unknown)} in all) are left out."
        )
    return Grid(start, end, _merged(words), [each for each in sounds if each[1]])


def _tiers(path: PathLike) -> tuple[float, float, list[_Tier]]:
    """Return the grid's times, and its interval tiers that have labels."""
    from praatio.utilities.textgrid_io import parseTextgridStr  # type: ignore[import-untyped,unused-ignore]

    # To Praat, a file is its strings and numbers and all else is comment. praatio wants one
    # layout, so it is given those values a line each.
    values = [
        string or number.replace(",", ".")
        for string, number in _VALUE.findall(read_text(path, "TextGrid", _MOST_BYTES))
        if string or number
    ]
    if len(values) < 5 or not values[0].startswith('"ooTextFile') or values[1] != '"TextGrid"':
        raise InputError(
            f"{path}: this is not a TextGrid. In Praat, select one and use 'Save as text file'."
        )
    place = "the header"
    tiers = []
    try:
        text = "\n".join(['"ooTextFile short"', values[1], "", *values[2:], ""])
        grid = parseTextgridStr(text, includeEmptyIntervals=True) if int(values[4]) else None
        at = 5
        for tier in grid["tiers"] if grid else ():
            place = f"tier '{tier['name']}', after {len(tier['entries'])} of its labels"
            if int(values[at + 4]) > len(tier["entries"]):
                raise ValueError("labels are missing")
            at += 5 + sum(map(len, tier["entries"]))
            if tier["class"] == "IntervalTier":
                labels = [Label(float(a), float(b), _plain(c)) for a, b, c in tier["entries"]]
                tiers.append(_Tier(tier["name"], _spoken(labels, f"{path}, tier '{tier['name']}'")))
        if at != len(values) or (grid and len(grid["tiers"]) < int(values[4])):
            raise ValueError("tiers are missing")
        return float(values[2]), float(values[3]), [tier for tier in tiers if tier.labels]
    except InputError:
        raise
    except (ValueError, IndexError):
        raise InputError(
            f"{path}: the TextGrid is damaged or cut short in {place}. Save it again from Praat."
        ) from None


def _plain(label: str) -> str:
    """Return a label on one line. Lines below a single word are notes about it."""
    lines = [line.split() for line in label.strip().splitlines()]
    return lines[0][0] if lines and len(lines[0]) == 1 else " ".join(label.split())


def _spoken(labels: Sequence[Label], place: str) -> list[Label]:
    for label in labels:
        if label.end < label.start:
            raise InputError(
                f"{place}: the interval at {label.start:g} s ends before it starts, at "
                f"{label.end:g} s. Correct its times."
            )
    return [each for each in labels if each.end > each.start and not _PAUSE.fullmatch(each.text)]


def _merged(tiers: Sequence[_Tier]) -> list[Label]:
    """Return the labels of several speakers' tiers in order. Of two at once, the first is kept."""
    result: list[Label] = []
    for label in sorted(label for tier in tiers for label in tier.labels):
        free = result[-1].end if result else label.start
        if (label.start + label.end) / 2 > free:
            result.append(label._replace(start=max(label.start, free)))
    return result


def _is_wordy(tier: _Tier) -> bool:
    return sum(any(map(str.isalpha, label.text)) for label in tier.labels) * 2 >= len(tier.labels)


def _phone_share(tier: _Tier) -> float:
    """Return the share of the tier's labels that could each be one phone."""
    if median(label.end - label.start for label in tier.labels) > 0.4:
        return float(bool(_PHONE_TIER.search(tier.name)))
    read = _alphabet([label.text for label in tier.labels])
    most = 3 if _PHONE_TIER.search(tier.name) else 1
    return sum(1 <= len(read(label.text)) <= most for label in tier.labels) / len(tier.labels)


def _alphabet(labels: Sequence[str]) -> Callable[[str], list[Sound]]:
    """Return the reader for a tier. Most single letters are in all three, so all labels vote."""
    if sum(bool(from_arpabet(label)) for label in labels) > 0.8 * len(labels):
        return split_arpabet
    if any(not label.isascii() or re.match(r"\\[a-z]{2}", label) for label in labels):
        return from_ipa
    return from_sampa
