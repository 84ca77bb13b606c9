"""Teeth and tongue."""

from typing import Any

import numpy as np

from mien.avatar.rig import MORPHS
from tools.bake.figure import Figure
from tools.bake.paint import colour, linear, luminance, mix, srgb
from tools.bake.part import Part
from tools.bake.sources import Sources, picture
from tools.bake.surface import Array, Mask, Surface, smoothstep

_EDGE = np.array([0, -0.0018, -0.0068])
"""From the lips' seam to the edge of the upper front teeth, which the lower lip must reach."""
_LOWER_TEETH = np.array([0, -0.0008, -0.0016])
"""People show less of their lower teeth than the source does."""


def mouth_parts(sources: Sources, figure: Figure, seam: Array, look: dict[str, Any]) -> list[Part]:
    teeth, tongue = sources.proxy("teeth", look["asset"]), sources.proxy("tongue", "tongue01")

    source = linear(picture(teeth.maps["diffuse"])[..., :3])
    gum = smoothstep(1.5, 2.6, source[..., 0] / (source[..., 1] + 1e-3))
    enamel = colour(look["colour"]) * np.clip(luminance(source) / 0.5, 0.1, 1)[..., None] ** 0.4
    teeth_albedo = srgb(mix(enamel, colour("#b9646a"), gum))

    grain = luminance(picture(tongue.maps["diffuse"]))
    tongue_albedo = srgb(colour("#cf7c7c") * (grain / np.median(grain))[..., None] ** 2)
    jaws, lower = _set_behind(figure.fit(teeth), seam)
    muscle = figure.fit(tongue)
    # The tongue comes out over the lower teeth, not through them.
    out = muscle.morphs[:, MORPHS.index("tongueOut")]
    out[:, 1] += 0.3 * out[:, 2]
    return [
        Part("Teeth", jaws, "mouth", 0.3, teeth_albedo, occlusion=np.where(lower, 0.5, 1.0)),
        Part("Tongue", muscle, "mouth", 0.4, tongue_albedo),
    ]


def _set_behind(jaws: Surface, seam: Array) -> tuple[Surface, Mask]:
    """Return the teeth placed by the middle of the lips' seam, and which vertices are the lower."""
    drop = np.linalg.norm(jaws.morphs[:, MORPHS.index("jawOpen")], axis=1)
    lower = drop > 0.15 * drop.max()
    x, _, z = jaws.positions.T
    incisors = jaws.positions[~lower & (np.abs(x) < 0.006) & (z > z.max() - 0.007)]
    shift = (seam + _EDGE - incisors[incisors[:, 1].argmin()]) * (0, 1, 1)
    return jaws.moved(shift + lower[:, None] * _LOWER_TEETH), lower
