"""Eyebrows and eyelashes."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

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
        surface = _raised(surface.subdivided(), head, look["lift"])
        alpha += 0.3 * ndimage.gaussian_filter(alpha, 5)
    albedo = np.dstack([np.tile(srgb(colour(look["colour"])), (*alpha.shape, 1)), alpha])
    return Part(name, surface, "fringe", 0.9, albedo)


def _raised(brows: Surface, head: Surface, lift: list[float]) -> Surface:
    """Lift the brows' inner and outer ends, and lay them on the skin, whose morphs they take."""
    x = np.abs(brows.positions[:, 0])
    points = brows.positions + np.interp(x, (x.min(), x.max()), lift)[:, None] * (0, 1, 0)
    distances, near = KDTree(head.positions).query(points, 6)
    shares = 1 / (distances + 1e-3) ** 2
    shares /= shares.sum(axis=1, keepdims=True)
    normals = head.normals()[near]
    heights = ((points[:, None] - head.positions[near]) * normals).sum(axis=-1)
    points += np.einsum("vn,vnx->vx", shares * (0.0009 - heights), normals)
    return replace(
        brows, positions=points, morphs=np.einsum("vn,vnmx->vmx", shares, head.morphs[near])
    )


def _trimmed(lashes: Surface, head: Surface, look: dict[str, Any]) -> Surface:
    """Shorten each strip of lashes towards the lid that it grows from, and root it there."""
    distance, root = KDTree(head.positions).query(lashes.positions)
    pieces = lashes.pieces()
    length = np.ones(len(root))
    for piece in range(pieces.max() + 1):
        strip = lashes.vertices_of(pieces == piece)
        is_upper = lashes.positions[strip, 1].mean() > lashes.positions[:, 1].mean()
        length[strip] = look["upper" if is_upper else "lower"]
    towards = (head.positions[root] - lashes.positions) * (1 - length)[:, None]
    # They turn as the source has them, about roots that keep to the corrected lids.
    morphs = lashes.morphs.copy()
    for piece in range(pieces.max() + 1):
        strip = np.flatnonzero(lashes.vertices_of(pieces == piece))
        roots = strip[distance[strip] < np.percentile(distance[strip], 30)]
        own = roots[KDTree(lashes.positions[roots]).query(lashes.positions[strip])[1]]
        turn = (lashes.morphs[strip] - lashes.morphs[own]) * length[strip, None, None]
        morphs[strip] = head.morphs[root[own]] + turn
    return replace(lashes.moved(lashes.blurred(towards, 2)), morphs=morphs)
