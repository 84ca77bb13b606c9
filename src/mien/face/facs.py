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


def morph_weights(units: Mapping[str, Array]) -> dict[str, Array]:
    """Return all morphs' curves for each of `UNITS` on the left and the right. Actions add up."""
    totals = np.zeros((len(MORPHS), units["AU8"].shape[1]))
    weights = dict(zip(MORPHS, totals, strict=True))
    for unit, sides in units.items():
        if sides.any():
            for morph, weight in _MORPHS_OF[unit].items():
                # A morph that has no side, or that moves the jaw or mouth to one, takes the mean.
                own = _SIDE_OF.get(morph)
                weights[morph] += weight * (sides.sum(axis=0) / 2 if own is None else sides[own])
    np.minimum(totals, 1, out=totals)
    # ARKit's mouthClose only undoes the jaw's effect on the lips, so it must never exceed it.
    weights["mouthClose"] = weights["jawOpen"] * units["AU8"][0]
    for side in SIDES:
        for lid in ("eyeWide", "eyeSquint", "eyeLookUp", "eyeLookDown"):
            weights[lid + side] = weights[lid + side] * (1 - weights[f"eyeBlink{side}"])
    return weights
