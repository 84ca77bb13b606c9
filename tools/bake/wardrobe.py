"""Clothes and shoes, and the removal of whatever they cover."""

from typing import Any

import numpy as np
from scipy import ndimage

from tools.bake.fabric import painted
from tools.bake.figure import Figure
from tools.bake.part import Part
from tools.bake.raster import openness
from tools.bake.sources import Sources
from tools.bake.surface import Mask, Surface, smoothstep
from tools.bake.tailor import buttoned_up, draped, let_down, on_arms, repacked, taken_in

_SOCK_QUADS = 126


def garment_part(sources: Sources, figure: Figure, name: str, look: dict[str, Any]) -> Part:
    """Return the "top", the "trousers" or the "shoes"."""
    proxy = sources.proxy("clothes", look["asset"])
    surface = figure.fit(proxy, on_head=False)
    if name == "shoes":
        pieces = surface.pieces()
        socks = np.bincount(pieces)[pieces] == _SOCK_QUADS
        surface = surface.moved(-0.004 * surface.normals() * surface.vertices_of(socks)[:, None])
        heels = np.sign(surface.positions[:, :1]) * (1, 0, 0) + (0, 0, 1)
        heels *= figure.joints["LeftFoot"]
        surface = surface.moved((surface.positions - heels) * (look["size"] - 1))
    else:
        islands = surface.islands()
        heights = ndimage.mean(surface.positions[surface.quads, 1].mean(axis=1), islands, islands)
        surface = surface.keep((heights > figure.joints["Hips"][1] + 0.04) == (name == "top"))
    if look["smooth"]:
        surface = surface.subdivided()
    if name == "top":
        surface = draped(taken_in(surface, figure, look["slack"]), figure)
    if "longer" in look:
        surface = let_down(surface, look["longer"])
    if "neckline" in look:
        surface = buttoned_up(surface, look["neckline"])
    surface = surface.moved(surface.normals() * look["ease"])
    packed = repacked(surface)
    albedo, normal_map = painted(packed, surface.uvs, proxy, figure.joints, look)
    return Part(name.title(), packed, "cloth", look["roughness"], albedo, normal_map)


def uncovered(surface: Surface, garments: list[Surface]) -> Surface:
    """Return the surface less what the garments hide, but for a margin at their edges."""
    return surface.keep(_in_view(surface, garments)[surface.quads].any(axis=1))


def bare_skin(figure: Figure, garments: list[Surface]) -> Surface:
    """Return the head and neck and the two hands: no other skin is kept."""
    body = figure.body()
    x, y, z = body.positions.T
    neck, elbow = figure.joints["Neck"][1], figure.joints["LeftForeArm"]
    neckline = y > neck - 0.03 - 0.12 * smoothstep(0.1, 0.02, np.abs(x)) * (
        z > figure.joints["Neck"][2]
    )
    neckline &= np.abs(x) < 0.1 + np.maximum(y - neck, 0)
    allowed = neckline | ((np.abs(x) > elbow[0]) & (y > elbow[1] / 2))
    kept = body.keep((_in_view(body, garments) & allowed)[body.quads].any(axis=1))
    pieces = kept.pieces()
    return kept.keep(np.isin(pieces, np.argsort(np.bincount(pieces))[-3:]))


def tucked(skin: Surface, top: Surface) -> Surface:
    """Sink the last rows of skin, which lie under the cloth, so that they never show through it."""
    normals, from_rim = skin.normals(), skin.rings(skin.rim())
    # A collar lies closest at the nape, where the skin may already have come through it.
    depth = 0.005 + 0.006 * smoothstep(0.2, -0.2, normals[:, 2:]) * (1 - on_arms(skin))[:, None]
    covered = openness(skin.positions - depth * normals, normals, [top], 0.1) < 0.12
    under = skin.blurred((covered & (from_rim < 8)).astype(float), 10)
    return skin.moved(-(0.004 + depth) * normals * under[:, None])


def _in_view(surface: Surface, garments: list[Surface]) -> Mask:
    # It is tested a little shrunken, so that what pokes through the cloth counts as hidden too.
    normals = surface.normals()
    return openness(surface.positions - 0.005 * normals, normals, garments, 0.1) > 0.06
