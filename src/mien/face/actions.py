"""What the components of the face can do, and the many ways in which people name it."""

import re
from dataclasses import dataclass
from pathlib import Path

from mien.errors import InputError, suggest
from mien.face.facs import UNITS
from mien.rules import Rules

Key = tuple[str, str]
"""A component and one of its actions, such as ("left_eyebrow", "raise")."""

_SIDES = ("left", "right")


@dataclass(frozen=True, slots=True)
class Muscles:
    region: str
    """The "upper" face, or the "lower", which speech needs."""
    sides: tuple[int, ...]
    """0 is the left and 1 the right."""
    units: dict[str, float]


def _read() -> tuple[dict[Key, Muscles], dict[Key, frozenset[Key]]]:
    rules = Rules.read(Path(__file__).with_name("data") / "actions.toml", "table of actions")
    muscles: dict[Key, Muscles] = {}
    pairs: set[tuple[Key, Key]] = set()
    for index, side in enumerate(_SIDES):

        def sided(component: str, action: str, side: str = side) -> Key:
            return component.replace("side", side), action.replace("side", side)

        for region in ("upper", "lower"):
            for component in rules.table(region):
                actions = rules.table(region).table(component)
                for action in actions:
                    sides = (index,) if "side" in component + action else (0, 1)
                    units = actions.table(action).numbers(UNITS)
                    muscles[sided(component, action)] = Muscles(region, sides, units)
        for component in rules.table("conflicts"):
            conflicts = rules.table("conflicts").table(component)
            for action in conflicts:
                for other in conflicts.text(action).split():
                    pair = sided(component, action), sided(component, other)
                    pairs |= {pair, pair[::-1]}
    return muscles, {key: frozenset(b for a, b in pairs if a == key) for key in muscles}


ACTIONS, CONFLICTS = _read()

_SPELLINGS = (
    (r"eye ?brown?|\bbrow", "eyebrow"),
    (r"eye lid|\blid", "eyelid"),
    (r"\blow\b", "lower"),
    (r"comer", "corner"),
    (r"\b(eyebrow|eyelid|cheek|lip|corner)s\b", r"\1"),
    (r"\b(raise|close|lower|frown|open|wrinkle)e?d\b", r"\1"),
    (r"(lower eyelid.*)\b(close|tighten)\b", r"\1raise"),
    (r"(upper eyelid.*)\braise\b", r"\1open"),
    (r"\b(mouth|lip|both)\b", ""),
)


def _words(component: str, action: str) -> frozenset[str]:
    text = re.sub(r"[\W_]+", " ", f"{component} {action}".lower())
    for pattern, word in _SPELLINGS:
        text = re.sub(pattern, word, text)
    return frozenset(text.split())


def _names() -> dict[frozenset[str], list[Key]]:
    names: dict[frozenset[str], list[Key]] = {}
    for key in ACTIONS:
        for words in {_words(*key), _words(*key) - set(_SIDES)}:
            names.setdefault(words, []).append(key)
    return names


_NAMES = _names()


def actions_named(component: str, action: str) -> list[Key]:
    """Return what a user means, such as both sides for "eyebrows" and "raised"."""
    if (component, action) in ACTIONS:
        return [(component, action)]
    words = _words(component, action)
    if words in _NAMES:
        return _NAMES[words]
    own = [key for key in ACTIONS if _words(key[0], "") - set(_SIDES) == _bare(component)]
    if known := list(dict.fromkeys(_unsided(key[1]) for key in own)):
        raise InputError(
            f"{component} has no action {action!r}.{suggest(action, known)} "
            f"Use one of: {', '.join(known)}."
        )
    known = list(dict.fromkeys(_unsided(key[0]) for key in ACTIONS))
    raise InputError(
        f"the face has no component {component!r}.{suggest(component, known)} "
        f"Use one of: {', '.join(known)}, with left_ or right_ before it for one side."
    )


def _bare(component: str) -> frozenset[str]:
    return _words(component, "") - {*_SIDES, "corner"}


def _unsided(name: str) -> str:
    return re.sub("left_|right_", "", name)
