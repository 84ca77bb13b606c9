"""Numbers with what is attached to them: signs, money, units, ranges, fractions, phone numbers."""

import re

from mien.script import numerals
from mien.speech.reading import numbers, tables
from mien.speech.reading.numbers import NUMBER
from mien.speech.reading.place import Place
from mien.speech.reading.units import CURRENCIES, MONEY_SCALES, SCALES, is_counted, per, unit

_SIGNS = {"-": "minus", "+": "plus", "±": "plus or minus", "#": "number", "§": "section"}
_SIGNS |= {"~": "about", "≈": "about", "<": "less than", ">": "more than", "": ""}
_CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
_MONEY = re.compile(
    rf"(?P<currency>{_CURRENCY})(?P<minus>-)?(?:(?P<low>{NUMBER})(?P<low_scale>[A-Za-z]*)-"
    rf"(?:{_CURRENCY})?)?(?P<amount>{NUMBER}|\d+,\d\d)(?P<scale>[A-Za-z]*)(?:/(?P<per>[A-Za-z]+))?"
)
_MEASURE = re.compile(rf"(?:({NUMBER})([^\d.,-]{{0,4}})-)?({NUMBER})(-?)([^\d.,-].*)?")
_PHONE = re.compile(
    r"(?:\d{1,3}[-.])?(?:\(?\d{3}(?:\)-?|[-.]))\d{3}[-.]\d{4}|\d{3}-\d{4}|\d+(?:-\d+){2,}"
)
BEFORE_CODES = tables.words("call dial text phone tel code zip pin ext extension")
_BEFORE_LABELS = frozenset(
    ["room", "flight", "route", "highway", "apartment", "apt", "suite", "bus"]
)
_PRIMES = ("'", "’", "′")
_IDIOMS = {"24/7": "twenty four seven", "9/11": "nine eleven", "50/50": "fifty fifty"}
_IDIOMS |= {"50-50": "fifty fifty", "20/20": "twenty twenty", "401(k": "four oh one K"}


def read(place: Place) -> str | None:
    text = place.text
    if said := _money_apart(place):
        return said
    if not any(char.isdigit() for char in re.sub(r"\^[23]", "", text)):
        return _after_number(place)
    if said := _IDIOMS.get(text) or _code(place):
        return said
    sign = text[0] if text[0] in _SIGNS else ""
    text = text.removeprefix(sign)
    plus = " plus" if text.endswith("+") else ""
    text = text.removesuffix("+")
    said = _money(text, place) or _fraction(text, place) or _measure(text, place) or _other(text)
    if said and place.token.after == " -" and "=" in (place.near(2), place.near(4)):
        plus += " minus"
    if said and text.isdigit() and place.token.after in _PRIMES and place.near(1).isdigit():
        plus += "" if place.token.before else " foot"
    return said and f"{_SIGNS[sign]} {said}{plus}"


def _money_apart(place: Place) -> str | None:
    """Read "$ 5" and "USD 20". The first token takes the amount, since that is said first."""
    for sign, amount in ((0, 1), (-1, 0)):
        currency = CURRENCIES.get(place.near(sign))
        if currency and re.fullmatch(NUMBER, place.near(amount)):
            trails = (
                _is_amount(place.near(sign - 1)) and not place.tokens[place.at + sign - 1].after
            )
            if trails or place.near(amount + 1).lower() in SCALES:
                return None
            if sign == 0:
                return numbers.number(place.near(1))
            return currency.one if place.text == "1" else currency.many
    return None


def _is_amount(text: str) -> bool:
    return bool(re.fullmatch(r"[-+~±<>]?[\d.][\d.,/+-]*", text))


def _is_one(text: str) -> bool:
    return text.lstrip("-+~") == "1" or bool(re.fullmatch(r"1/\d+", text))


def _describes(place: Place, back: int) -> bool:
    """Say whether the amount is an adjective, as in "a $5 bill", whose unit stays singular."""
    return place.near(-back).lower() in ("a", "an") and place.next.isalpha()


def _after_number(place: Place) -> str | None:
    """Read a unit or a scale that stands apart from its number, as in "5 kg" and "$5 million"."""
    text, previous = place.text, place.previous
    if (scale := SCALES.get(text.lower())) and (money := _MONEY.search(previous)):
        currency = CURRENCIES[money["currency"]]
        return f"{scale} {currency.one if _describes(place, 2) else currency.many}"
    if previous == "sq" or (previous.lower() in SCALES and len(text) > 1 and text != "in"):
        return unit(text, one=False)
    if not _is_amount(previous):
        return None
    if text == "in" and not place.is_dotted:
        return None
    if text in ("x", "*", "×"):
        return "times" if text != "x" or "=" in (place.near(2), place.near(3)) else "by"
    return SCALES.get(text) or unit(text, one=_is_one(previous) or _describes(place, 2))


def _code(place: Place) -> str | None:
    """Read digits that name something, such as a telephone or a room, rather than count."""
    text, previous = place.text, place.previous.lower()
    bare = text.removeprefix("+")
    if not bare[0].isdigit() or is_counted(place.next):
        return None
    if previous in _BEFORE_LABELS and re.fullmatch(r"[1-9]\d{2,3}", text) and int(text) % 100:
        return f"{numerals.cardinal(int(text) // 100)} {numerals.pair(int(text) % 100)}"
    is_range = re.fullmatch(r"\d\d0-\d\d00", bare) and previous not in BEFORE_CODES
    if (_PHONE.fullmatch(bare) and not is_range) or (bare.isdigit() and _is_dialled(place)):
        return ("plus " if text != bare else "") + numerals.digits(bare)
    return None


def _is_dialled(place: Place) -> bool:
    if (
        len(place.text) > 2
        and place.near(-2 if place.previous == "is" else -1).lower() in BEFORE_CODES
    ):
        return True
    if place.text == "911" or re.fullmatch(r"[A-Z]{2} \d{5}", f"{place.previous} {place.text}"):
        return True
    run = [place.text]
    for step in (-1, 1):  # A number in groups: (555) 123-4567, +44 20 7946 0958.
        for offset in range(step, 6 * step, step):
            text = place.near(offset)
            if not re.fullmatch(r"\+?\d[\d-]*", text):
                break
            if place.tokens[place.at + offset - (step > 0)].after not in ("", ")"):
                break
            run.insert(len(run) if step > 0 else 0, text)
    joined = " ".join(run)
    return bool(
        re.fullmatch(r"[+0]\d[\d -]{7,}|(?:1 )?\d{3} \d{3}[ -]\d{4}|(?:\d{4} ){3}\d{4}", joined)
    )


def _money(text: str, place: Place) -> str | None:
    if trailing := re.fullmatch(rf"(\d[\d.,]*)({_CURRENCY})", text):
        text = trailing[2] + trailing[1]
    found = _MONEY.fullmatch(text)
    if not found or any(
        found[name] and found[name].lower() not in MONEY_SCALES for name in ("scale", "low_scale")
    ):
        return None
    currency = CURRENCIES[found["currency"]]
    amount = re.sub(r",(?=\d\d$)", ".", found["amount"])
    words = ["minus"] if found["minus"] else []
    if found["low"]:
        words += [
            numbers.number(found["low"]),
            MONEY_SCALES.get(found["low_scale"].lower(), ""),
            "to",
        ]
    name = currency.one if _describes(place, 1) else currency.many
    whole, _, cents = amount.partition(".")
    if place.next.lower() in SCALES:
        words.append(numbers.number(amount))
    elif found["scale"]:
        words += [numbers.number(amount), MONEY_SCALES[found["scale"].lower()], name]
    elif len(cents) == 2 and currency.cent:
        if whole.strip("0") or cents == "00":
            words += [numbers.number(whole or "0"), currency.one if whole == "1" else name]
            words.append("and" if cents != "00" else "")
        if cents != "00":
            words += [
                numerals.cardinal(int(cents)),
                currency.cent if cents == "01" else currency.cents,
            ]
    else:
        words += [numbers.number(amount), currency.one if amount == "1" else name]
    if found["per"]:
        words.append(per(found["per"]) or f"per {found['per']}")
    return " ".join(words)


def _fraction(text: str, place: Place) -> str | None:
    found = re.fullmatch(r"(?:(\d{1,9})[+-])?(\d{1,9})/(\d{1,9})(?:st|nd|rd|ths?)?", text)
    if not found:
        head, _, tail = text.rpartition("-")
        said = tail.isalpha() and _fraction(head, place)
        return f"{said} {unit(tail, one=True) or tail}" if said else None
    top, bottom = int(found[2]), int(found[3])
    whole = f"{numbers.number(found[1])} " if found[1] else ""
    rated = {place.near(i).lower() for i in (-2, -1, 1)} & {"rated", "scored", "score", "stars"}
    if rated or (top <= bottom and bottom in (10, 100) and top > 1):
        return f"{whole}{numerals.cardinal(top)} out of {numerals.cardinal(bottom)}"
    if 0 < top < bottom and (bottom <= 10 or bottom in (16, 32, 64, 100, 1000)):
        after_whole = bool(whole) or place.previous.isdigit()
        return whole + numbers.fraction(top, bottom, after_whole=after_whole)
    if min(top, bottom) <= 12 and max(top, bottom) <= 31 and "=" not in place.near(1):
        return f"{numerals.cardinal(top)} {numerals.cardinal(bottom)}"
    return f"{whole}{numerals.cardinal(top)} over {numerals.cardinal(bottom)}"


def _measure(text: str, place: Place) -> str | None:
    found = _MEASURE.fullmatch(text)
    if not found:
        return None
    low, low_suffix, amount, hyphen, suffix = found.groups()
    if low_suffix and low_suffix != suffix:
        return None
    said = numbers.number(amount)
    if low:
        link = "minus" if place.next == "=" else "to"
        said = f"{numbers.number(low)} {link} {said}"
    if not suffix:
        return said
    if suffix.lower() in ("st", "nd", "rd", "th") and amount.replace(",", "").isdigit():
        nths = [n.replace(",", "") for n in (low, amount) if n]
        if all(n.isdigit() and len(n) < 16 for n in nths):
            return " to ".join(numerals.ordinal(int(n)) for n in nths)
    if suffix == "s" and place.near(-1).lower() in ("the", "two", "all") and amount.isdigit():
        return numbers.plural(said)
    one = bool(hyphen) or (amount == "1" and not low) or _describes(place, 1)
    scale = {"k": "thousand", "M": "million", "x": "times", "×": "times"}.get(suffix)
    if suffix == "K" and amount not in ("4", "8"):
        scale = "thousand"
    name = scale or SCALES.get(suffix) or unit(suffix, one=one)
    return name and f"{said} {name}"


def _other(text: str) -> str | None:
    if re.fullmatch(r"\d{1,3}(?:\.\d{3})*,\d\d?", text):
        return numbers.number(text.replace(".", "").replace(",", "."))
    if re.fullmatch(r"(?:\d{1,3}[hms]){2,3}", text):
        spans = re.findall(r"(\d+)(.)", text)
        names = {"h": "hour", "m": "minute", "s": "second"}
        return " ".join(
            f"{numerals.cardinal(int(n))} {names[u]}{'s' * (int(n) != 1)}" for n, u in spans
        )
    if found := re.fullmatch(r"(\d)['′](\d\d?)", text):
        return f"{numbers.number(found[1])} foot {numbers.number(found[2])}"
    if found := re.fullmatch(rf"({NUMBER})[eE](-?)\+?(\d{{1,3}})", text):
        power = f"{'minus ' * len(found[2])}{numerals.cardinal(int(found[3]))}"
        return f"{numbers.number(found[1])} times ten to the {power}"
    if found := re.fullmatch(r"([vV]?)(\d+(?:\.\d+)+)", text):
        said = " point ".join(map(numbers.number, found[2].split(".")))
        return f"version {said}" if found[1] else said
    for marks, link in ((":", " to "), ("[x×]", " by ")):
        parts = re.split(marks, text)
        if all(re.fullmatch(NUMBER, part) for part in parts):
            return link.join(map(numbers.number, parts))
    return None
