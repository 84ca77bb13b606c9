"""English names of numbers. Each function returns words with spaces between."""

import re

from mien.speech.reading import tables

NUMBER = r"(?:\d{1,3}(?:,\d{2,3})*,\d{3}|\d+)(?:\.\d+)?|\.\d+"
"""A pattern for `1,234.5`, `1234` and `.5`."""

_SMALL = tables.words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SCALES = (
    (10**15, "quadrillion"),
    (10**12, "trillion"),
    (10**9, "billion"),
    (10**6, "million"),
    (1000, "thousand"),
    (100, "hundred"),
)
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_ROMAN = re.compile("(?=.)(X{0,3}|XL|LX{0,3})(IX|IV|V?I{0,3})")


def cardinal(n: int) -> str:
    if n < 20:
        return _SMALL[n]
    for size, name in _SCALES:
        if n >= size:
            return f"{cardinal(n // size)} {name}" + (f" {cardinal(n % size)}" if n % size else "")
    return _TENS[n // 10 - 2] + (f" {_SMALL[n % 10]}" if n % 10 else "")


def ordinal(n: int) -> str:
    head, space, last = cardinal(n).rpartition(" ")
    return head + space + _ORDINALS.get(last, re.sub("y$", "ie", last) + "th")


def digits(text: str, zero: str = "zero") -> str:
    return " ".join(_SMALL[int(c)] if c != "0" else zero for c in text if c.isdecimal())


def pair(n: int) -> str:
    """Return the last two digits of a year or a time: 5 is "oh five"."""
    return f"oh {_SMALL[n]}" if n < 10 else cardinal(n)


def year(n: int) -> str:
    if n < 1000 or n % 1000 < 10:
        return cardinal(n)
    return f"{cardinal(n // 100)} {pair(n % 100) if n % 100 else 'hundred'}"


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
