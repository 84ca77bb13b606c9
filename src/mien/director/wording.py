"""Finds the words that call for a gesture, by the rules of `data/selection.toml`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mien.body.library import Library
from mien.errors import InputError
from mien.files import PathLike
from mien.performance import Word
from mien.rules import Rules
from mien.scene.stage import Scene

STRENGTHS = ("weak", "usual", "strong")
_VERSION = 1
_KEYS = ("words", "gestures", "strength", "odds", "amount", "opens", "affirms", "follows")
_WORDLESS = ("object", "list", "beat")
_DENIALS = frozenset({"not", "never", "no", "nor", "hardly"})
_OPENERS = frozenset({"and", "but", "so", "oh", "now", "well", "just", "then"})
_POINTERS = frozenset({"the", "this", "that", "these", "those", "a", "an", "my", "our", "your"})
_MARKS = ",.;:!?…—–"
_ITEM_WORDS = 4


@dataclass(frozen=True)
class Rule:
    gestures: tuple[str, ...]
    strength: int
    odds: float
    amount: float
    opens: bool
    affirms: bool
    follows: bool


@dataclass(frozen=True)
class Call:
    """A rule, and the words on which its strokes would fall. Only a list has several."""

    rule: Rule
    words: tuple[int, ...]
    site: str = ""


class Wording:
    def __init__(self, path: PathLike | None, gestures: Library, scene: Scene) -> None:
        file = _shipped() if path is None else _read(path).over(_shipped())
        file.only(("version", "pace", "rules"))
        if file.number("version", 1, 1e6) > _VERSION:
            raise file.error("version", "is from a newer Mien. Upgrade Mien to read it.")
        pace = file.table("pace").numbers((*STRENGTHS, "memory"), 0.3, 600)
        self.rests, self.memory = [pace[name] for name in STRENGTHS], pace["memory"]
        tables = {name: file.table("rules").table(name) for name in file.table("rules")}
        rules = {name: _rule(table, gestures) for name, table in tables.items()}
        self.beat, self._list = rules["beat"], rules["list"]
        self._phrases: dict[tuple[str, ...], list[tuple[Rule, str]]] = {}
        for thing in scene.objects:
            for words in thing.words:
                self._phrases.setdefault(_split(words), []).append((rules["object"], thing.name))
        # A user's own rules come first.
        own = [name for name in tables if name not in _shipped().table("rules")]
        for name in (*own, *(name for name in tables if name not in (*own, *_WORDLESS))):
            for words in tables[name].texts("words"):
                self._phrases.setdefault(_split(words), []).append((rules[name], ""))
        self._longest = max(map(len, self._phrases), default=0)

    def calls(self, words: Sequence[Word]) -> list[Call]:
        """Return what a sentence calls for."""
        texts = [_folded(word.text) for word in words]
        calls, at = [], 0
        while at < len(words):
            call, length = self._match(words, texts, at)
            calls += [call] if call else []
            at += length
        return [*calls, *(Call(self._list, items) for items in _lists(words, texts))]

    def _match(self, words: Sequence[Word], texts: list[str], at: int) -> tuple[Call | None, int]:
        before = texts[max(at - 2, 0) : at]
        denied = any(text in _DENIALS or text.endswith("n't") for text in before)
        opening = not at or _is_closed(words[at - 1]) or texts[at - 1] in _OPENERS
        for length in range(min(self._longest, len(words) - at), 0, -1):
            found = self._phrases.get(tuple(texts[at : at + length]), ())
            if not found or any(map(_is_closed, words[at : at + length - 1])):
                continue
            for rule, site in found:
                if (rule.opens and not opening) or (rule.affirms and denied and not opening):
                    continue
                # "Stand up" does not name the stand.
                if site and not _POINTERS & set(texts[max(at - 3, 0) : at]):
                    continue
                if texts[at] == "certain" and before[-1:] == ["a"]:
                    continue
                own = range(at, at + length)
                after = range(at + length, min(at + length + 5, len(words))) if rule.follows else ()
                stressed = [n for n in (*after, *reversed(own)) if words[n].accent]
                return Call(rule, (stressed[0] if stressed else own[-1],), site), length
        return None, 1


def _lists(words: Sequence[Word], texts: list[str]) -> Iterator[tuple[int, ...]]:
    """Yield the last word of each item of "A, B and C", or the first accent of its last item."""
    for at, text in enumerate(texts[:-1]):
        if text not in ("and", "or") or not at:
            continue
        ends = [at - 1]
        while len(ends) < 4:
            earlier = range(ends[0] - 1, max(ends[0] - 1 - _ITEM_WORDS, -1), -1)
            comma = next((n for n in earlier if _is_closed(words[n])), None)
            if comma is None or not words[comma].caption.endswith(","):
                break
            ends.insert(0, comma)
        # "Well, you and I" is no list.
        if ends[0] == 0 and len(ends) == 2 and not _is_closed(words[at - 1]):
            continue
        last = range(at + 1, min(at + 1 + _ITEM_WORDS, len(words)))
        if len(ends) > 1 and texts[at + 1] not in ("i", "we", "you", "he", "she", "it", "they"):
            yield (*ends, next((n for n in last if words[n].accent), at + 1))


def _is_closed(word: Word) -> bool:
    return any(mark in word.caption[-2:].removeprefix(word.text[-1:]) for mark in _MARKS)


def _folded(text: str) -> str:
    return text.casefold().replace("’", "'")


def _split(words: str) -> tuple[str, ...]:
    return tuple(_folded(words).split())


def _read(path: PathLike) -> Rules:
    return Rules.read(path, "selection of gestures")


@cache
def _shipped() -> Rules:
    return _read(Path(__file__).with_name("data") / "selection.toml")


def _rule(table: Rules, library: Library) -> Rule:
    table.only(_KEYS)
    names = table.texts("gestures")
    try:
        gestures = tuple(library.named(name).name for name in names)
    except InputError as error:
        raise table.error("gestures", f"cannot be used. {error}") from None
    numbers = {k: table.number(k) for k in ("odds", "amount") if k in table}
    strength = table.text("strength", STRENGTHS) if "strength" in table else "usual"
    flags = (table.flag(key) for key in ("opens", "affirms", "follows"))
    odds, amount = numbers.get("odds", 1), numbers.get("amount", 1)
    return Rule(gestures, STRENGTHS.index(strength), odds, amount, *flags)
