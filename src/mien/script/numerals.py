"""English names of whole numbers. Each function returns words with spaces between."""

import re

_SMALL: list[str] = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen",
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
