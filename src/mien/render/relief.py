"""Wrinkles and veins: normal maps that are weighted and summed on one sheet."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mien.avatar.maps import FOLDER, RELIEFS, Area
from mien.errors import InputError, suggest
from mien.render.programs import UNITS, Programs
from mien.render.sheet import Sheet, decal_texture
from mien.scene.pictures import decode

if TYPE_CHECKING:
    import moderngl

_SIDED = ("crows_feet", "fold")
_HOLLOW = 1.8
"""The millimetres over which a crease is deeper than the skin around it."""
_FAINT = 0.01


def check_pattern(name: str) -> str:
    """Return the pattern that a user means by `name`."""
    key = "_".join(name.lower().replace("'", "").replace("-", " ").split())
    if key not in RELIEFS:
        raise InputError(
            f"There is no wrinkle pattern {name[:40]!r}.{suggest(key[:40], RELIEFS)} "
            f"Use one of: {', '.join(RELIEFS)}."
        )
    return key


class Relief:
    def __init__(
        self, context: "moderngl.Context", programs: Programs, detail: float, lines: float
    ) -> None:
        """`lines` is how lined with age the face is at rest, from 0 to 1."""
        self._context, self._detail, self._lines = context, detail, lines
        self._sheet = Sheet(context, programs, "reliefSheet", detail)
        self._textures: dict[tuple[str, bytes], moderngl.Texture] = {}
        self._drawn: object = None

    def draw(self, curves: Mapping[str, float], own_maps: Mapping[str, bytes]) -> None:
        layers = [layer for layer in self._layers(curves) if layer[2] > _FAINT]
        if (layers, own_maps) == self._drawn:
            return
        self._drawn = layers, own_maps
        self._sheet.clear()
        for pattern, side, weight in layers:
            area, key = RELIEFS[pattern], (pattern, own_maps.get(pattern, b""))
            if key not in self._textures:
                picture = decode(key[1] or (FOLDER / f"{pattern}.png").read_bytes())
                self._textures[key] = decal_texture(
                    self._context, _texels(picture, area, self._detail)
                )
            self._textures[key].use(UNITS["decal"])
            vein = pattern.endswith("veins")
            self._sheet.add(
                "RELIEF",
                area._replace(left=area.left * side, right=area.right * side),
                gains=np.array([side, 1, 1, vein]) * weight,
            )

    def _layers(self, curves: Mapping[str, float]) -> list[tuple[str, int, float]]:
        layers = [("age", 1, self._lines)]
        for pattern in RELIEFS:
            if pattern in _SIDED:
                layers.append((pattern, 1, curves.get(f"wrinkle.{pattern}_left", 0.0)))
                layers.append((pattern, -1, curves.get(f"wrinkle.{pattern}_right", 0.0)))
            elif pattern.endswith("veins"):
                layers.append((pattern, 1, curves.get("skin.veins", 0.0)))
            else:
                layers.append((pattern, 1, curves.get(f"wrinkle.{pattern}", 0.0)))
        return layers


def _texels(picture: Image.Image, area: Area, detail: float) -> NDArray[np.uint8]:
    """Return a normal map as its two slopes, and how far each texel lies below its neighbours."""
    size = np.ceil(np.subtract(area[2:], area[:2]) * detail).astype(int)
    small = picture.convert("RGB").resize((size[0], size[1]), Image.Resampling.LANCZOS)
    normals = (np.asarray(small, np.float32) - 128) / 127
    tilt = normals[..., :2] / np.maximum(normals[..., 2:], 0.3)
    # Blurred height less height, found from the slopes in the frequency domain.
    down = 2 * np.pi * np.fft.fftfreq(size[1], 1 / detail)[:, None]
    across = 2 * np.pi * np.fft.rfftfreq(size[0], 1 / detail)
    squared = np.maximum(down**2 + across**2, 1e-9)
    spread = 1j * (across * np.fft.rfft2(tilt[..., 0]) - down * np.fft.rfft2(tilt[..., 1]))
    gain = np.expm1(-squared * _HOLLOW**2 / 2) / squared
    hollow = np.fft.irfft2(spread * gain, tilt.shape[:2])
    values = np.dstack([tilt / 2, hollow, -np.minimum(hollow, 0)])
    texels: NDArray[np.uint8] = np.round(values.clip(-1, 1) * 127 + 128).astype(np.uint8)
    return texels
