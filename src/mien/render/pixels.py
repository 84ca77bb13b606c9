"""Pictures as one number a pixel, which NumPy moves four times as fast as channels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]
"""The bytes of each are red, green, blue and alpha."""

_PIXEL = np.dtype("<u4")
_FAINTEST, _OPAQUE = 1 << 24, 255 << 24
_TRUSTED = 12 << 24
"""Below this alpha, eight bits hold too little of a premultiplied colour to restore it."""
_BLEED = 2
"""The pixels that a colour spreads past the outline: as far as a video's chroma reaches."""


def channels(pixels: Pixels) -> NDArray[np.uint8]:
    """Return a view with a last axis of four channels."""
    return pixels[..., None].view(np.uint8)


def packed(values: NDArray[Any]) -> Pixels:
    return np.ascontiguousarray(values, np.uint8).view(_PIXEL)[..., 0]


def bounds(layer: Pixels) -> tuple[slice, slice] | None:
    """Return the rows and columns that hold anything, with a margin for edges and bleeding."""
    rows = np.flatnonzero(layer.max(axis=1))
    if not len(rows):
        return None
    columns = np.flatnonzero(layer[rows[0] : rows[-1] + 1].max(axis=0))
    margin = _BLEED + 1
    down, across = (slice(max(at[0] - margin, 0), at[-1] + 1 + margin) for at in (rows, columns))
    return down, across


def lay_over(picture: Pixels, layer: Pixels) -> None:
    """Put a layer with premultiplied alpha over a picture with straight alpha, in place."""
    solid = layer >= _OPAQUE
    np.copyto(picture, layer, where=solid)
    at = np.divmod(np.flatnonzero((layer >= _FAINTEST) ^ solid), layer.shape[1])
    top, under = (channels(pixels[at]).astype(np.float32) for pixels in (layer, picture))
    showing = under[:, 3:] * (1 - top[:, 3:] / 255)
    alpha = top[:, 3:] + showing
    mixed = (top * 255 + under * showing) / alpha
    mixed[:, 3:] = alpha
    picture[at] = packed(np.minimum(mixed + 0.5, 255))


def bleed(picture: Pixels) -> None:
    """Give clear pixels the colour of the outline beside them, in place.

    Codecs and scalers mix neighbours whatever their alpha, and black ones would leave a fringe.
    """
    coloured = picture >= _TRUSTED
    before, after, whole = slice(None, -1), slice(1, None), slice(None)
    for _ in range(_BLEED):
        for one, other in ((before, after), (after, before)):
            for into, out_of in (((one, whole), (other, whole)), ((whole, one), (whole, other))):
                taking = coloured[out_of] > coloured[into]
                at = np.divmod(np.flatnonzero(taking), taking.shape[1])
                channels(picture[into])[*at, :3] = channels(picture[out_of])[*at, :3]
                coloured[into] |= taking
