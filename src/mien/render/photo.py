"""A normal map of wrinkles from a photograph, by the steps of de Melo and Gratch (section 3.1).

The picture is cropped and made grey, set on an even skin tone, blurred and faded at its borders.
What is darker than the skin around it is then taken to be deeper.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mien.errors import InputError, warn
from mien.files import PathLike
from mien.scene.pictures import decode, read_picture

Array = NDArray[np.float64]
Crop = tuple[int, int, int, int]
"""Left, top, width and height, in pixels of the upright picture."""

_SMALLEST, _LARGEST, _THINNEST = 64, 1024, 16
"""The pixels of the map's longer side, and the fewest of its shorter."""
_GRAIN, _LIGHTING = 0.004, 0.04
"""Shares of the longer side: what is finer than the first, or wider than the second, goes."""
_BORDER = 0.15
_BLACK = 8.0
"""Added to each grey level, so that the noise in black does not count as contrast."""
_DEEPEST = 0.2
"""The contrast at which depth levels off, so that a hair or a glint does not dwarf the creases."""
_FAINTEST = 8.0
"""The least contrast, as a slope of log brightness over the longer side, that gets full depth."""
_STEEPEST = 0.8
_MOST_BLUR, _MOST_DEPTH = 5, 10


def wrinkle_map(
    photo: PathLike, crop: Crop | None = None, blur: float = 1.0, depth: float = 1.0
) -> Image.Image:
    """Return a tangent-space normal map with red to the right and green up, as in OpenGL."""
    if not 0 <= blur <= _MOST_BLUR:
        raise InputError(f"The blur cannot be {blur:g}. Give a number from 0 to {_MOST_BLUR}.")
    if not 0 < depth <= _MOST_DEPTH:
        raise InputError(f"The depth cannot be {depth:g}. Give more than 0, up to {_MOST_DEPTH}.")
    picture = decode(read_picture(photo, "photograph"))
    grey, opacity = _grey(_cropped(picture, crop, photo))
    side = max(grey.shape)

    # On a logarithmic scale, neither the skin's tone nor the strength of the light matters.
    brightness = np.log(grey + _BLACK)
    relief = brightness - _mean(brightness, opacity, _LIGHTING * side)
    relief = _DEEPEST * np.tanh(relief / _DEEPEST)
    down, right = np.gradient(_mean(relief, opacity, blur * _GRAIN * side))
    inside = np.clip(2 * _blurred(opacity, _LIGHTING * side / 2) - 1, 0, 1) * opacity
    slopes = np.stack([-right, down]) * side * inside * np.outer(*map(_faded, grey.shape))

    steep = float(np.quantile(np.hypot(*slopes), 0.99))
    if steep < _FAINTEST / 4:
        warn(
            f"{photo}: it shows almost no creases, so the map is nearly flat. Crop it to the "
            "wrinkles with --crop, or use a sharper photograph."
        )
    slopes *= depth * _STEEPEST / max(steep, _FAINTEST)
    normals = np.dstack([*slopes, np.ones(grey.shape)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    return Image.fromarray(np.rint(128 + 127 * normals).astype(np.uint8))


def _cropped(picture: Image.Image, crop: Crop | None, photo: PathLike) -> Image.Image:
    if crop is None:
        return picture
    left, top, width, height = crop
    if not (
        0 <= left < left + width <= picture.width and 0 <= top < top + height <= picture.height
    ):
        raise InputError(
            f"{photo}: the crop {left},{top},{width},{height} is not an area within its "
            f"{picture.width}x{picture.height} pixels. Give LEFT,TOP,WIDTH,HEIGHT, counted from "
            "the top left corner."
        )
    return picture.crop((left, top, left + width, top + height))


def _grey(picture: Image.Image) -> tuple[Array, Array]:
    """Return the grey levels up to 255 and the opacity up to 1, at the map's size."""
    longer = max(picture.size)
    scale = min(max(longer, _SMALLEST), _LARGEST) / longer
    width, height = (max(round(side * scale), _THINNEST) for side in picture.size)
    both = picture.convert("LA").resize((width, height), Image.Resampling.BICUBIC)
    grey, opacity = np.moveaxis(np.asarray(both, np.float64), 2, 0)
    return grey, opacity / 255


def _blurred(values: Array, sigma: float) -> Array:
    """Return a Gaussian blur, in which nothing beyond the edges counts."""

    def kernel(size: int) -> Array:
        places = np.arange(size)
        weights = np.exp(-0.5 * np.minimum(((places[:, None] - places) / sigma) ** 2, 100))
        normalised: Array = weights / weights.sum(axis=1, keepdims=True)
        return normalised

    return kernel(values.shape[0]) @ values @ kernel(values.shape[1]).T if sigma > 0.1 else values


def _mean(values: Array, opacity: Array, sigma: float) -> Array:
    """Return a blur in which nothing transparent counts."""
    return _blurred(values * opacity, sigma) / np.maximum(_blurred(opacity, sigma), 1e-9)


def _faded(size: int) -> Array:
    inward = np.minimum((1 - np.abs(np.linspace(-1, 1, size))) / (2 * _BORDER), 1)
    faded: Array = inward * inward * (3 - 2 * inward)
    return faded
