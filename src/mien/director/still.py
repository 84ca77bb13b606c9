"""Poses the actor for a still picture."""

from collections.abc import Mapping

from mien.director.conduct import conduct_of
from mien.director.stage import Stage
from mien.errors import InputError
from mien.face.channel import EYE_RANGE, PUPIL
from mien.face.facs import UNITS
from mien.names import emotion_named
from mien.timeline import Envelope

_HELD = Envelope(-1.0, 0.0, 1.0, 2.0)

# The Action Units that turn the head and the eyes, as the body's moves in degrees.
TURNS = {
    51: ("turn", 40.0),
    52: ("turn", -40.0),
    53: ("nod", -22.0),
    54: ("nod", 22.0),
    55: ("tilt", -18.0),
    56: ("tilt", 18.0),
    61: ("gaze_left", EYE_RANGE),
    62: ("gaze_left", -EYE_RANGE),
    63: ("gaze_up", EYE_RANGE),
    64: ("gaze_up", -EYE_RANGE),
}


def hold_expression(stage: Stage, name: str, amount: float) -> None:
    """Hold one of the dictionary's full-face expressions on the first frame."""
    name = emotion_named(name, stage.dictionary.expression_names, "expression")
    if expression := stage.dictionary.expressions.get(name):
        actions = (part.action for part in expression.definition.parts)
        stage.face.wear({(a.component, a.name): amount * a.intensity for a in actions}, -2, 1)
    stage.face.pulse({PUPIL: conduct_of({name: amount}).pupil}, _HELD)
    stage.skin.settle({name: amount})


def hold_units(stage: Stage, units: Mapping[int, float]) -> None:
    """Hold Action Units, by number, on the first frame."""
    for number, amount in units.items():
        if number in TURNS:
            move, degrees = TURNS[number]
            stage.body.move({move: degrees * amount}, _HELD)
        elif f"AU{number}" in UNITS:
            stage.face.pulse({f"AU{number}": amount}, _HELD)
        else:
            known = sorted({*TURNS, *(int(unit[2:]) for unit in UNITS)})
            raise InputError(
                f"There is no Action Unit {number}. Use one of: {', '.join(map(str, known))}."
            )
