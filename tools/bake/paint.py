"""Brushes that the parts share: colour, noise and picture sampling."""

import io

import numpy as np
from PIL import Image
from scipy import ndimage

from tools.bake.surface import Array


def linear(stored: Array) -> Array:
    return np.where(stored < 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)


def srgb(light: Array) -> Array:
    light = np.clip(light, 0, 1)
    return np.where(light < 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def colour(code: str) -> Array:
    """Return "#rrggbb" in linear light."""
    return linear(np.array(list(bytes.fromhex(code[1:]))) / 255)


def luminance(rgb: Array) -> Array:
    return rgb[..., :3] @ np.array([0.2126, 0.7152, 0.0722])


def mix(under: Array, over: Array | tuple[float, ...], amount: Array) -> Array:
    return under + (np.asarray(over) - under) * np.clip(amount, 0, 1)[..., None]


def noise(points: Array, size: float | tuple[float, ...], seed: int) -> Array:
    """Return smooth noise, of deviation about 1, with features `size` across."""
    lattice = np.random.default_rng(seed).normal(size=(61,) * points.shape[-1])
    places = np.moveaxis(points / size, -1, 0)
    result: Array = ndimage.map_coordinates(lattice, places, order=1, mode="grid-wrap") * 1.7
    return result


def sample(picture: Array, uvs: Array) -> Array:
    """Read a picture at (point, 2) texture coordinates."""
    if picture.ndim == 3:
        return np.stack([sample(plane, uvs) for plane in np.moveaxis(picture, -1, 0)], axis=-1)
    places = (uvs[:, ::-1] * picture.shape - 0.5).T
    result: Array = ndimage.map_coordinates(picture, places, order=1, mode="nearest")
    return result


def enlarged(picture: Array, size: int) -> Array:
    if picture.ndim == 3:
        return np.stack([enlarged(plane, size) for plane in np.moveaxis(picture, -1, 0)], axis=-1)
    image = Image.fromarray(picture.astype(np.float32))
    return np.asarray(image.resize((size, size), Image.Resampling.BICUBIC), np.float64)


def bumps(height: Array) -> Array:
    """Return the normal map of a height picture whose unit is one texel."""
    down, right = np.gradient(height)
    normals = np.stack([-right, down, np.ones_like(height)], axis=-1)
    result: Array = normals / np.linalg.norm(normals, axis=-1, keepdims=True) / 2 + 0.5
    return result


def encode(picture: Array) -> bytes:
    """Return a PNG where there is alpha, and otherwise a JPEG."""
    image = Image.fromarray(np.round(np.clip(picture, 0, 1) * 255).astype(np.uint8))
    file = io.BytesIO()
    if image.mode == "RGBA":
        image.save(file, "PNG", compress_level=9)
    else:
        image.save(file, "JPEG", quality=90, subsampling=0, optimize=True)
    return file.getvalue()
