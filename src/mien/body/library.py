"""The gesture library: hand shapes and gestures, read from TOML."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from mien.body.moves import MOVES
from mien.errors import InputError, suggest
from mien.files import PathLike
from mien.rules import Rules

Vector = tuple[float, ...]

_FOLDER = Path(__file__).with_name("data")
_SHIPPED = ("hands", "everyday", "delsarte")
_VERSION = 1
_DIRECTIONS = {
    "out": (1, 0, 0),
    "in": (-1, 0, 0),
    "up": (0, 1, 0),
    "down": (0, -1, 0),
    "forward": (0, 0, 1),
    "back": (0, 0, -1),
}
ANCHORS = ("shoulder", "chest", "eye", "waist")
_FINGERS = ("thumb", "index", "middle", "ring", "little")
_KEY = ("wrist", "from", "palm", "fingers", "shape", "elbow", "body", "seconds")
_ENTRY = (
    *("description", "also", "hands", "site", "posture", "frees_arms", "repeats"),
    *("prepare", "hold", "retract", "ready", "stroke", "then", "other"),
)


@dataclass(frozen=True)
class Key:
    """A pose of the left arm and the trunk. Vectors are out, up and forward."""

    wrist: Vector | None = None
    """In arm's lengths from the anchor."""
    anchor: str = ""
    """With none, the wrist counts from the shoulder, and the pose scales with a gesture's size."""
    palm: Vector = (-1, 0, 0)
    fingers: Vector | None = None
    shape: Vector | None = None
    """Three angles for each of the five digits, and then their spread."""
    elbow: float = 0.0
    body: Mapping[str, float] = field(default_factory=dict, hash=False)
    seconds: float = 0.25


@dataclass(frozen=True, eq=False)
class Gesture:
    name: str
    description: str
    part: str
    """"arms", "head" or "posture"."""
    hands: str
    """"one", "both", or "" where no arm moves."""
    site: str
    """What a site does to it: "reach", "aim", or "" for nothing."""
    prepare: float
    hold: float
    retract: float
    ready: Key | None
    stroke: Key
    then: tuple[Key, ...]
    repeats: int
    other: Key | None
    """The second hand's stroke, where that is no mirror of the first's."""
    frees_arms: bool
    """Whether it ends a lasting pose of the arms."""

    @property
    def reaches(self) -> bool:
        return self.site == "reach"


def _folded(name: str) -> str:
    return "_".join(re.split(r"[\s_-]+", name.strip().casefold()))


@dataclass(frozen=True)
class Library:
    _gestures: Mapping[str, Gesture]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._gestures)

    def named(self, name: str, place: str = "") -> Gesture:
        if gesture := self._gestures.get(_folded(name)):
            return gesture
        raise InputError(
            f"{place}{': there' if place else 'There'} is no gesture {name[:60]!r}."
            f"{suggest(_folded(name[:60]), self.names)} `mien list gestures` shows them all."
        )

    def listing(self) -> list[dict[str, str]]:
        own = [gesture for name, gesture in self._gestures.items() if name == gesture.name]
        return [{"name": gesture.name, "description": gesture.description} for gesture in own]


def read_gestures(path: PathLike | None = None) -> Library:
    """Return the shipped gestures, with those of a user's file added or put in their place."""
    if path is None:
        return _shipped()
    return _library([*_shipped_rules(), Rules.read(path, "file of gestures")])


@cache
def _shipped() -> Library:
    return _library(_shipped_rules())


def _shipped_rules() -> list[Rules]:
    return [Rules.read(_FOLDER / f"{name}.toml", "file of gestures") for name in _SHIPPED]


def _library(files: list[Rules]) -> Library:
    shapes: dict[str, Vector] = {}
    for file in files:
        file.only(("version", "shapes", "gestures"))
        if "version" in file and file.number("version", 1, 1e6) > _VERSION:
            raise file.error("version", "is from a newer Mien. Upgrade Mien to read it.")
        shapes |= {name: _shape(file.table("shapes").table(name)) for name in file.table("shapes")}
    gestures: dict[str, Gesture] = {}
    others: dict[str, str] = {}
    for table in (file.table("gestures") for file in files):
        for name in table:
            gestures[_folded(name)] = _gesture(table, name, shapes)
            if "also" in table.table(name):
                also = table.table(name).text("also").split()
                others |= dict.fromkeys(map(_folded, also), _folded(name))
    return Library(
        gestures | {a: gestures[name] for a, name in others.items() if a not in gestures}
    )


def _shape(rules: Rules) -> Vector:
    rules.only((*_FINGERS, "spread"))
    curls = [angle for digit in _FINGERS for angle in rules.vector(digit, 3, -45, 100)]
    return (*curls, rules.number("spread", -5, 25) if "spread" in rules else 0.0)


def _gesture(table: Rules, name: str, shapes: Mapping[str, Vector]) -> Gesture:
    rules = table.table(name).only(_ENTRY)
    if "stroke" not in rules:
        raise table.error(name, "needs a stroke, such as stroke = { wrist = [0.2, -0.4, 0.6] }.")

    def seconds(key: str, usual: float) -> float:
        return rules.number(key, 0.05, 30) if key in rules else usual

    stroke = _key(rules.table("stroke"), Key(), shapes)
    then = tuple(_key(key, stroke, shapes) for key in rules.tables("then"))
    ready, other = (
        _key(rules.table(key), stroke, shapes) if key in rules else None
        for key in ("ready", "other")
    )
    arms = stroke.wrist is not None
    if not arms and any(key and key.wrist for key in (ready, other, *then)):
        raise rules.error("stroke", "needs a wrist, since the gesture's other poses have one.")
    repeats = round(rules.number("repeats", 1, 20)) if "repeats" in rules else 1
    return Gesture(
        _folded(name),
        rules.text("description") if "description" in rules else "",
        "arms" if arms else "posture" if rules.flag("posture") else "head",
        (rules.text("hands", ("one", "both")) if "hands" in rules else "one") if arms else "",
        rules.text("site", ("reach", "aim")) if "site" in rules and arms else "",
        seconds("prepare", 0.6 if arms else 0.4),
        seconds("hold", 0.55) + repeats * sum(key.seconds for key in then),
        seconds("retract", 0.8 if arms else 0.6),
        ready,
        stroke,
        then,
        repeats,
        other,
        rules.flag("frees_arms"),
    )


def _key(rules: Rules, like: Key, shapes: Mapping[str, Vector]) -> Key:
    """Return a pose, which is as `like` in all that it leaves out."""
    rules.only(_KEY)
    return replace(
        like,
        wrist=rules.vector("wrist", 3, -1.5, 1.5) if "wrist" in rules else like.wrist,
        anchor=rules.text("from", ANCHORS) if "from" in rules else like.anchor,
        palm=_direction(rules, "palm") if "palm" in rules else like.palm,
        fingers=_direction(rules, "fingers") if "fingers" in rules else like.fingers,
        shape=shapes[rules.text("shape", shapes)] if "shape" in rules else like.shape,
        elbow=rules.number("elbow", -40, 100) if "elbow" in rules else like.elbow,
        body=rules.table("body").numbers(MOVES, -45, 45) if "body" in rules else like.body,
        seconds=rules.number("seconds", 0.1, 10) if "seconds" in rules else Key.seconds,
    )


def _direction(rules: Rules, key: str) -> Vector:
    words = rules.text(key).casefold().split()
    if words and set(words) <= set(_DIRECTIONS):
        total = tuple(map(sum, zip(*(_DIRECTIONS[word] for word in words), strict=True)))
        if any(total):
            return total
    raise rules.error(key, f'must be a direction such as "up forward": {", ".join(_DIRECTIONS)}.')
