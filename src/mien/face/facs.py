"""From Action Units to morph weights: the only step of the face that knows the mesh."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from mien.avatar.rig import MORPHS, SIDES
from mien.rules import Rules
from mien.timeline import Array


def _read() -> dict[str, dict[str, float]]:
    rules = Rules.read(Path(__file__).with_name("data") / "facs.toml", "table of Action Units")
    both = [morph.removesuffix("Left") for morph in MORPHS]
    return {
        unit: {
            morph: weight
            for name, weight in rules.table(unit).numbers([*MORPHS, *both]).items()
            for morph in ([name] if name in MORPHS else [name + side for side in SIDES])
        }
        for unit in rules
    }


_MORPHS_OF = _read()

_SIDE_OF = {
    morph: index
    for morph in MORPHS
    for index, side in enumerate(SIDES)
    if morph.endswith(side) and morph.removesuffix(side) not in ("jaw", "mouth")
}

UNITS = tuple(_MORPHS_OF)

# A morph that has no side, or that moves the jaw or mouth to one, takes the mean, as a third side.
_FROM_UNIT, _FROM_SIDE, _TO_MORPH, _WEIGHTS = map(
    np.array,
    zip(
        *(
            (row, _SIDE_OF.get(morph, 2), MORPHS.index(morph), weight)
            for row, unit in enumerate(UNITS)
            for morph, weight in _MORPHS_OF[unit].items()
        ),
        strict=True,
    ),
)


def morph_weights(units: Mapping[str, Array]) -> dict[str, Array]:
    """Return all morphs' curves for each of `UNITS` on the left and the right. Actions add up."""
    sides = np.array([units[unit] for unit in UNITS])
    sides = np.concatenate([sides, (sides[:, :1] + sides[:, 1:]) / 2], axis=1)
    totals = np.zeros((len(MORPHS), sides.shape[2]))
    np.add.at(totals, _TO_MORPH, sides[_FROM_UNIT, _FROM_SIDE] * _WEIGHTS[:, None])
    weights = dict(zip(MORPHS, np.minimum(totals, 1), strict=True))
    # ARKit's mouthClose only undoes the jaw's effect on the lips, so it must never exceed it.
    weights["mouthClose"] = weights["jawOpen"] * units["AU8"][0]
    for side in SIDES:
        for lid in ("eyeWide", "eyeSquint", "eyeLookUp", "eyeLookDown"):
            weights[lid + side] = weights[lid + side] * (1 - weights[f"eyeBlink{side}"])
    return weights
