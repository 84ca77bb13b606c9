"""Dates, years, decades and times of day."""

import re

from mien.script import numerals
from mien.speech.reading import numbers, tables
from mien.speech.reading.place import Place
from mien.speech.reading.units import SCALES, is_counted

MONTHS = tables.words(
    "January February March April May June July August September October November December"
)
_MONTH = {name[:size].lower(): name for name in MONTHS for size in (3, 9)} | {"sept": "September"}
_YEAR = r"1\d{3}|20\d\d|2100"
_BEFORE_YEARS = tables.words(
    "in since from until till by of year circa during before after late early mid"
)
_BEFORE_SECONDS = tables.words("for wait took takes every within after in about only under")
_BEFORE_TIMES = tables.words("at until till since before")
_HALF_DAY = r"([ap])\.?m"
_TIME = re.compile(
    rf"([01]?\d|2[0-4])(?:([:.])([0-5]\d)(?::([0-5]\d))?)?(?:{_HALF_DAY})?", re.IGNORECASE
)


def read(place: Place) -> str | None:
    text = place.text
    if not any(char.isdigit() for char in text):
        return _name(place)
    return _date(place) or _day(place) or _years(place) or _times(place)


def _month(text: str) -> str | None:
    return _MONTH.get(text.lower()) if text[:1].isupper() else None


def _name(place: Place) -> str | None:
    text = place.text
    if half := re.fullmatch(_HALF_DAY, text, re.IGNORECASE):
        timed = _TIME.fullmatch(place.previous.rpartition("-")[2])
        return f"{half[1].upper()} M" if timed or text.lower() != "am" else None
    beside_number = place.next[:1].isdigit() or place.previous[:1].isdigit()
    return (
        _month(text) if beside_number or (place.is_dotted and text not in ("Jan", "Mar")) else None
    )


def _date(place: Place) -> str | None:
    text = place.text
    if found := re.fullmatch(rf"({_YEAR})([-/.])(\d\d?)\2(\d\d?)", text):
        year, month, day = found[1], int(found[3]), int(found[4])
    elif found := re.fullmatch(rf"(\d\d?)([-/.])(\d\d?)\2({_YEAR}|(?<=/)\d\d)", text):
        year, month, day = found[4], int(found[1]), int(found[3])
        if month > 12 or (day <= 12 and (place.day_first or found[2] == ".")):
            month, day = day, month
    elif (found := re.fullmatch(rf"(\d\d?)-(\w+)-({_YEAR}|\d\d)", text)) and _month(found[2]):
        year, month, day = found[3], MONTHS.index(_MONTH[found[2].lower()]) + 1, int(found[1])
    else:
        return None
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return None
    name, nth = MONTHS[month - 1], numerals.ordinal(day)
    said = f"{_the(place)} {nth} of {name}" if place.day_first else f"{name} {nth}"
    return f"{said} {numerals.year(int(year)) if len(year) > 2 else numerals.pair(int(year))}"


def _the(place: Place) -> str:
    return "" if place.previous.lower() == "the" else "the"


def _day(place: Place) -> str | None:
    found = re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)?(?:-(\d\d?)(?:st|nd|rd|th)?)?", place.text)
    days = [int(day) for day in found.groups() if day] if found else []
    if not days or not all(1 <= day <= 31 for day in days):
        return None
    if _month(place.previous) and not is_counted(place.next):
        return " to ".join(map(numerals.ordinal, days))
    if _month(place.next):
        return f"{_the(place)} {' to the '.join(map(numerals.ordinal, days))} of"
    return None


def _years(place: Place) -> str | None:
    text = place.text
    if re.fullmatch(r"\d0s", text) and place.previous.lower() in _BEFORE_SECONDS:
        return None
    if found := re.fullmatch(r"(?:([A-Za-z]+)-)?'?(\d0|\d{3}0)'?s", text):
        return f"{found[1] or ''} {numbers.plural(numerals.year(int(found[2])))}"
    if re.fullmatch(r"0\d", text) and place.token.before.endswith(("'", "’", "‘")):
        return numerals.pair(int(text))
    if found := re.fullmatch(rf"({_YEAR})'s", text):
        return numerals.year(int(found[1])) + "'s"
    found = re.fullmatch(rf"({_YEAR})(?:[-/]({_YEAR}|\d\d))?", text)
    if not found or place.next.lower() in SCALES:
        return None
    dated = place.previous.lower() in _BEFORE_YEARS or _month(place.previous)
    if is_counted(place.next) and not (dated and place.previous.lower() not in ("of", "by")):
        return None
    first, last = found.groups()
    said = numerals.year(int(first))
    if last:
        said += f" to {numerals.year(int(last)) if len(last) > 2 else numerals.pair(int(last))}"
    return said


def _times(place: Place) -> str | None:
    times = [found for part in place.text.split("-") if (found := _TIME.fullmatch(part))]
    if len(times) != place.text.count("-") + 1 or len(times) > 2:
        return None
    half_day = bool(times[-1][5] or re.fullmatch(_HALF_DAY, place.next, re.IGNORECASE))
    if not (half_day or any(time[2] == ":" for time in times)):
        return None
    if len(times) == 1 and times[0][4] and not (half_day or _is_clock(place)):
        return _duration(times[0])
    return " to ".join(_time(time, half_day or place.next == "o'clock") for time in times)


def _is_clock(place: Place) -> bool:
    """Say whether `1:02:03` is a time of day, rather than a length of time."""
    dated = re.fullmatch(r"\d+[-/.]\d+[-/.]\d+", place.near(-1))
    return bool(dated) or place.previous.lower() in _BEFORE_TIMES or place.next in ("UTC", "GMT")


def _duration(found: re.Match[str]) -> str:
    counts = {"hour": int(found[1]), "minute": int(found[3]), "second": int(found[4])}
    parts = [f"{numerals.cardinal(n)} {name}{'s' * (n > 1)}" for name, n in counts.items() if n]
    *first, last = parts or ["zero seconds"]
    return f"{' '.join(first)} and {last}" if first else last


def _time(found: re.Match[str], half_day: bool) -> str:
    hour, minute, second = int(found[1]), int(found[3] or 0), int(found[4] or 0)
    words = [numerals.cardinal(hour)]
    if minute:
        words.append(numerals.pair(minute))
    elif found[3] and not half_day:
        words.append("o'clock" if 1 <= hour <= 12 else "hundred")
    if second:
        words.append(f"and {numerals.cardinal(second)} second{'s' * (second > 1)}")
    if found[5]:
        words.append(f"{found[5].upper()} M")
    return " ".join(words)
