"""Masks: parts of the skin that a curve tints. They may overlap, and are kept as XML."""

import re
from dataclasses import dataclass

import numpy as np

from mien import limits
from mien.avatar import maps
from mien.avatar.rotation import Array
from mien.errors import suggest
from mien.files import PathLike, read_text
from mien.xmltree import Element, parse_xml

MOST_MASKS = 8
_MOST_SPOTS = 64
_VERSION = 1
_CURVES = (
    *(f"blush.{part}" for part in ("cheeks", "face", "neck")),
    *(f"skin.{effect}" for effect in ("blush", "pallor", "veins", "sweat", "tears")),
    "tears.eyes",
)


@dataclass(frozen=True)
class Spot:
    """An ellipse in face space."""

    x: float
    y: float
    width: float
    height: float
    both: bool
    weight: float


@dataclass(frozen=True)
class Mask:
    curve: str
    colour: tuple[float, ...]
    """Red, green and blue as written, from 0 to 1."""
    drain: float
    """The share of the skin's own colour that is lost."""
    fadeoff: float
    """How far outside its spots the tint reaches."""
    spots: tuple[Spot, ...]

    def weights(self, places: Array) -> Array:
        """Return how much of the tint each of (point, 2) places takes."""
        weights = np.zeros(len(places))
        x, y = places.T
        for spot in self.spots:
            off = np.array([np.abs(x) - abs(spot.x) if spot.both else x - spot.x, y - spot.y])
            radii = np.hypot(2 * off[0] / spot.width, 2 * off[1] / spot.height)
            outside = np.hypot(*off) * (1 - 1 / np.maximum(radii, 1))
            near = 1 - np.minimum(outside / max(self.fadeoff, 1e-6), 1)
            weights = np.maximum(weights, spot.weight * near * near * (3 - 2 * near))
        return weights


def read_masks(path: PathLike) -> str:
    """Return the text of a user's masks, once it is known to be sound."""
    text = read_text(path, "file of masks", limits.SCRIPT_BYTES)
    _parse(text, str(path))
    return text


def masks_of(text: str) -> tuple[Mask, ...]:
    """Return the masks that a take holds as text, or those that ship if it holds none."""
    return _parse(text or (maps.FOLDER / "masks.xml").read_text("utf-8"), "The take's masks")


def _parse(text: str, source: str) -> tuple[Mask, ...]:
    root = parse_xml(text, source)
    _expect(root, "masks", "version")
    if "version" in root.attributes and root.number("version", 1) > _VERSION:
        raise root.error("is from a newer Mien. Upgrade Mien to read it.")
    masks = list(root)
    if len(masks) > MOST_MASKS:
        raise masks[MOST_MASKS].error(f"is one too many. Keep to {MOST_MASKS} masks.")
    return tuple(map(_mask, masks))


def _mask(element: Element) -> Mask:
    _expect(element, "mask", "name", "curve", "colour", "color", "drain", "fadeoff")
    given = element.attributes
    curve = given.get("curve", "skin.blush").strip().lower()
    if curve not in _CURVES:
        raise element.error(
            f"has no curve {curve[:40]!r}.{suggest(curve[:40], _CURVES)} "
            f"Use one of: {', '.join(_CURVES)}."
        )
    colour = given.get("colour", given.get("color", "")).strip()
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", colour):
        raise element.error(f'needs a colour such as colour="#ffa3b0", not {colour[:40]!r}.')
    spots = list(element)
    if not 1 <= len(spots) <= _MOST_SPOTS:
        raise element.error(f"must hold from 1 to {_MOST_SPOTS} <spot> elements.")
    return Mask(
        curve,
        tuple(byte / 255 for byte in bytes.fromhex(colour[-6:])),
        element.number("drain", 0, 1) if "drain" in given else 0.0,
        element.number("fadeoff", 0, 500) if "fadeoff" in given else 15.0,
        tuple(map(_spot, spots)),
    )


def _spot(element: Element) -> Spot:
    _expect(element, "spot", "x", "y", "width", "height", "both", "weight")
    both = element.attributes.get("both", "no").strip().lower()
    if both not in ("yes", "no", "true", "false"):
        raise element.error(f'needs both to be "yes" or "no", not {both[:40]!r}.')
    return Spot(
        element.number("x", -500, 500),
        element.number("y", -500, 500),
        element.number("width", 0.1, 1000),
        element.number("height", 0.1, 1000),
        both in ("yes", "true"),
        element.number("weight", 0, 1) if "weight" in element.attributes else 1.0,
    )


def _expect(element: Element, name: str, *attributes: str) -> None:
    if element.name != name:
        raise element.error(f"does not belong here. Write <{name}>.")
    for given in element.attributes:
        if given not in attributes and not given.startswith("xmlns"):
            raise element.error(
                f"has no attribute {given[:40]!r}.{suggest(given[:40], attributes)} "
                f"Use: {', '.join(attributes)}."
            )
