"""Eyebrows and eyelashes."""

from typing import Any

import numpy as np
from scipy import ndimage

from tools.bake.figure import Figure
from tools.bake.paint import colour, srgb
from tools.bake.part import Part
from tools.bake.sources import Sources, picture
from tools.bake.surface import Surface


def fringe_part(
    sources: Sources, figure: Figure, name: str, look: dict[str, Any], head: Surface
) -> Part:
    """Return the "Eyebrows" or the "Eyelashes"."""
    proxy = sources.proxy(name.lower(), look["asset"])
    surface = figure.fit(proxy)
    alpha = picture(proxy.maps["diffuse"])[..., 3] * look["density"]
    if name == "Eyelashes":
        surface = _trimmed(surface, head, look)
    else:
        surface = surface.subdivided()
        alpha += 0.5 * ndimage.gaussian_filter(alpha, 5)
    albedo = np.dstack([np.tile(srgb(colour(look["colour"])), (*alpha.shape, 1)), alpha])
    return Part(name, surface, "fringe", 0.9, albedo)


def _trimmed(lashes: Surface, head: Surface, look: dict[str, Any]) -> Surface:
    """Shorten each strip of lashes towards the lid that it grows from, and root it there."""
    offsets = lashes.positions[:, None] - head.positions[None]
    root = np.linalg.norm(offsets, axis=-1).argmin(axis=1)
    pieces = lashes.pieces()
    length = np.ones(len(root))
    for piece in range(pieces.max() + 1):
        strip = lashes.vertices_of(pieces == piece)
        is_upper = lashes.positions[strip, 1].mean() > lashes.positions[:, 1].mean()
        length[strip] = look["upper" if is_upper else "lower"]
    towards = (head.positions[root] - lashes.positions) * (1 - length)[:, None]
    return lashes.moved(lashes.blurred(towards, 2))
