"""Lengths of time and amounts, as people write them. Callers add the place to each error."""

import re

from mien.errors import InputError

DEFAULT_PAUSE = "0.5s"
LONGEST_PAUSE = 600.0

NUMBER = r"(?:\d{1,30}(?:[.,]\d{0,30})?|[.,]\d{1,30})"
_DURATION = re.compile(rf"\+?({NUMBER})\s*(ms|milliseconds?|s|secs?|seconds?)?")
_AMOUNT = re.compile(rf"\+?({NUMBER})\s*(%?)")


def number(written: str) -> float:
    return float(written.replace(",", "."))


def seconds(written: str, example: str) -> float:
    """Return a length such as "0.5", "2s" or "250 ms". `example` has {} for a good value."""
    found = _DURATION.fullmatch(written.strip().lower())
    if not found or re.fullmatch(r"[1-9]\d*,\d{3}", found[1]):
        raise InputError(
            f"the length must be 0 seconds or more. Write it as {example.replace('{}', '0.5s')}."
        )
    length = number(found[1]) / (1000 if (found[2] or "s")[0] == "m" else 1)
    if length > LONGEST_PAUSE:
        raise InputError(
            f"the length is at most {LONGEST_PAUSE:g} seconds. Write seconds, as in "
            f"{example.replace('{}', '0.5s')}, or milliseconds, as in "
            f"{example.replace('{}', '500ms')}."
        )
    return length


def amount(written: str, example: str, *, percent_from: float | None = None) -> float:
    """Return an amount from 0 to 1. A bare number of `percent_from` or more is a percentage."""
    if found := _AMOUNT.fullmatch(written.strip()):
        value = number(found[1])
        if found[2] or (percent_from is not None and value >= percent_from):
            value /= 100
        if value <= 1:
            return value
    raise InputError(
        "the amount must be from 0 to 1, or from 0% to 100%. "
        f"Write it as {example.replace('{}', '0.6')} or {example.replace('{}', '60%')}."
    )
