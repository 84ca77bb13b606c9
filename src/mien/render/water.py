"""Tears, which a dynamics texture reveals, and sweat, which runs through keyframed normal maps."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from mien.avatar.maps import FOLDER, SWEAT, SWEAT_KEYS, TEARS
from mien.render.programs import UNITS, Programs
from mien.render.sheet import Sheet, decal_texture

if TYPE_CHECKING:
    import moderngl


class Water:
    def __init__(self, context: "moderngl.Context", programs: Programs, detail: float) -> None:
        self._context = context
        self._sheet = Sheet(context, programs, "waterSheet", detail)
        self._textures: dict[str, list[moderngl.Texture]] = {}
        self._drawn: object = None

    def draw(self, curves: Mapping[str, float]) -> bool:
        """Draw the sheet, and return whether there is any water on it."""
        tears = [curves.get(f"tears.{name}", 0.0) for name in ("progress", "wet", "drop")]
        sweat = [curves.get(f"sweat.{name}", 0.0) for name in ("progress", "wet")]
        crying, sweating = min(tears[:2]) > 0, min(sweat) > 0
        if (crying or sweating) and (tears, sweat) != self._drawn:
            self._drawn = tears, sweat
            self._sheet.clear()
            if crying:
                self._use(*self._maps("tears"), *self._maps("tears_dynamics"))
                self._sheet.add("TEARS", TEARS, tears=tears)
            if sweating:
                keys = self._maps("sweat", len(SWEAT_KEYS))
                at = float(np.interp(sweat[0], SWEAT_KEYS, range(len(keys))))
                before = min(int(at), len(keys) - 2)
                self._use(keys[before], keys[before + 1])
                self._sheet.add("SWEAT", SWEAT, sweat=[at - before, *sweat])
        return crying or sweating

    def _maps(self, name: str, count: int = 1) -> list["moderngl.Texture"]:
        if name not in self._textures:
            with Image.open(FOLDER / f"{name}.png") as picture:
                frames = np.split(np.asarray(picture.convert("RGBA")), count)
            self._textures[name] = [decal_texture(self._context, frame) for frame in frames]
        return self._textures[name]

    @staticmethod
    def _use(first: "moderngl.Texture", second: "moderngl.Texture") -> None:
        first.use(UNITS["decal"])
        second.use(UNITS["secondDecal"])
