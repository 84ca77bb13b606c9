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

UNITS = tuple(_MORPHS_OF)


def morph_weights(units: Mapping[str, Array]) -> dict[str, Array]:
    """Return all 52 morphs' curves for a curve of each of `UNITS`. Actions that overlap add up."""
    weights = {morph: np.zeros_like(units["AU8"]) for morph in MORPHS}
    for unit, curve in units.items():
        if curve.any():
            for morph, weight in _MORPHS_OF[unit].items():
                weights[morph] = np.minimum(weights[morph] + weight * curve, 1)
    # ARKit's mouthClose only undoes the jaw's effect on the lips, so it must never exceed it.
    weights["mouthClose"] = weights["jawOpen"] * units["AU8"]
    for side in SIDES:
        for lid in ("eyeWide", "eyeSquint", "eyeLookUp", "eyeLookDown"):
            weights[lid + side] = weights[lid + side] * (1 - weights[f"eyeBlink{side}"])
    return weights
