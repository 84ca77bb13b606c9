"""Decimals, fractions and Roman numerals in English; `script.numerals` names whole numbers."""

import re

from mien.script.numerals import cardinal, digits, ordinal

NUMBER = r"(?:\d{1,3}(?:,\d{2,3})*,\d{3}|\d+)(?:\.\d+)?|\.\d+"
"""A pattern for `1,234.5`, `1234` and `.5`."""

_ROMAN = re.compile("(?=.)(X{0,3}|XL|LX{0,3})(IX|IV|V?I{0,3})")


def plural(words: str) -> str:
    return (
        words[:-1] + "ies" if words.endswith("y") else words + ("es" if words[-1] == "x" else "s")
    )


def number(text: str) -> str:
    """Return a match of `NUMBER`. Codes, with a leading zero or many digits, go digit by digit."""
    whole, _, decimals = text.partition(".")
    bare = whole.replace(",", "")
    if not bare or len(bare) > (18 if "," in whole else 9) or (bare[0] == "0" and len(bare) > 1):
        said = digits(bare)
    else:
        said = cardinal(int(bare))
    return f"{said} point {digits(decimals)}".strip() if decimals else said


def fraction(top: int, bottom: int, *, after_whole: bool = False) -> str:
    part = {2: "half", 4: "quarter", 100: "hundredth"}.get(bottom) or ordinal(bottom)
    if top != 1:
        part = "halves" if bottom == 2 else part + "s"
    count = cardinal(top)
    if after_whole and top == 1:
        count = "an" if part[0] == "e" else "a"
    return f"{'and ' if after_whole else ''}{count} {part}"


def roman(text: str) -> int | None:
    """Return the value of a Roman numeral below 90, or None."""
    if not _ROMAN.fullmatch(text):
        return None
    values = [{"I": 1, "V": 5, "X": 10, "L": 50}[char] for char in text]
    return sum(-v if v < w else v for v, w in zip(values, [*values[1:], 0], strict=True))
