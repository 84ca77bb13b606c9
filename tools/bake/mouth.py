"""Teeth and tongue."""

from typing import Any

import numpy as np

from mien.avatar.rig import MORPHS
from tools.bake.figure import Figure
from tools.bake.paint import colour, linear, luminance, mix, srgb
from tools.bake.part import Part
from tools.bake.sources import Sources, picture
from tools.bake.surface import Array, Surface, smoothstep

_EDGE = np.array([0, -0.0018, -0.0068])
"""From the lips' seam to the edge of the upper front teeth, which the lower lip must reach."""
_LOWER_TEETH = np.array([0, -0.0008, -0.0016])
"""People show less of their lower teeth than the source does."""
_LONGER = 0.3
"""The source's upper teeth are so short that any smile would show the gums."""


def mouth_parts(sources: Sources, figure: Figure, seam: Array, look: dict[str, Any]) -> list[Part]:
    teeth, tongue = sources.proxy("teeth", look["asset"]), sources.proxy("tongue", "tongue01")

    source = linear(picture(teeth.maps["diffuse"])[..., :3])
    gum = smoothstep(1.5, 2.6, source[..., 0] / (source[..., 1] + 1e-3))
    enamel = colour(look["colour"]) * np.clip(luminance(source) / 0.5, 0.1, 1)[..., None] ** 0.4
    teeth_albedo = srgb(mix(enamel, colour("#b9646a"), gum))

    grain = luminance(picture(tongue.maps["diffuse"]))
    tongue_albedo = srgb(colour("#b56464") * (grain / np.median(grain))[..., None] ** 2)
    jaws = _set_behind(figure.fit(teeth), seam)
    muscle = figure.fit(tongue)
    # The tongue comes out over the lower teeth, not through them.
    out = muscle.morphs[:, MORPHS.index("tongueOut")]
    out[:, 1] += 0.3 * out[:, 2]
    return [
        Part("Teeth", jaws, "mouth", 0.3, teeth_albedo),
        Part("Tongue", muscle, "mouth", 0.4, tongue_albedo),
    ]


def _set_behind(jaws: Surface, seam: Array) -> Surface:
    """Return the teeth placed by the middle of the lips' seam."""
    drop = np.linalg.norm(jaws.morphs[:, MORPHS.index("jawOpen")], axis=1)
    lower = drop > 0.15 * drop.max()
    x, _, z = jaws.positions.T
    incisors = jaws.positions[~lower & (np.abs(x) < 0.006) & (z > z.max() - 0.007)]
    edge = incisors[incisors[:, 1].argmin()]
    longer = (jaws.positions - edge) * (0, _LONGER, 0)
    shift = (seam + _EDGE - edge) * (0, 1, 1)
    # The lower gums slope back, or they would come through a thin chin as the jaw opens.
    shift = shift - np.maximum(edge[1] - 0.006 - jaws.positions[:, 1:2], 0) * (0, 0, 0.6)
    return jaws.moved(shift + np.where(lower[:, None], _LOWER_TEETH, longer))
