"""The maps of the skin's effects, which `python -m tools.skin` draws, and where each one lies."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent


class Area(NamedTuple):
    """A rectangle of face space."""

    left: float
    bottom: float
    right: float
    top: float


CANVAS = Area(-112, -192, 112, 88)
"""All that an effect can cover."""

_FOREHEAD = Area(-76, -12, 76, 76)
RELIEFS = {
    "surprise": _FOREHEAD,
    "sadness": _FOREHEAD,
    "anger": _FOREHEAD,
    "nose": Area(-40, -44, 40, 16),
    "chin": Area(-48, -116, 48, -60),
    "crows_feet": Area(8, -40, 92, 24),
    "fold": Area(8, -104, 64, -20),
    "temple_veins": Area(-104, -8, 104, 80),
    "neck_veins": Area(-104, -188, 104, -96),
    "age": Area(-100, -184, 100, 76),
}
"""Normal maps with green up. One that lies on the actor's left is mirrored for the right."""

TEARS = Area(-76, -112, 76, 4)
SWEAT = Area(-104, -64, 104, 80)
SWEAT_KEYS = (0.0, 0.3, 0.7, 1.0)
"""The progress at which each keyframe stands. They are stacked in one picture, first on top."""
