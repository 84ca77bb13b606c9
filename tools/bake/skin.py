"""Paints the skin: tone, lips, lids, freckles, stubble, scalp and pores."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import ndimage

from tools.bake.openings import Opening
from tools.bake.paint import bumps, colour, linear, mix, noise, sample, srgb
from tools.bake.part import Part
from tools.bake.raster import Texels
from tools.bake.scalp import Scalp
from tools.bake.sources import Sources
from tools.bake.surface import Array, Surface, smoothstep

_SIZE = 2048


def skin_part(
    sources: Sources,
    skin: Surface,
    mouth: Opening,
    lids: list[Opening],
    scalp: Scalp,
    recipe: dict[str, Any],
) -> Part:
    look = recipe["skin"]
    spread = replace(skin, uvs=_face_enlarged(skin.uvs))
    texels = Texels(spread, _SIZE)
    source_uv = texels.of_corners(skin.uvs[skin.uv_quads])
    place = texels.of_vertices(skin.positions)

    def mask(name: str, blur: float) -> Array:
        return sample(ndimage.gaussian_filter(sources.mask(name), blur), source_uv)

    # Millimetres from between the eyes, with the two sides folded together.
    eyes = np.mean([skin.positions[rim.loop].mean(axis=0) for rim in lids], axis=0)
    face = (place - eyes) * 1000
    face[:, 0] = np.abs(face[:, 0])
    mouth_y = (skin.positions[mouth.loop, 1].mean() - eyes[1]) * 1000

    def patch(centre: tuple[float, ...], size: tuple[float, ...]) -> Array:
        result: Array = np.exp(-(((face - centre) / size) ** 2).sum(axis=1))
        return result

    tone = colour(look["tone"])
    photo = sample(linear(sources.skin(look["photo"])[..., :3]), source_uv)
    photo /= np.median(photo[patch((0, -30, 0), (60, 60, 40)) > 0.4], axis=0)
    albedo = tone * np.clip(photo, 0.5, 1.5) ** 0.7
    mottle = 0.024 * noise(place, 0.007, 1) + 0.022 * noise(place, 0.0016, 2)
    albedo *= np.exp(mottle[:, None] * (0.6, 1.15, 1.2))
    ears = mask("ears", 4)
    flush = patch((43, -33, -5), (24, 20, 40)) + 0.6 * patch((0, -32, 25), (15, 13, 25)) + ears / 2
    albedo = mix(albedo, albedo * (1.0, 0.76, 0.77), look["flush"] * flush)
    freckles = smoothstep(1.5, 2.6, noise(place, 0.0012, 3)) * patch((15, -22, 5), (45, 24, 50))
    albedo = mix(albedo, albedo * (0.72, 0.55, 0.44), look["freckles"] * freckles)

    lips = smoothstep(0.25, 0.8, mask("lips", 1.6))
    from_seam = texels.of_vertices(np.minimum(mouth.distance, 1)) * 1000
    creases = noise(place, (0.0006, 0.005, 0.005), 4)
    lip = colour(look["lips"]) * np.exp(0.05 * creases + mottle)[:, None]
    albedo = mix(albedo, mix(lip, lip * (0.8, 0.55, 0.58), smoothstep(5, 0, from_seam)), 0.9 * lips)
    albedo *= 1 - 0.45 * smoothstep(2.2, 0.3, from_seam)[:, None]
    inside = texels.of_vertices(mouth.inside.astype(float))
    albedo = mix(albedo, colour("#8a3a3c"), inside * smoothstep(0, 3, from_seam))

    wet = np.zeros(len(place))
    for rim in lids:
        outward = np.where(rim.rings >= rim.rings[rim.loop[0]], 1, -1) * np.minimum(rim.distance, 1)
        out = texels.of_vertices(outward) * 1000
        above = smoothstep(-0.002, 0.001, place[:, 1] - skin.positions[rim.loop, 1].mean())
        albedo = mix(albedo, albedo * (0.72, 0.62, 0.62), look["lids"] * smoothstep(12, 2, out))
        margin = smoothstep(1.3, 0.4, out)
        albedo = mix(albedo, tone * 0.45 + colour("#b8655e") * 0.5, margin)
        line = smoothstep(3.4, 1.9, out) * (above + 0.2 * (1 - above) * smoothstep(0.9, 1.6, out))
        line *= smoothstep(16, 23, face[:, 0]) * smoothstep(-1.0, 0.0, out)
        albedo = mix(albedo, colour("#1c1210"), look["lash_line"] * line)
        wet = np.maximum(wet, margin)

    hair = colour(recipe["hair"]["colour"])
    bristles = smoothstep(-0.4, 1.4, noise(place, (0.00036, 0.0006, 0.00036), 5))
    beard = _beard(face, mouth_y) * (1 - lips) * (1 - inside) * (1 - ears) * look["stubble"]
    albedo = mix(albedo, hair * 0.6 + (0.004, 0.007, 0.01), beard * (0.25 + 0.75 * bristles))
    roots = scalp.cover(place - scalp.centre) * (1 - ears)
    # Mixed as the eye sees them, or dark hair would begin with an edge.
    albedo = mix(albedo**0.4, (hair * (0.7 + 0.6 * bristles[:, None])) ** 0.4, roots) ** 2.5
    nails = mask("fingernails", 1)
    albedo = mix(albedo, tone * 0.5 + colour("#e0b0a8") * 0.5, nails)

    pores = noise(place, 0.00055, 7)
    albedo *= np.exp(0.014 * pores)[:, None]
    # Away from the face, texels are too large to hold pores.
    near = smoothstep(0.1, 0.3, patch((0, -10, 0), (80, 80, 80)))
    pores *= near
    relief = (0.07 * pores + 0.08 * noise(place, 0.0016, 2) * near) * (
        1 - lips
    ) + 0.12 * creases * lips
    oily = patch((0, -25, 20), (14, 30, 30)) + 0.6 * patch((0, 38, 0), (40, 20, 40))
    roughness = 0.56 - 0.1 * oily - 0.17 * lips - 0.3 * wet - 0.2 * nails + 0.4 * roots + beard / 4
    return Part(
        "Skin",
        spread,
        "skin",
        1.0,
        texels.picture(srgb(albedo)),
        bumps(texels.picture(relief)),
        texels.picture(np.clip(roughness + 0.015 * pores, 0.2, 1))[::2, ::2],
    )


def _beard(face: Array, mouth_y: float) -> Array:
    x, y, z = face.T
    cheek_line = np.interp(x, (0, 20, 32, 48, 62, 72), (17, 15, 4, 6, 24, 50)) + mouth_y
    neck_line = np.interp(z, (-90, -60, -35, 0), (-14, -45, -62, -70)) + mouth_y
    under_lip = np.exp(-(((x - 15) / 9) ** 2) - ((y - mouth_y + 15) / 7) ** 2)
    result: Array = (
        smoothstep(5, -9, y - cheek_line)
        * smoothstep(-10, 14, y - neck_line)
        * smoothstep(-84, -64, z)
        * (1 - 0.7 * under_lip)
    )
    return result


def _face_enlarged(uvs: Array) -> Array:
    """Stretch texture space so that the face, which the source gives a corner, takes most of it."""
    grid = np.linspace(0, 1, 512)
    stretched = []
    for axis, (centre, half_width, gain) in enumerate([(0.865, 0.095, 9.0), (0.517, 0.12, 5.0)]):
        density = 1 + gain * smoothstep(1.5 * half_width, 0.6 * half_width, np.abs(grid - centre))
        stretched.append(np.interp(uvs[:, axis], grid, np.cumsum(density) / density.sum()))
    return np.stack(stretched, axis=-1)
