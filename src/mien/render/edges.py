"""Anti-aliasing after the fact, for a CPU, where multisampling triples the cost of a frame.

A jagged edge is a chain of straight runs with a step at each end. The pixels beside a run are
blended across it by the share of them that a line from step to step would cover. Only a few pixels
in a hundred lie on an edge, so arrays of those are far cheaper than a shader over them all.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mien.render.pixels import Pixels, channels, packed

_CONTRAST = 12
"""The least jump in brightness, out of 255, that is an edge."""
_SOFT = 0.4
"""An edge is soft where the pixels on either side carry on its jump by this share of it."""
_DIAGONAL = 0.125
"""The share that crosses a run of one pixel."""

Indices = NDArray[np.intp]
Blends = tuple[Indices, Indices, NDArray[np.float32]]
"""Pixels, the neighbour that each takes colour from, and how much."""


def smooth_edges(layer: Pixels) -> Pixels:
    """Return a layer of premultiplied pixels with its edges smoothed."""
    # The rim gives every run a neighbour at each end.
    padded = np.pad(layer, 1, mode="edge")
    height, width = padded.shape
    luma = np.asarray(Image.fromarray(channels(padded)).convert("L"))
    # With the alpha in it, the outline is an edge even where the actor is black.
    level = np.add(luma, channels(padded)[..., 3] >> 1, dtype=np.int16)

    below = np.abs(level[1:] - level[:-1]) >= _CONTRAST
    below[:, [0, -1]] = False
    beside = np.abs(level[:, 1:] - level[:, :-1]) >= _CONTRAST
    beside[[0, -1]] = False
    columns, rows = np.divmod(np.flatnonzero(beside.T), height)
    lying = _blends(level.ravel(), np.flatnonzero(below), 1, width)
    upright = _blends(level.ravel(), rows * width + columns, width, 1)
    here, there = np.concatenate([lying[:2], upright[:2]], axis=1)
    share = np.concatenate([lying[2], upright[2]])
    # A pixel beside several runs keeps its greatest share, which is written last.
    weight = (share * 128 + 0.5).astype(np.uint8)
    order = np.argsort(weight, kind="stable")
    here, there, flat = here[order], there[order], padded.ravel()
    own, other = (channels(flat[at]).astype(np.int16) for at in (here, there))
    flat[here] = packed(own + ((other - own) * weight[order, None] + 64 >> 7))
    return padded[1:-1, 1:-1]


def _blends(level: NDArray[np.int16], near: Indices, along: int, across: int) -> Blends:
    """`near` lists, run by run, the pixels that differ from the one `across` from them."""
    before, own, other, after = (level.take(near + k * across, mode="clip") for k in range(-1, 3))
    # A jump that is part of a slope, as at the soft edge of hair, is smooth already.
    slope = np.sign(other - own) * (after - other + own - before)
    near = near[slope < _SOFT * np.abs(other - own)]
    jump = level[near + across] - level[near]
    middle = level[near + across] + level[near]
    size = np.abs(jump)
    starts = np.ones(len(near), bool)
    starts[1:] = (
        (np.diff(near) != along)
        | ((jump[1:] > 0) != (jump[:-1] > 0))
        | (2 * np.abs(np.diff(middle)) > np.maximum(size[1:], size[:-1]))
    )
    first = np.flatnonzero(starts)
    lengths = np.diff(first, append=len(near))

    def step(end: Indices, outward: int) -> NDArray[np.int16]:
        """Return 1 where the edge turns to the near side at this end, -1 to the far, else 0."""
        past = near[end] + outward
        change = level[past] + level[past + across] - middle[end]
        turn: NDArray[np.int16] = np.sign(change) * np.sign(jump[end])
        turn[2 * np.abs(change) <= size[end]] = 0
        return turn

    behind, ahead = step(first, -along), step(first + lengths - 1, along)
    run = np.repeat(np.arange(len(first)), lengths)
    offset = ((np.arange(len(near)) - first[run] + 0.5) / lengths[run] - 0.5).astype(np.float32)
    turns = np.concatenate([np.where(offset > 0, ahead[run], behind[run]), ahead[lengths == 1]])
    shares = np.where(lengths[run] == 1, np.float32(_DIAGONAL), np.abs(offset))
    alone = first[lengths == 1]
    near, shares = np.concatenate([near, near[alone]]), np.concatenate([shares, shares[alone]])
    kept = np.flatnonzero(turns)
    near, far_side = near[kept], turns[kept] < 0
    return near + across * far_side, near + across * ~far_side, shares[kept]
