"""Paints a garment: its dye, weave, seams, ribbing and folds."""

from typing import Any

import numpy as np
from scipy import ndimage
from scipy.sparse import csgraph

from mien.avatar.rotation import unit
from tools.bake.paint import bumps, colour, linear, luminance, mix, noise, sample, srgb
from tools.bake.raster import Texels
from tools.bake.sources import Proxy, picture
from tools.bake.surface import Array, Surface, smoothstep
from tools.bake.tailor import folded, on_arms


def painted(
    surface: Surface,
    source_uvs: Array,
    proxy: Proxy,
    joints: dict[str, Array],
    look: dict[str, Any],
) -> tuple[Array, Array]:
    """Return the garment's colour and its normal map. Heights are in metres until the end."""
    texels = Texels(surface, look["texture"])
    source = texels.of_corners(source_uvs[surface.uv_quads])
    place = texels.of_vertices(surface.positions)
    texel = _texel_size(surface) / texels.size
    on_sleeve = ndimage.mean(on_arms(surface)[surface.quads[:, 0]], *[surface.islands()] * 2) > 0.5
    sleeve = texels.of_corners(np.repeat(on_sleeve[:, None], 4, axis=1).astype(float))
    along = (folded(place) - joints["LeftArm"]) @ unit(joints["LeftHand"] - joints["LeftArm"])

    albedo = np.tile(colour(look["colour"]), (len(place), 1))
    if "stripes" in look:
        level = np.where(sleeve > 0.5, along, place[:, 1])
        albedo = mix(albedo, colour(look["stripes"]), smoothstep(0.5, 0.7, np.sin(level * 190)))
    if "sole" in look:
        albedo = mix(albedo, colour(look["sole"]), smoothstep(0.021, 0.019, place[:, 1]))
    pattern = np.maximum(luminance(sample(linear(picture(proxy.maps["diffuse"])), source)), 1e-3)
    albedo *= ((pattern / np.median(pattern)) ** look["pattern"])[:, None]
    if "ao" in proxy.maps:
        shade = sample(picture(proxy.maps["ao"])[..., 0], source)
        albedo *= np.clip(shade / np.median(shade), 0.4, 1.1)[:, None] ** 0.7

    folds = look["folds"] * _folds(place, along, texels.of_vertices(on_arms(surface)), joints)
    inward = ndimage.distance_transform_edt(texels.covered)[texels.covered] * texel
    seam = np.exp(-((inward / 0.0016) ** 2)) + 0.3 * np.exp(-(((inward - 0.006) / 0.0009) ** 2))
    height = -0.0007 * seam
    if "ribbing" in look:
        band, edge, ribs = _ribbing(surface, texels, place, joints)
        albedo = mix(albedo, colour(look["ribbing"]) * (1 + 0.12 * ribs[:, None]), band)
        seam = np.maximum(seam * (1 - band), edge)
        height = 0.0002 * ribs * band - 0.0009 * seam
        folds *= 1 - band
    yarn = noise(place, (0.0012, 0.003, 0.0012), 0) + 0.25 * noise(place, 0.02, 1)
    # Less light reaches the bottom of a fold.
    albedo *= ((1 - 0.35 * seam) * np.exp(look["yarn"] * yarn + 45 * folds))[:, None]

    relief = ndimage.gaussian_filter(texels.picture(folds), 1.5) + texels.picture(height)
    normal_map = bumps(relief / texel)
    if "normal" in proxy.maps:
        creases = sample(picture(proxy.maps["normal"])[..., :2], source) - 0.5
        normal_map[..., :2] += ndimage.gaussian_filter(texels.picture(creases), (1, 1, 0))
    return texels.picture(srgb(albedo)), normal_map


def _texel_size(surface: Surface) -> float:
    """Return the metres of cloth that the texture's whole width stands for."""
    on_cloth, in_texture = (
        np.linalg.norm(corners[:, 2] - corners[:, 0], axis=1).sum()
        for corners in (surface.positions[surface.quads], surface.uvs[surface.uv_quads])
    )
    return float(on_cloth / in_texture)


def _folds(place: Array, along: Array, arm: Array, joints: dict[str, Array]) -> Array:
    """Return folds that fan out from the armpits, hang from the chest and bunch at the joints."""
    shoulder = joints["LeftArm"]
    upper = np.linalg.norm(joints["LeftForeArm"] - shoulder)
    whole = np.linalg.norm(joints["LeftHand"] - shoulder)
    x, y, z = place.T
    bent = folded(place) + 0.005 * noise(place, 0.05, 2)[:, None]

    def ridges(across: Array, down: Array, seed: int) -> Array:
        waver = noise(np.column_stack([across / 2, down, np.sign(x) * 7]), 1.0, seed)
        depth = noise(np.column_stack([across / 1.5, down, np.sign(x) * 9]), 1.0, seed + 1)
        result: Array = np.sin(np.pi * across + 1.3 * waver) * smoothstep(-0.8, 1.4, depth)
        return result

    pit = bent[:, :2] - shoulder[:2] + (0, 0.42 * upper)
    reach = np.linalg.norm(pit, axis=1) / upper
    fan = ridges(np.arctan2(pit[:, 0], pit[:, 1]) / 0.26, reach / 0.5, 3)
    fan *= np.minimum(reach / 0.25, 1) * smoothstep(0.85, 0.15, reach)
    hang = ridges((bent[:, 0] - 0.22 * y) / 0.024, y / 0.2, 5) * (1 - arm)
    hang *= smoothstep(0.3, 1.0, (shoulder[1] - y) / upper)
    bunched = np.exp(-(((along - upper) / 0.07) ** 2)) + np.exp(-(((along - whole) / 0.09) ** 2))
    rings = ridges((along + 0.45 * z) / 0.013, (z + y) / 0.06, 7) * arm * (0.2 + bunched)
    folds: Array = 0.003 * fan + 0.003 * hang + 0.0015 * rings
    return folds


def _ribbing(
    surface: Surface, texels: Texels, place: Array, joints: dict[str, Array]
) -> tuple[Array, Array, Array]:
    """Return the knitted bands at the neck, the cuffs and the hem, their seams, and their ribs."""
    rim = np.flatnonzero(surface.rim())
    from_rim = texels.of_vertices(csgraph.dijkstra(surface.graph(), indices=rim, min_only=True))
    at_neck = place[:, 1] > joints["LeftArm"][1] - 0.08
    beyond = from_rim - np.where(at_neck, 0.024, 0.045)
    centre = np.where(at_neck, joints["Neck"][2] + 0.02, joints["Hips"][2])
    around = np.arctan2(place[:, 0], place[:, 2] - centre) * np.where(at_neck, 80, 170)
    hand = folded(place) - joints["LeftHand"]
    at_cuff = np.linalg.norm(hand, axis=1) < 0.1
    axis = unit(joints["LeftHand"] - joints["LeftForeArm"])
    side = unit(np.cross(axis, (0, 1, 0)))
    around[at_cuff] = 40 * np.arctan2(hand @ side, hand @ np.cross(axis, side))[at_cuff]
    return smoothstep(0.001, -0.001, beyond), np.exp(-((beyond / 0.0014) ** 2)), np.sin(around)
