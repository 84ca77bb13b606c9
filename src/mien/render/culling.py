"""Spares the rasteriser work that cannot show: what is out of the picture, and what is covered."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mien.avatar.model import Mesh
from mien.avatar.rotation import Array

RISE = 0.12
"""What lies more metres than this below the picture stays out while the actor is upright."""
_LAYERED = ("skin", "cloth")
_BURIED = 0.15
"""A vertex that gets less of the sky's light than this is in the mouth or under something."""


def in_reach(mesh: Mesh, joints: tuple[str, ...], lowest: float) -> NDArray[np.bool_]:
    """Pick the triangles above a height, and the arms, which may rise from anywhere."""
    on_arm = np.array([("Arm" in joint or "Hand" in joint) for joint in joints])
    near = (mesh.attributes["POSITION"][:, 1] > lowest) | on_arm[mesh.attributes["JOINTS_0"][:, 0]]
    return np.asarray(near[mesh.triangles].any(axis=1))


def keeps_low(hips: Array, rest: Array, moved: Array) -> bool:
    """Return whether what `in_reach` leaves out is out of a picture that has `moved` so far."""
    _, rise, ahead = hips - rest - moved
    return bool(rise < RISE / 3 and abs(ahead) < RISE)


def front_first(mesh: Mesh) -> Mesh:
    """Order an opaque mesh so that the depth test saves shading its back and its insides."""
    if mesh.material.shading not in _LAYERED:
        return mesh
    a, b, c = mesh.attributes["POSITION"][mesh.triangles.T]
    rank = (np.cross(b - a, c - a)[:, 2] < 0).astype(np.uint8)
    if (occlusion := mesh.attributes.get("COLOR_0")) is not None:
        rank[occlusion[mesh.triangles, 0].max(axis=1) < _BURIED] += 2
    return replace(mesh, triangles=mesh.triangles[np.argsort(rank, kind="stable")])
