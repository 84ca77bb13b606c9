"""From BML's behaviours to orders for the body, and to Action Units for the face."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mien.body.library import Library
from mien.director.orders import Order
from mien.director.still import TURNS
from mien.errors import InputError, suggest
from mien.face.actions import ACTIONS, actions_named
from mien.face.dictionary import Dictionary
from mien.face.direct import Unit
from mien.face.facs import UNITS
from mien.names import ALSO
from mien.rules import Rules
from mien.script.bml_behaviours import spelling
from mien.script.bml_model import Behaviour, Part

FACES = ("faceLexeme", "faceFacs", "face", "faceShift")

_RULES = Rules.read(Path(__file__).with_name("data") / "bml.toml", "table of BML's lexemes")
_FACE = {name: _RULES.table("face").table(name).numbers(UNITS) for name in _RULES.table("face")}
_HEAD, _POSE = (
    {spelling(name): table.text(name) for name in table}
    for table in map(_RULES.table, ("head", "pose"))
)
_SIDES = {"left": (0,), "right": (1,), "": (0, 1)}
_LOOKS = ("gaze", "gazeShift", "headDirectionShift")
_AIMED = {"pointing": "point", "locomotion": "walk"}


class Shown(NamedTuple):
    """What a face behaviour shows."""

    units: dict[Unit, float]
    turns: dict[str, float]
    """The degrees of the body's moves, for the Action Units of head and eyes."""


def orders_of(behaviour: Behaviour, library: Library) -> list[Order]:
    """Return what the body is to do, without its times."""
    kind, lasting = behaviour.kind, behaviour.kind.endswith("Shift")
    order = Order(
        _AIMED.get(kind, "gesture"),
        site=behaviour.target,
        hand=behaviour.hand,
        amount=behaviour.amount,
        repeats=behaviour.repeats,
        lasting=lasting,
        place=behaviour.place,
    )
    if kind in _AIMED:
        return [order]
    if kind in _LOOKS:
        return [replace(order, kind="look", influence=behaviour.influence, offset=behaviour.offset)]
    if kind in ("gesture", "head"):
        name = (_HEAD if kind == "head" else {}).get(spelling(behaviour.lexeme), behaviour.lexeme)
        return [replace(order, name=library.named(name, behaviour.place).name)]
    if kind not in ("posture", "postureShift"):
        return []
    poses = [
        (library.named(name, behaviour.place), part.side or "both")
        for part in behaviour.parts
        if (name := _POSE.get(spelling(part.lexeme), part.lexeme))
    ]
    # A stance lets the arms go, so it comes before them.
    poses.sort(key=lambda pose: pose[0].part != "posture")
    return [replace(order, name=pose.name, hand=hand if pose.hands else "") for pose, hand in poses]


def impossible_poses(behaviour: Behaviour) -> list[str]:
    return [part.lexeme for part in behaviour.parts if _POSE.get(spelling(part.lexeme)) == ""]


def face_of(behaviour: Behaviour, dictionary: Dictionary) -> Shown:
    shown = Shown(defaultdict(float), defaultdict(float))
    for part in behaviour.parts:
        number = int(part.lexeme[2:]) if re.fullmatch(r"AU[0-9]{1,3}", part.lexeme) else None
        if number in TURNS and behaviour.kind == "faceShift":
            raise InputError(
                f"{behaviour.place}: {behaviour.label} cannot hold Action Unit {number}, which "
                "turns the head or the eyes. Use <headDirectionShift> or <gazeShift>."
            )
        if number is not None and number in TURNS:
            move, degrees = TURNS[number]
            shown.turns[move] += degrees * part.amount
        else:
            for unit, amount in _units(part, dictionary, behaviour.place).items():
                shown.units[unit] += amount * part.amount
    return shown


def _units(part: Part, dictionary: Dictionary, place: str) -> Mapping[Unit, float]:
    if part.lexeme in UNITS:
        return {(part.lexeme, side): 1.0 for side in _SIDES[part.side]}
    if part.lexeme.startswith("AU"):
        known = sorted({*TURNS, *(int(unit[2:]) for unit in UNITS)})
        raise InputError(
            f"{place}: there is no Action Unit {part.lexeme[2:40] or 0}. "
            f"Use one of: {', '.join(map(str, known))}."
        )
    name = spelling(part.lexeme)
    side = next(each for each in _SIDES if each in name)
    for lexeme, units in _FACE.items():
        if spelling(lexeme).rstrip("s") == name.replace(side, "").rstrip("s"):
            return {(unit, at): amount for unit, amount in units.items() for at in _SIDES[side]}
    if name == "neutral":
        return {}
    if expression := dictionary.expressions.get(ALSO.get(name, name)):
        shown: dict[Unit, float] = defaultdict(float)
        for action in (each.action for each in expression.definition.parts):
            for key in actions_named(action.component, action.name):
                for unit, amount in ACTIONS[key].units.items():
                    for at in ACTIONS[key].sides:
                        shown[unit, at] += amount * action.intensity
        return shown
    lexemes = [each.upper() for each in (*_FACE, *dictionary.expression_names)]
    raise InputError(
        f"{place}: there is no face lexeme {part.lexeme[:60]!r}."
        f"{suggest(part.lexeme[:60], lexemes)} Use one of: {', '.join(lexemes)}."
    )
