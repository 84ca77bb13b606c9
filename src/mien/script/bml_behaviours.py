"""The behaviours of BML 1.0: each one's sync points, and the reading of its other attributes."""

import math
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from mien.errors import InputError, suggest
from mien.script.bml_model import FACIAL, HELD, SPAN, STROKED, Behaviour, Part
from mien.script.bml_speech import local_name
from mien.script.moves import is_audience
from mien.xmltree import Element

_MODES = {"LEFT_HAND": "left", "RIGHT_HAND": "right", "BOTH_HANDS": "both"}
_INFLUENCES = ("EYES", "HEAD", "NECK", "SHOULDER", "WAIST", "WHOLE")
_DIRECTIONS = ("LEFT", "UPLEFT", "UP", "UPRIGHT", "RIGHT", "DOWNRIGHT", "DOWN", "DOWNLEFT")
"""An eighth of a turn apart."""
_STANCES = ("STANDING", "SITTING", "CROUCHING", "LYING")
_USUAL_FACE = 0.5
_MOST_REPEATS = 100


class UnableError(InputError):
    """Sound BML that the actor cannot perform."""


def spelling(name: str) -> str:
    """Return what stays the same in any letter case, and however a name's parts are joined."""
    return re.sub(r"[-_\s]", "", name).lower()


def written(element: Element, attribute: str) -> str:
    wanted = spelling(attribute)
    return next((v.strip() for key, v in element.attributes.items() if spelling(key) == wanted), "")


def choice(element: Element, attribute: str, known: Collection[str], default: str = "") -> str:
    value = written(element, attribute)
    for name in known:
        if spelling(name) == spelling(value):
            return name
    if value:
        raise element.error(
            f'has {attribute}="{value[:40]}", which is not known.{suggest(value[:40], known)} '
            f"Use one of: {', '.join(known)}."
        )
    return default


def _needed(element: Element, attribute: str, example: str) -> str:
    if value := written(element, attribute):
        return value
    raise element.error(f'has no {attribute}. Add one, as in {attribute}="{example}".')


def _amount(element: Element, default: float) -> float:
    return element.number("amount", 0, 1) if element.attributes.get("amount") else default


def _hand(element: Element) -> str:
    short = written(element, "mode").lower()
    return short if short in _MODES.values() else _MODES.get(choice(element, "mode", _MODES), "")


def _gesture(element: Element, base: Behaviour) -> Behaviour:
    lexeme = _needed(element, "lexeme", "NOD" if base.kind == "head" else "BEAT")
    repeats = None
    if element.attributes.get("repetition"):
        repeats = max(round(element.number("repetition", 0, _MOST_REPEATS)), 1)
    return replace(
        base,
        lexeme=lexeme,
        target=written(element, "target"),
        hand=_hand(element),
        amount=_amount(element, 1),
        repeats=repeats,
    )


def _aimed(element: Element, base: Behaviour) -> Behaviour:
    return replace(base, target=_needed(element, "target", "lamp"), hand=_hand(element))


def _gaze(element: Element, base: Behaviour) -> Behaviour:
    target = _needed(element, "target", "audience")
    angle = element.number("offsetangle", -180, 180) if element.attributes.get("offsetangle") else 0
    turn = _DIRECTIONS.index(choice(element, "offsetDirection", _DIRECTIONS, "RIGHT")) * math.pi / 4
    return replace(
        base,
        target="" if is_audience(target) else target,
        influence=choice(element, "influence", _INFLUENCES, "HEAD").lower().replace("neck", "head"),
        offset=(round(angle * math.cos(turn), 6), round(angle * math.sin(turn), 6)),
    )


def _face_part(element: Element, scale: float = 1.0) -> Part:
    amount = scale * _amount(element, _USUAL_FACE)
    if not local_name(element).endswith("facs"):
        return Part(_needed(element, "lexeme", "RAISE_BROWS"), amount)
    side = choice(element, "side", ("LEFT", "RIGHT", "BOTH"), "BOTH").lower()
    unit = _needed(element, "au", "12").upper().removeprefix("AU").lstrip("0 ")
    return Part(f"AU{unit}", amount, "" if side == "both" else side)


def _face(element: Element, base: Behaviour) -> Behaviour:
    if base.kind in ("faceLexeme", "faceFacs"):
        return replace(base, parts=(_face_part(element),))
    parts = _children(element, "lexeme", "facs", "faceLexeme", "faceFacs")
    if not parts and written(element, "lexeme"):
        return replace(base, parts=(_face_part(element),))
    if not parts and base.kind == "face":
        raise element.error('is empty. Put <lexeme lexeme="RAISE_BROWS"/> in it.')
    return replace(base, parts=tuple(_face_part(part, _amount(element, 1)) for part in parts))


def _posture(element: Element, base: Behaviour) -> Behaviour:
    parts = []
    for child in _children(element, "stance", "pose"):
        if local_name(child) == "pose":
            side = re.match("left|right|", written(child, "part").lower())
            assert side
            parts.append(Part(_needed(child, "lexeme", "ARMS_CROSSED"), side=side[0]))
        elif (stance := choice(child, "type", _STANCES, "STANDING")) != "STANDING":
            raise UnableError(f"has the stance {stance}, and the actor only stands.")
    return replace(base, parts=tuple(parts) or (Part("STANDING"),))


def _children(element: Element, *known: str) -> list[Element]:
    children = [child for child in element if local_name(child) != "description"]
    for child in children:
        if local_name(child) not in map(str.lower, known):
            hint = suggest(local_name(child), known)
            raise UnableError(f"holds <{child.name[:60]}>, which is not in BML 1.0.{hint}")
    return children


class Kind(NamedTuple):
    name: str
    syncs: tuple[str, ...]
    attributes: tuple[str, ...] = ()
    read: Callable[[Element, Behaviour], Behaviour] = lambda _, base: base


_GAZING = ("target", "influence", "offsetAngle", "offsetDirection")
_FACING = ("amount", "overshoot")

KINDS = {
    kind.name.lower(): kind
    for kind in (
        Kind("speech", SPAN),
        Kind("wait", SPAN, ("duration",)),
        Kind("gesture", STROKED, ("lexeme", "mode", "amount", "repetition", "target"), _gesture),
        Kind("head", STROKED, ("lexeme", "amount", "repetition"), _gesture),
        Kind("pointing", STROKED, ("target", "mode"), _aimed),
        Kind("locomotion", SPAN, ("target", "manner"), _aimed),
        Kind("gaze", HELD, _GAZING, _gaze),
        Kind("gazeShift", SPAN, _GAZING, _gaze),
        Kind("headDirectionShift", SPAN, _GAZING, _gaze),
        Kind("faceLexeme", FACIAL, ("lexeme", *_FACING), _face),
        Kind("faceFacs", FACIAL, ("au", "side", *_FACING), _face),
        Kind("face", FACIAL, ("lexeme", *_FACING), _face),
        Kind("faceShift", SPAN, ("lexeme", *_FACING), _face),
        Kind("posture", HELD, (), _posture),
        Kind("postureShift", SPAN, (), _posture),
    )
}
