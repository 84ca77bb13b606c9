"""The rims of the mouth and the eyes, and the corrections that make them shut exactly."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csgraph

from mien.avatar.rig import MORPHS, SIDES
from tools.bake.surface import Array, Indices, Mask, Surface, smoothstep

_KEEP_LIPS_TOGETHER = (
    *("mouthPucker", "mouthLeft", "mouthRight", "mouthSmile", "mouthFrown", "mouthDimple"),
    *("mouthPress", "mouthStretch", "mouthShrugLower", "mouthRollUpper", "cheek", "noseSneer"),
)


class Opening:
    """The loop of vertices where two lips, or two lids, meet."""

    def __init__(self, head: Surface, lining: Mask, ring: int, reach: float) -> None:
        """`lining` is the faces inside; the loop is `ring` faces further out.

        A correction at the loop fades out over `reach` metres of skin.
        """
        self.inside = head.vertices_of(lining)
        self.rings = head.rings(self.inside)
        self.loop: Indices = np.flatnonzero(self.rings == ring)
        x, y, _ = head.positions[self.loop].T
        graph = head.graph()

        between_corners = np.flatnonzero((x > x.min()) & (x < x.max()))
        arcs = self.loop[between_corners]
        arc = csgraph.connected_components(graph[arcs][:, arcs])[1]
        top = max((0, 1), key=lambda label: y[between_corners][arc == label].mean())
        self._is_upper = np.isin(self.loop, arcs[arc == top])
        is_lower = np.isin(self.loop, arcs[arc != top])
        self.upper, self.lower = (
            self.loop[edge][np.argsort(x[edge])] for edge in (~is_lower, ~self._is_upper)
        )
        self._x = head.positions[:, 0]

        distances = csgraph.dijkstra(graph, indices=self.loop)
        self.distance: Array = distances.min(axis=0)
        pull = 1 / (np.minimum(distances, 1) + 1e-5) ** 5
        self._spread = (pull / pull.sum(axis=0) * smoothstep(reach, 0, self.distance)).T

    def along(self, edge: Indices, values: Array, x: Array) -> Array:
        """Interpolate per-vertex values along `upper` or `lower`, at rest positions `x`."""
        return np.stack([np.interp(x, self._x[edge], v) for v in values[edge].T], axis=-1)

    def closing(self, shape: Array, upper_share: float) -> Array:
        """Return the offsets that shut `shape`, which may be positions or a morph."""
        x = self._x[self.loop]
        gap = self.along(self.upper, shape, x) - self.along(self.lower, shape, x)
        share = np.where(self._is_upper, -upper_share, 1 - upper_share)
        offsets: Array = self._spread @ (gap * share[:, None])
        return offsets


def sealed(head: Surface, mouth: Opening, eyes: list[Opening]) -> Surface:
    """Return the head with lips that meet at rest and in closed-lip morphs, and lids that shut."""
    head = head.moved(mouth.closing(head.positions, 0.5))
    morphs = head.morphs.copy()
    named = {name: morphs[:, index] for index, name in enumerate(MORPHS)}
    for name, morph in named.items():
        if name.startswith(_KEEP_LIPS_TOGETHER):
            morph += mouth.closing(morph, 0.5)
    named["mouthClose"] += mouth.closing(named["jawOpen"] + named["mouthClose"], 0.3)
    for side, eye in zip(SIDES, eyes, strict=True):
        blink = named[f"eyeBlink{side}"]
        blink += eye.closing(head.positions + blink, 0.85)
    return replace(head, morphs=morphs)
