"""Clothes and shoes, and the removal of whatever they cover."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import ndimage

from mien.avatar.rig import BONES
from tools.bake.figure import Figure
from tools.bake.paint import colour, enlarged, linear, luminance, noise, srgb
from tools.bake.part import Part
from tools.bake.raster import Texels, openness
from tools.bake.sources import Sources, picture
from tools.bake.surface import Mask, Surface, smoothstep

_SIZE = 1024
_SOCK_QUADS = 126


def garment_part(sources: Sources, figure: Figure, name: str, look: dict[str, Any]) -> Part:
    """Return the "top", the "trousers" or the "shoes"."""
    proxy = sources.proxy("clothes", look["asset"])
    surface = figure.fit(proxy, on_head=False)
    if name == "shoes":
        pieces = surface.pieces()
        socks = np.bincount(pieces)[pieces] == _SOCK_QUADS
        surface = surface.moved(-0.004 * surface.normals() * surface.vertices_of(socks)[:, None])
    else:
        islands = surface.islands()
        heights = ndimage.mean(surface.positions[surface.quads, 1].mean(axis=1), islands, islands)
        surface = surface.keep((heights > figure.joints["Hips"][1] + 0.04) == (name == "top"))
    if look.get("smooth"):
        surface = surface.subdivided()
    surface = surface.moved(surface.normals() * look.get("ease", 0.0))

    texels = Texels(surface, _SIZE)
    source = enlarged(linear(picture(proxy.maps["diffuse"])[..., :3]), _SIZE)[texels.covered]
    pattern = np.maximum(luminance(source), 1e-3) / np.median(luminance(source))
    albedo = colour(look["colour"]) * (pattern ** look["pattern"])[:, None]
    if "ao" in proxy.maps:
        folds = enlarged(picture(proxy.maps["ao"])[..., 0], _SIZE)[texels.covered]
        albedo *= np.clip(folds / np.median(folds), 0.4, 1.1)[:, None] ** 0.7
    albedo *= np.exp(0.045 * noise(texels.of_vertices(surface.positions), 0.0011, 0))[:, None]
    normal_map = picture(proxy.maps["normal"])[..., :3] if "normal" in proxy.maps else None
    roughness = look.get("roughness", 0.85)
    return Part(name.title(), surface, "cloth", roughness, texels.picture(srgb(albedo)), normal_map)


def uncovered(surface: Surface, garments: list[Surface]) -> Surface:
    """Return the surface less what the garments hide, but for a margin at their edges."""
    return surface.keep(_in_view(surface, garments)[surface.quads].any(axis=1))


def bare_skin(figure: Figure, garments: list[Surface]) -> Surface:
    """Return the head and neck and the two arms or hands: no other skin is kept."""
    body = figure.body()
    torso = [BONES.index(bone) for bone in ("Hips", "Spine", "Spine1", "Spine2")]
    x, y, _ = body.positions.T
    neck = figure.joints["Neck"][1]
    neckline = y > neck - 0.03 - 0.12 * smoothstep(0.1, 0.02, np.abs(x))
    allowed = neckline | (body.weights[:, torso].sum(axis=1) < 0.05)
    kept = body.keep((_in_view(body, garments) & allowed)[body.quads].any(axis=1))
    pieces = kept.pieces()
    return kept.keep(np.isin(pieces, np.argsort(np.bincount(pieces))[-3:]))


def _in_view(surface: Surface, garments: list[Surface]) -> Mask:
    # It is tested a little shrunken, so that what pokes through the cloth counts as hidden too.
    normals = surface.normals()
    return openness(surface.positions - 0.005 * normals, normals, garments, 0.1) > 0.06
