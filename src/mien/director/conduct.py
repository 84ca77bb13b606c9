"""How the emotions change the actor's ways, from `data/conduct.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path

from mien.rules import Rules


@dataclass(frozen=True, slots=True)
class Conduct:
    movement: float
    tempo: float
    gestures: float
    size: float
    pace: float
    onset: float
    offset: float
    blinks: float
    breath: float
    aversion: float
    gaze: float
    pupil: float
    dilation: float
    nod: float
    tilt: float
    lean: float
    slump: float
    hunch: float


def _read() -> dict[str, dict[str, float]]:
    rules = Rules.read(Path(__file__).with_name("data") / "conduct.toml", "table of conduct")
    names = [field.name for field in fields(Conduct)]
    return {emotion: rules.table(emotion).numbers(names, -90, 90) for emotion in rules}


_TABLE = _read()


def conduct_of(emotions: Mapping[str, float]) -> Conduct:
    felt = {name: amount for name, amount in emotions.items() if amount > 0 and name in _TABLE}
    total = max(sum(felt.values()), 1)
    values = dict(_TABLE["neutral"])
    for emotion, amount in felt.items():
        for name, value in _TABLE[emotion].items():
            values[name] += amount / total * (value - _TABLE["neutral"][name])
    return Conduct(**values)
