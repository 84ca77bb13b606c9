"""Clothes and shoes, and the removal of whatever they cover."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import ndimage

from mien.avatar.rig import BONES
from tools.bake.figure import Figure
from tools.bake.paint import bumps, colour, enlarged, linear, luminance, noise, srgb
from tools.bake.part import Part
from tools.bake.raster import Texels, openness
from tools.bake.sources import Sources, picture
from tools.bake.surface import Mask, Surface, joined, sheet, smoothstep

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
    place = texels.of_vertices(surface.positions)
    albedo *= np.exp(0.05 * noise(place, 0.0011, 0) + 0.02 * noise(place, 0.02, 1))[:, None]

    # Seams run round each panel, and cloth hangs in soft folds.
    inward = ndimage.distance_transform_edt(texels.covered)[texels.covered]
    seam = np.exp(-((inward / 1.6) ** 2)) + 0.5 * np.exp(-(((inward - 5) / 0.9) ** 2))
    albedo *= 1 - 0.35 * seam[:, None]
    slant = place + np.abs(place[:, :1]) * (0, 0.5, 0) + 0.008 * noise(place, 0.06, 2)[:, None]
    slant[:, 0] = np.abs(slant[:, 0]) - 0.3 * slant[:, 1]
    drape = noise(slant, (0.022, 0.14, 0.03), 3) + 0.35 * noise(slant, (0.03, 0.014, 0.03), 4)
    height = ndimage.gaussian_filter(texels.picture(drape), 2.5) * look.get("folds", 0.0)
    normal_map = bumps(height - 0.5 * texels.picture(seam))
    if "normal" in proxy.maps:
        normal_map[..., :2] += enlarged(picture(proxy.maps["normal"])[..., :2], _SIZE) - 0.5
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


def tucked(skin: Surface, top: Surface) -> Surface:
    """Sink the last rows of skin, which lie under the cloth, so that they never show through it."""
    normals = skin.normals()
    covered = openness(skin.positions - 0.005 * normals, normals, [top], 0.1) < 0.12
    under = skin.blurred((covered & (skin.rings(skin.rim()) < 8)).astype(float), 6)
    return skin.moved(-0.009 * normals * under[:, None])


def buttons_part(top: Surface, look: dict[str, Any]) -> Part:
    """Return a row of buttons down the front of a shirt."""
    x, y, z = top.positions.T
    middle = np.flatnonzero((np.abs(x) < 0.012) & (z > np.median(z)) & (top.normals()[:, 2] > 0.5))
    middle = middle[y[middle] < y.max() - look["first"]]
    reach = np.array([1e-3, 0.62, 0.75, 0.95, 1.0])[:, None, None]
    rise = np.array([1.2, 1.2, 1.8, 1.6, -1.0])[:, None, None] * 1e-3
    around = np.linspace(0, 2 * np.pi, 13)
    disc = reach * np.column_stack([np.cos(around), np.sin(around), 0 * around])
    buttons = []
    for height in np.arange(y[middle].max(), y[middle].min() + 0.03, -0.075):
        level = middle[np.abs(y[middle] - height) < 0.012]
        seat = level[z[level].argmax()]
        centre = np.array([look["aside"], y[seat], z[seat] + 5e-4])
        button = sheet(centre + 0.0052 * disc + rise * (0, 0, 1), disc[..., :2] / 2 + 0.5, "Hips")
        buttons.append(
            replace(button, weights=np.tile(top.weights[seat], (len(button.positions), 1)))
        )
    albedo = np.tile(srgb(colour(look["colour"])), (4, 4, 1))
    return Part("Buttons", joined(*buttons), "cloth", 0.4, albedo)


def _in_view(surface: Surface, garments: list[Surface]) -> Mask:
    # It is tested a little shrunken, so that what pokes through the cloth counts as hidden too.
    normals = surface.normals()
    return openness(surface.positions - 0.005 * normals, normals, garments, 0.1) > 0.06
