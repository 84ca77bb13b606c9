"""The readings of SSML's `<say-as>`, in English.

Each takes the written text and the element's `format`, and returns plain words, or None where the
text is not of its kind. A capital letter on its own stands for the letter's name.
"""

import re
import unicodedata
from collections.abc import Callable

from mien.script.numerals import cardinal, digits, ordinal, pair, year

Reading = Callable[[str, str], str | None]

_MONTHS = re.findall(
    r"\w+", "January February March April May June July August September October November December"
)
_SIGNS = {".": "dot", "-": "dash", "_": "underscore", "/": "slash", "@": "at", "&": "and"}
_SIGNS |= {"#": "hash", "+": "plus", "*": "star", "%": "percent", "=": "equals", "$": "dollar"}
_NUMBER = re.compile(r"([-−+]?)(\d{1,3}(?:[, ]\d{3}){1,5}|\d{1,18})?(?:\.(\d+))?")
_ROMAN = re.compile("(?=.)M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_NUMERALS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_CLOCK = re.compile(r"(\d\d?)(?:[:.h]?(\d\d))?(?:[:.]?(\d\d))? ?(?:([ap])\.? ?m?\.?)?", re.I)
_MONEY = {
    ("$", "USD", "CAD", "AUD"): ("dollar", "dollars", "cent", "cents"),
    ("€", "EUR"): ("euro", "euros", "cent", "cents"),
    ("£", "GBP"): ("pound", "pounds", "penny", "pence"),
    ("₹", "INR"): ("rupee", "rupees", "paisa", "paise"),
    ("CHF",): ("franc", "francs", "centime", "centimes"),
    ("¥", "JPY"): ("yen", "yen", "sen", "sen"),
}


def shared(said: str, count: int) -> list[str]:
    """Share words evenly among `count` written words. Where they are too few, some get none."""
    words = said.split()
    cuts = [-(-len(words) * i // count) for i in range(count + 1)]
    return [" ".join(words[cuts[i] : cuts[i + 1]]) for i in range(count)]


def _characters(text: str, _: str) -> str:
    def name(char: str) -> str:
        if char.isalpha():
            return char.upper()
        if char.isspace() or char in "'’" or unicodedata.combining(char):
            return ""
        return digits(char) or _SIGNS.get(char) or unicodedata.name(char, "").lower()

    return " ".join(filter(None, map(name, text)))


def _digits(text: str, _: str) -> str:
    """Digits one by one. Letters stay words, and other marks only part the groups."""
    names = {"+": "plus", "#": "hash", "*": "star", ".": "point" if text.count(".") == 1 else ""}
    parts = re.findall(r"\d+|[^\W\d_]+|[+#*.]", text)
    return " ".join(filter(None, (digits(part) or names.get(part, part) for part in parts)))


def _telephone(text: str, form: str) -> str:
    return _digits(re.sub(r"(?i)\b(?:ext|x)(?![a-z])", "extension", text).replace(".", "-"), form)


def _whole(text: str) -> int | None:
    if _ROMAN.fullmatch(text.upper()):
        parts = [_NUMERALS[char] for char in text.upper()]
        return sum(-v if v < w else v for v, w in zip(parts, [*parts[1:], 0], strict=True))
    found = _NUMBER.fullmatch(text)
    return int(re.sub("[, ]", "", text)) if found and found[2] == text else None


def _cardinal(text: str, form: str) -> str | None:
    if form == ",":  # The format names the decimal mark.
        text = text.translate(str.maketrans(",.", ".,"))
    if (whole := _whole(text)) is not None:
        return cardinal(whole)
    found = _NUMBER.fullmatch(text)
    if not (found and (found[2] or found[3])):
        return None
    sign = {"": "", "+": "plus"}.get(found[1], "minus")
    units = cardinal(_whole(found[2]) or 0) if found[2] else ""
    return " ".join(filter(None, (sign, units, found[3] and f"point {digits(found[3])}")))


def _ordinal(text: str, _: str) -> str | None:
    whole = _whole(re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th)$", "", text))
    return None if whole is None else ordinal(whole)


def _number(text: str, form: str) -> str | None:
    """The older form, in which `format` tells the kind of number."""
    kinds: dict[str, Reading] = {"ordinal": _ordinal, "digits": _digits, "telephone": _telephone}
    return kinds.get(form, _cardinal)(text, form)


def _fraction(text: str, _: str) -> str | None:
    found = re.fullmatch(r"(?:(\d{1,9})[+ ])?(\d{1,9})/(\d{1,9})", text)
    if not found or int(found[3]) < 2:
        return None
    top, bottom = int(found[2]), int(found[3])
    part = {2: "half", 4: "quarter"}.get(bottom) or ordinal(bottom).removeprefix("one ")
    part = part if top == 1 else "halves" if bottom == 2 else f"{part}s"
    return (f"{cardinal(int(found[1]))} and " if found[1] else "") + f"{cardinal(top)} {part}"


def _date(text: str, form: str) -> str | None:
    order = "".join(dict.fromkeys(re.findall("[dmy]", form)))
    parts = re.findall(r"\d+|[^\W\d]{3,}", text)
    if re.fullmatch(r"[\d?]{8}|\?{4}\d\d|(?:19|20)\d{4}" if not order else r"[\d?]{8}", text):
        text = text.ljust(8, "?")  # Packed, with ? for what is not given.
        order = order if len(order) == 3 and "?" not in text else "ymd"
        parts = list(re.findall("".join("(....)" if f == "y" else "(..)" for f in order), text)[0])
    elif not order:
        named = next((i for i, part in enumerate(parts) if part.isalpha()), None)
        if parts and parts[0].isdecimal() and len(parts[0]) == 4:
            order = "ymd"[: len(parts)]
        elif len(parts) == 2 and parts[1].isdecimal() and len(parts[1]) == 4:
            order = "my"
        else:
            day_first = named == 1 or (parts and parts[0].isdecimal() and int(parts[0][:4]) > 12)
            order = ("dmy" if day_first else "mdy")[: len(parts)]
    if not parts or len(order) != len(parts):
        return None
    said = {}
    for field, part in zip(order, parts, strict=True):
        months = [i for i, name in enumerate(_MONTHS, 1) if name.lower().startswith(part.lower())]
        n = int(part) if part.isdecimal() and len(part) <= 4 else -1
        n = months[0] if months and field == "m" else n
        if field == "y" and n >= 0:
            said[field] = pair(n) if len(part) == 2 else year(n)
        elif 1 <= n <= (12 if field == "m" else 31):
            said[field] = _MONTHS[n - 1] if field == "m" else ordinal(n)
        elif "?" not in part:
            return None
    if "d" in said and "m" in said and order.startswith("d"):
        said["m"] = f"the {said.pop('d')} of {said['m']}"
    return " ".join(said[field] for field in "mdy" if field in said) or None


def _counted(count: int, one: str, many: str | None = None) -> str:
    return f"{cardinal(count)} {one if count == 1 else many or one + 's'}"


def _time(text: str, form: str) -> str | None:
    if re.fullmatch(r"\d+['’′]\d+[\"”″]?", text):
        return _duration(text, form)
    found = _CLOCK.fullmatch(text)
    if not found:
        return None
    hours, minutes, seconds = (int(part or 0) for part in found.groups()[:3])
    if hours > 24 or minutes > 59 or seconds > 60:
        return None
    sharp = "" if found[4] else "o'clock" if 1 <= hours <= 12 and "24" not in form else "hundred"
    words = [
        cardinal(hours),
        pair(minutes) if minutes else sharp,
        f"and {_counted(seconds, 'second')}" if seconds else "",
        f"{found[4].upper()} M" if found[4] else "",
    ]
    return " ".join(filter(None, words))


def _duration(text: str, form: str) -> str | None:
    if not re.fullmatch(r"\d{1,9}(?:[:'’′]\d\d?){0,2}[\"”″]?", text):
        return None
    counts = [int(part) for part in re.findall(r"\d+", text)]
    order = "".join(dict.fromkeys(re.findall("[hms]", form)))
    order = order if len(order) == len(counts) else "hms"[-len(counts) :]
    names = {"h": "hour", "m": "minute", "s": "second"}
    parts = [_counted(n, names[field]) for field, n in zip(order, counts, strict=True) if n]
    return " ".join(parts) or "zero seconds"


def _currency(text: str, _: str) -> str | None:
    found = re.fullmatch(r"([-−]?)(\D{0,4}?) ?(\d[\d,]*)(?:\.(\d\d?))? ?(\D{0,3})", text)
    whole = _whole(found[3]) if found else None
    if not found or whole is None:
        return None
    for signs, (one, many, small, smalls) in _MONEY.items():
        if {found[2].upper(), found[5].upper()} - {""} <= set(signs) and (found[2] or found[5]):
            cents = int((found[4] or "").ljust(2, "0"))
            parts = [_counted(whole, one, many)] if whole or not cents else []
            parts += [_counted(cents, small, smalls)] if cents else []
            return ("minus " if found[1] else "") + " and ".join(parts)
    return None


WORD_BY_WORD: dict[str, Reading] = {
    **dict.fromkeys(("characters", "spell-out", "verbatim", "letters", "character"), _characters),
    **dict.fromkeys(("digits", "number_digit"), _digits),
    **dict.fromkeys(("telephone", "phone"), _telephone),
    **dict.fromkeys(("expletive", "bleep"), lambda *_: "bleep"),
}
AS_A_WHOLE: dict[str, Reading] = {
    "cardinal": _cardinal,
    "number": _number,
    "ordinal": _ordinal,
    "fraction": _fraction,
    "date": _date,
    "time": _time,
    "duration": _duration,
    "currency": _currency,
}
AS_USUAL = ("unit", "measure", "address", "interjection", "name", "net", "url", "email")
"""The voice's own reading already suits these."""
