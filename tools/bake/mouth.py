"""Teeth and tongue."""

from typing import Any

import numpy as np

from tools.bake.figure import Figure
from tools.bake.paint import colour, linear, luminance, mix, srgb
from tools.bake.part import Part
from tools.bake.sources import Sources, picture
from tools.bake.surface import smoothstep


def mouth_parts(sources: Sources, figure: Figure, look: dict[str, Any]) -> list[Part]:
    teeth, tongue = sources.proxy("teeth", look["asset"]), sources.proxy("tongue", "tongue01")

    source = linear(picture(teeth.maps["diffuse"])[..., :3])
    gum = smoothstep(1.5, 2.6, source[..., 0] / (source[..., 1] + 1e-3))
    enamel = colour(look["colour"]) * np.clip(luminance(source) / 0.5, 0.1, 1)[..., None] ** 0.4
    teeth_albedo = srgb(mix(enamel, colour("#b9646a"), gum))

    grain = luminance(picture(tongue.maps["diffuse"]))
    tongue_albedo = srgb(colour("#bd686c") * (grain / np.median(grain))[..., None] ** 2)
    return [
        Part("Teeth", figure.fit(teeth).moved(np.array(look["shift"])), "mouth", 0.3, teeth_albedo),
        Part("Tongue", figure.fit(tongue), "mouth", 0.4, tongue_albedo),
    ]
