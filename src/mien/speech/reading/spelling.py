"""Whatever no rule claims: plain words, acronyms, addresses, and mixtures such as `COVID-19`."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from mien.script import numerals
from mien.speech.reading import numbers, tables
from mien.speech.reading.numbers import NUMBER
from mien.speech.reading.units import CURRENCIES

_SYMBOLS = {name: currency.many for name, currency in CURRENCIES.items() if len(name) == 1} | {
    "&": "and",
    "+": "plus",
    "=": "equals",
    "%": "percent",
    "‰": "per mille",
    "@": "at",
    "×": "times",
    "÷": "divided by",
    "±": "plus or minus",
    "≈": "about",
    "≠": "is not",
    "≤": "at most",
    "≥": "at least",
    "<": "less than",
    ">": "greater than",
    "°": "degrees",
    "§": "section",
    "#": "sharp",
    "^": "to the power of",
}
_IN_ADDRESSES = _SYMBOLS | {".": "dot", "/": "slash", "-": "dash", "_": "underscore", "#": "hash"}
_ADDRESS = re.compile(r"://|^www\.|\w@\w|[^\W\d]\w\.[a-z]{2,4}(?:/|$)|^\.NET", re.IGNORECASE)
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e])"
_PARTS = re.compile(
    rf"(?<![\w.])\.\d+|(?=\d)(?:{NUMBER})(?:st|nd|rd|th)?|{_LETTER}+(?:'{_LETTER}+)*|."
)
_HUMPS = re.compile(r"(?<=[a-z]{3})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_SPELT_THOUGH_WORDS = tables.words(
    "US IT AI ID UN EU LA ER OS IP UI AD ETA CIA IOU ICU ROI ISO ADA IRA DOE LED SAT EST AC"
    " ATM PA VA MA BA AB ED API CEO USA UAE DIY FAQ SOS ASAP OT IO OD AP AA AAA EDU IV AR ET"
    " PE"
)
_ALSO_SHOUTED = frozenset(("US", "IT", "LED", "SAT", "AD"))
_LETTER_NAMES = tables.table("""
    A EY; B B IY; C S IY; D D IY; E IY; F EH F; G JH IY; H EY CH; I AY; J JH EY; K K EY; L EH L
    M EH M; N EH N; O OW; P P IY; Q K Y UW; R AA R; S EH S; T T IY; U Y UW; V V IY
    W D AH B AH L Y UW; X EH K S; Y W AY; Z Z IY
""")
"""In the dictionary's ARPAbet."""
_LONGEST_WORD = 45


def read(text: str, *, shouted: bool = False) -> str:
    """Return the words for any text without spaces. `shouted`: capitals do not mark acronyms."""
    if text.isalpha():
        return _word(text, shouted)
    if _ADDRESS.search(text):
        bare = re.sub(r"^https?://|[?].*", "", text, flags=re.IGNORECASE)
        parts = _PARTS.findall(bare)
        return " ".join(_IN_ADDRESSES.get(p) or _part(p, shouted, address=True) for p in parts)
    if re.fullmatch("[A-Z]{1,2}&[A-Z]{1,2}", text):
        return " ".join(text).replace("&", "and")
    if text == "*":
        return "times"
    if re.fullmatch(r"(?:[A-Za-z]\.)+[A-Za-z](?:\.?'s)?", text):
        letters, mark, ending = text.replace(".", "").partition("'")
        return " ".join(letters.upper()) + mark + ending
    text = re.sub(r"(?<=\d)\*(?=\d)", "×", text)
    words = [_SYMBOLS.get(part) or _part(part, shouted) for part in _PARTS.findall(text)]
    return " ".join(words).replace("to the power of two", "squared").strip()


def _part(part: str, shouted: bool, *, address: bool = False) -> str:
    if part[0].isdecimal() or part[1:2].isdecimal():
        bare = part.rstrip("stndrh")
        if bare != part and bare.isdecimal() and len(bare) < 16:
            return numerals.ordinal(int(bare))
        return (
            numerals.year(int(bare)) if re.fullmatch(r"[1-9]\d{3}", bare) else numbers.number(bare)
        )
    if not re.match(_LETTER, part):
        return ""
    if address and part.lower() in ("io", "ai", "uk", "us", "de", "edu", "ca", "eu", "au"):
        return " ".join(part.upper())
    stem, mark, ending = part.partition("'")
    if address and not re.search("[aeiouy]", part, re.IGNORECASE):
        stem = stem.upper()
    if mark and ending.lower() != "s":
        return part.capitalize() if part.isupper() else part
    return _word(stem, shouted or ending == "S") + mark + ending.lower()


def _word(word: str, shouted: bool) -> str:
    if len(word) > _LONGEST_WORD:
        return " ".join(word[at : at + 20].lower() for at in range(0, len(word), 20))
    if len(word) == 1:
        return word if word == "a" or not word.isascii() else word.upper()
    if word.islower() or word.istitle():
        return word
    if word.isupper():
        return " ".join(word) if _is_spelt(word, shouted) else word.lower()
    if word[:-1].isupper() and word[-1] == "s":
        return " ".join(word[:-1]) + "'s" if _is_spelt(word[:-1], False) else word.lower()
    humps = _HUMPS.split(word)
    return " ".join(_word(hump, shouted) for hump in humps) if len(humps) > 1 else word


@lru_cache(maxsize=4096)
def _is_spelt(capitals: str, shouted: bool) -> bool:
    """Say whether a word in capitals is said letter by letter, as FBI is and NASA is not."""
    if not capitals.isascii():
        return False
    if capitals in _SPELT_THOUGH_WORDS:
        return not (shouted and capitals in _ALSO_SHOUTED)
    if (sounds := _dictionary().get(capitals.lower())) and re.search("[AEIOUY]|MM|SH", capitals):
        return sounds == " ".join(_LETTER_NAMES[letter] for letter in capitals)
    sayable = re.fullmatch(r"(?:[^AEIOU]|S?[BCDFGPT][LRH]|S[CKMNPTW])?[AEIOUY].*", capitals)
    return len(capitals) <= 3 or not sayable or (len(capitals) == 4 and capitals[0] in "AEIOU")


@cache
def _dictionary() -> dict[str, str]:
    """Return the sounds of the short words in PocketSphinx's English dictionary."""
    spec = find_spec("pocketsphinx")
    assert spec and spec.origin
    file = Path(spec.origin).parent / "model" / "en-us" / "cmudict-en-us.dict"
    return dict(re.findall(r"^([a-z]{2,6}) (.*)$", file.read_text("utf-8"), re.MULTILINE))
