"""From written words to the words that a reader says: `$4.50` is "four dollars and fifty cents".

Voices and the aligner both go through `spoken`, so each written word keeps its own times however
many words it becomes. The rules are English; in other languages the voice expands numbers itself.
A capital letter on its own stands for the letter's name, so the article is always "a".
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from mien.script.model import Token
from mien.speech.lexicon import Lexicon
from mien.speech.reading import abbreviations, dates, groups, quantities, spelling
from mien.speech.reading.place import Place

__all__ = ["spoken"]

_RULES = (dates.read, quantities.read, abbreviations.read)
_POSSESSIVE = re.compile(r"(.+)'[sS]")
_LONGEST_RULED = 60
"""In characters. No date, amount or abbreviation is longer."""
_PLAIN = str.maketrans({"’": "'", "‘": "'", "´": "'", "−": "-", "‑": "-", "‐": "-", "–": "-"})
_OPENING, _CLOSING = '([{"“‘«¿¡', ')]}"”’».,;:!?…'
_POWERS = str.maketrans({"²": "^2", "³": "^3", "º": "°"})


def spoken(
    tokens: Sequence[Token], lexicon: Lexicon | None = None, language: str = "en"
) -> list[list[str]]:
    """Return the plain words for each token. `language` is a tag such as "en-GB".

    A token's `say` is read in place of its text. Only an empty `say` gives no words, and the last
    groups of a number such as `1 000 000`, which has fewer words than tokens.
    """
    english = re.split("[-_+]", language.lower())[0] == "en"
    whole = list(groups.joined(tokens)) if english else [(token, 1) for token in tokens]
    parts = [(token,) if token.say is None else _substitutes(token) for token, _ in whole]
    said = iter(_spoken([token for part in parts for token in part], lexicon, language))
    found = []
    for part, (_, count) in zip(parts, whole, strict=True):
        words = [word for _ in part for word in next(said)]
        cuts = [math.ceil(len(words) * i / count) for i in range(count + 1)]
        found += [words[start:end] for start, end in pairwise(cuts)]
    return found


def _substitutes(token: Token) -> Sequence[Token]:
    """Return the tokens of a token's `say`, which holds no markup."""
    found = [
        Token(text, after=word.lstrip(_OPENING)[len(text) :])
        for word in (token.say or "").split()
        if (text := word.lstrip(_OPENING).rstrip(_CLOSING))
    ]
    if found:
        after = found[-1].after + token.after
        found[-1] = replace(found[-1], after=after, ends_sentence=token.ends_sentence)
    return found


def _spoken(tokens: Sequence[Token], lexicon: Lexicon | None, language: str) -> list[list[str]]:
    tag = re.split("[-_+]", language.lower())
    english = tag[0] == "en"
    texts = [_normal(token.text) if english else token.text for token in tokens]
    day_first = len(tag) > 1 and tag[1] != "us"
    said: list[list[str]] = []
    while len(said) < len(tokens):
        place = Place(tokens, texts, len(said), day_first)
        said += (lexicon and _respelt(place, lexicon, english)) or [
            (_read(place, lexicon).split() if english else None) or [place.text]
        ]
    return [[part for word in words for part in _bounded(word)] for words in said]


def _bounded(word: str) -> list[str]:
    """Return a word in parts that each take less than a breath to say."""
    most = 12 if re.search(r"[\u2e80-\ud7ff]", word) else 20 if re.search(r"\d", word) else 64
    return [word[at : at + most] for at in range(0, len(word), most)]


def _normal(text: str) -> str:
    if text.isascii():
        return text
    spaced = re.sub("(?<=\\d)(?=[¼-¾⅐-⅞])", "+", text).translate(_POWERS)
    plain = unicodedata.normalize("NFKC", spaced.translate(_PLAIN)).replace("⁄", "/")
    return re.sub(r"\d", lambda digit: str(int(digit[0])), plain)


def _read(place: Place, lexicon: Lexicon | None) -> str:
    text = place.text
    if lexicon and not text.isalpha():
        if (owner := _POSSESSIVE.fullmatch(text)) and (known := lexicon.get([owner[1]])):
            return f"{_plain(known)}'s"
        parts = re.split("[-/]", text)
        if any(lexicon.get([part]) for part in parts):
            return " ".join(_plain(lexicon.get([part]) or part) for part in parts)
    if len(text) <= _LONGEST_RULED:
        for rule in _RULES:
            if words := rule(place):
                return words
    return spelling.read(text, shouted=place.is_shouted)


def _plain(respelling: str) -> str:
    """Return a respelling as words. Capitals between hyphens mark a syllable, as in `shiv-AWN`."""
    words = [
        word.lower() if re.search(r"[^\W\d]{2}-|-[^\W\d]{2}", word) else word
        for word in _normal(respelling).split()
    ]
    return " ".join(spelling.read(word) for word in words)


def _respelt(place: Place, lexicon: Lexicon, english: bool) -> list[list[str]] | None:
    """Return the words of the longest entry that starts here, shared out among its tokens."""
    for count in range(min(lexicon.longest, len(place.tokens) - place.at), 0, -1):
        respelling = lexicon.get([t.text for t in place.tokens[place.at : place.at + count]])
        if not respelling:
            continue
        words = (_plain(respelling) if english else respelling).split() or [respelling]
        while len(words) < count:  # Each token needs a sound of its own, to have its own times.
            at = max(range(len(words)), key=lambda i: len(words[i]))
            words[at : at + 1] = _halves(words[at])
        cuts = [len(words) * i // count for i in range(count + 1)]
        return [words[cuts[i] : cuts[i + 1]] for i in range(count)]
    return None


def _halves(word: str) -> list[str]:
    syllables = [m.start() for m in re.finditer("(?<=[a-z])[^aeiouy][aeiouy]", word)]
    cut = min(syllables, key=lambda at: abs(2 * at - len(word)), default=len(word) // 2)
    return [word[:cut] or word, word[cut:]]
