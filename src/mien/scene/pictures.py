"""A user's pictures: checked once when they are read, kept encoded, and decoded when shown."""

import io
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from mien.errors import InputError
from mien.files import PathLike, existing
from mien.limits import PICTURE_SIDE

if TYPE_CHECKING:
    from PIL.Image import Image

_KEPT = ("PNG", "JPEG", "WEBP", "GIF")
"""What a browser shows as it is. The rest is stored as PNG."""
_READ = (*_KEPT, "BMP", "TIFF", "AVIF", "PPM", "TGA", "ICO")
_FIX = "Save it as PNG or JPEG."
_MOST_BYTES = PICTURE_SIDE * PICTURE_SIDE * 8 + 1_000_000
"""The largest picture, with four channels of 16 bits and no compression."""


def read_picture(path: PathLike, what: str = "picture") -> bytes:
    """Return a picture file as bytes that `decode` takes. `what` names it for the user."""
    file = existing(path, what)
    try:
        with file.open("rb") as stream:
            data = stream.read(_MOST_BYTES) if file.stat().st_size < _MOST_BYTES else b"?"
    except OSError as error:
        raise InputError(f"{file}: the {what} cannot be read: {error.strerror}.") from None
    try:
        image = _load(data, what)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    return data if image.format in (*_KEPT, "MPO") else as_png(data)


def check_picture(data: bytes, what: str = "picture") -> None:
    """Refuse bytes that `decode` could not show."""
    _load(data, what)


def as_png(data: bytes) -> bytes:
    stream = io.BytesIO()
    decode(data).save(stream, "PNG", compress_level=3)
    return stream.getvalue()


def decode(data: bytes) -> "Image":
    """Return the picture upright, as 8-bit sRGB: "RGB", or "RGBA" where it can be seen through."""
    from PIL import Image, ImageOps

    image = _load(data, "picture")
    profile = image.info.get("icc_profile")
    # A damaged EXIF block or colour profile is no reason to refuse the pixels.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        # Pillow would clip these at 255 instead of scaling them.
        values = np.nan_to_num(np.asarray(image, np.float32))
        white = max(values.max(), 1.0 if image.mode == "F" else 65535.0)
        image = Image.fromarray((values.clip(0) * (255 / white) + 0.5).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile:
        with suppress(Exception):
            return _to_srgb(image if image.mode == "CMYK" else image.convert(mode), profile, mode)
    return image.convert(mode)


def _to_srgb(image: "Image", profile: bytes, mode: str) -> "Image":
    from PIL import ImageCms

    own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
    if ImageCms.getProfileDescription(own).startswith("sRGB"):
        return image.convert(mode)
    srgb = ImageCms.createProfile("sRGB")
    return ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image.convert(mode)


def _load(data: bytes, what: str) -> "Image":
    from PIL import Image, UnidentifiedImageError

    if not data:
        raise InputError(f"the {what} is an empty file. {_FIX}")
    too_large = f"over the limit of {PICTURE_SIDE:,} pixels a side. Scale it down."
    Image.init()
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=[f for f in _READ if f in Image.OPEN])
            if max(image.size) <= PICTURE_SIDE:
                image.load()
                return image
    except Image.DecompressionBombError:
        raise InputError(f"the {what} is {too_large}") from None
    except UnidentifiedImageError:
        raise InputError(f"the {what} is not a PNG, JPEG, WebP, GIF, BMP or TIFF. {_FIX}") from None
    except Exception as error:  # The decoders raise many kinds.
        raise InputError(f"the {what} is damaged or cut short ({error}). {_FIX}") from None
    raise InputError(f"the {what} is {image.width}x{image.height}, which is {too_large}")
