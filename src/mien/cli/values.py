"""Reading the values of options as people type them. Whether they make sense is for the rooms."""

import math
import os
import re
from argparse import ArgumentTypeError

from mien.files import decode


def text(value: str) -> str:
    """Mend an argument whose bytes the console's own encoding could not read."""
    if not re.search("[\ud800-\udfff]", value):
        return value
    return decode(os.fsencode(value)) or value.encode(errors="replace").decode()


def number(value: str) -> float:
    """Read "1.5", "1,5" or "30000/1001"."""
    top, slash, bottom = value.replace(",", ".").partition("/")
    try:
        result = float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        result = math.nan
    if not math.isfinite(result):
        raise ArgumentTypeError(f"{value!r} is not a number")
    return result


def whole(value: str) -> int:
    try:
        return int(value)
    except ValueError:
        raise ArgumentTypeError(f"{value!r} is not a whole number") from None


def size(value: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,18})\s*[x×*]\s*(\d{1,18})\s*", value, re.IGNORECASE)
    if not match:
        raise ArgumentTypeError(f"{value!r} is not WIDTHxHEIGHT in pixels, such as 1280x720")
    return int(match[1]), int(match[2])


def span(value: str) -> tuple[float, float]:
    """Read "1:2.5". Without its start it runs from 0, and without its end to the take's."""
    try:
        start, end = (part.strip().removesuffix("s") for part in value.split(":"))
        times = number(start) if start else 0.0, number(end) if end else math.inf
    except (ValueError, ArgumentTypeError):
        raise ArgumentTypeError(f"{value!r} is not START:END in seconds, such as 1:2.5") from None
    if not 0 <= times[0] < times[1]:
        raise ArgumentTypeError(f"in {value!r}, START must be 0 or more, and come before END")
    return times


def action_unit(value: str) -> tuple[int, float]:
    """Read "12", "AU12" or "12:0.5"."""
    match = re.fullmatch(r"\s*(?:AU)?\s*(\d{1,9})\s*(?:[:=](.*))?", value, re.IGNORECASE)
    if not match:
        raise ArgumentTypeError(f"{value!r} is not N[:AMOUNT], such as 12 or AU12:0.5")
    return int(match[1]), 1.0 if match[2] is None else number(match[2])


def pattern_file(value: str) -> tuple[str, str]:
    """Read "anger=frown.png"."""
    pattern, _, file = (part.strip() for part in value.partition("="))
    if not pattern or not file:
        raise ArgumentTypeError(f"{value!r} is not PATTERN=FILE, such as anger=frown.png")
    return pattern, file


def named(value: str) -> tuple[str, float]:
    """Read "anger", "anger:0.5" or "anger:50%"."""
    name, *amount = re.split(r"\s*[:=]\s*|\s+(?=[\d.])", value.strip(), maxsplit=1)
    if not amount:
        return name, 1.0
    return name, number(amount[0].removesuffix("%")) / (100 if amount[0].endswith("%") else 1)
