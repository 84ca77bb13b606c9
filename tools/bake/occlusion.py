"""Bakes how much of the sky each vertex sees."""

import numpy as np

from mien.avatar.rig import MORPHS
from tools.bake.paint import sample
from tools.bake.part import Part
from tools.bake.raster import openness
from tools.bake.scalp import Scalp
from tools.bake.surface import Surface, smoothstep

# The lips and lids are baked ajar, or they would be black where they open.
_AJAR = {"jawOpen": 0.3, "mouthUpperUpLeft": 0.4, "mouthUpperUpRight": 0.4}
_AJAR |= {"eyeBlinkLeft": 0.25, "eyeBlinkRight": 0.25}


def bake_occlusion(parts: list[Part], scalp: Scalp, chest_height: float) -> None:
    weights = np.array([_AJAR.get(name, 0.0) for name in MORPHS])
    posed = {part.name: part.surface.moved(weights @ part.surface.morphs) for part in parts}
    solid = [_solid(p, posed[p.name]) for p in parts if p.shading not in ("veil", "fringe")]
    lit = [part for part in parts if part.shading in ("skin", "cloth", "mouth")]
    points = np.concatenate([posed[part.name].positions for part in lit])
    normals = np.concatenate([posed[part.name].normals() for part in lit])
    seen = np.empty(len(points))
    # The head and collar get a pass of their own, for finer detail.
    for region in (points[:, 1] > chest_height, points[:, 1] <= chest_height):
        seen[region] = openness(points[region], normals[region], solid, 0.08)

    ends = np.cumsum([len(part.surface.positions) for part in lit])
    for part, own in zip(lit, np.split(seen, ends), strict=False):
        share = part.surface.blurred(own, 6)
        # Light also bounces: between strands onto the scalp, and off the neck into a collar.
        if part.shading == "skin":
            at_collar = smoothstep(18, 10, part.surface.rings(part.surface.rim()))
            at_collar *= part.surface.positions[:, 1] > chest_height
            share += at_collar * (0.12 + 0.88 * part.surface.blurred(share, 16) - share)
            depth = scalp.inside(part.surface.positions - scalp.centre)
            share = np.maximum(share, 0.42 * smoothstep(-0.006, 0.004, depth))
        if part.shading == "cloth":
            share = 0.2 + 0.8 * share
        if part.shading == "mouth":
            front = posed["Teeth"].positions[:, 2].max()
            near = smoothstep(front - 0.05, front - 0.002, posed[part.name].positions[:, 2]) ** 1.5
            # The tongue is baked lying back, but shows only when it comes forward.
            near = np.sqrt(near) if part.name == "Tongue" else near
            share = (0.45 + 0.55 * smoothstep(0, 0.35, share)) * (0.04 + 0.96 * near)
        part.occlusion = share if part.occlusion is None else share * part.occlusion


def _solid(part: Part, surface: Surface) -> Surface:
    if part.albedo.shape[-1] < 4:
        return surface
    middles = surface.uvs[surface.uv_quads].mean(axis=1)
    return surface.keep(sample(part.albedo[..., 3], middles) > 0.9)
