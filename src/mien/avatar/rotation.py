"""Rotations as xyzw unit quaternions. Every function broadcasts over leading axes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

IDENTITY: Array = np.array([0.0, 0.0, 0.0, 1.0])
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def unit(vectors: ArrayLike) -> Array:
    """Return the vectors at length 1; a zero vector stays zero."""
    v = np.asarray(vectors, np.float64)
    result: Array = v / np.maximum(np.sqrt((v * v).sum(axis=-1, keepdims=True)), 1e-12)
    return result


def cross(a: Array, b: Array) -> Array:
    """As `np.cross`, which spends most of a call on a piece's few frames in checking axes."""
    result: Array = a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)
    return result


def about(axis: ArrayLike, radians: ArrayLike) -> Array:
    half = np.asarray(radians, np.float64)[..., None] / 2
    xyz = unit(axis) * np.sin(half)
    return np.concatenate([xyz, np.broadcast_to(np.cos(half), (*xyz.shape[:-1], 1))], axis=-1)


def from_degrees(angles: ArrayLike) -> Array:
    """Return the rotation that turns about Z, then X, then Y, by the xyz `angles`."""
    half = np.radians(np.asarray(angles, np.float64)) / 2
    (sx, sy, sz), (cx, cy, cz) = (np.moveaxis(f(half), -1, 0) for f in (np.sin, np.cos))
    return np.stack(
        [
            cy * sx * cz + sy * cx * sz,
            sy * cx * cz - cy * sx * sz,
            cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz,
        ],
        axis=-1,
    )


def multiply(a: Array, b: Array) -> Array:
    """Return the rotation `b` followed by `a`."""
    ax, ay, az, aw = (a[..., i] for i in range(4))
    bx, by, bz, bw = (b[..., i] for i in range(4))
    return np.stack(
        [
            aw * bx + ax * bw + ay * bz - az * by,
            aw * by - ax * bz + ay * bw + az * bx,
            aw * bz + ax * by - ay * bx + az * bw,
            aw * bw - ax * bx - ay * by - az * bz,
        ],
        axis=-1,
    )


def inverse(q: Array) -> Array:
    return np.concatenate([-q[..., :3], q[..., 3:]], axis=-1)


def rotate(q: Array, vectors: ArrayLike) -> Array:
    v = np.asarray(vectors, np.float64)
    twice = 2 * cross(q[..., :3], v)
    turned: Array = v + q[..., 3:] * twice + cross(q[..., :3], twice)
    return turned


def between(a: ArrayLike, b: ArrayLike) -> Array:
    """Return the shortest rotation from direction `a` to direction `b`."""
    u, v = np.broadcast_arrays(unit(a), unit(b))
    w = 1 + (u * v).sum(axis=-1, keepdims=True)
    any_normal = cross(u, np.where(np.abs(u[..., :1]) < 0.9, (1.0, 0, 0), (0, 1.0, 0)))
    return unit(np.concatenate([np.where(w < 1e-12, any_normal, cross(u, v)), w], axis=-1))


def matrix(q: Array) -> Array:
    """Return the 3×3 matrices that rotate column vectors."""
    return np.swapaxes(rotate(q[..., None, :], np.eye(3)), -1, -2)


def to_degrees(q: Array) -> Array:
    """Return the angles that `from_degrees` takes."""
    x, y, z, w = (q[..., i] for i in range(4))
    pitch = np.arcsin(np.clip(2 * (w * x - y * z), -1, 1))
    yaw = np.arctan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y))
    roll = np.arctan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z))
    angles: Array = np.degrees(np.stack([pitch, yaw, roll], axis=-1))
    return angles


def from_vector(radians: Array) -> Array:
    """Return the rotation about a vector by its length."""
    return about(radians, np.sqrt((radians * radians).sum(axis=-1)))


def to_vector(q: Array) -> Array:
    q = np.where(q[..., 3:] < 0, -q, q)
    vector: Array = unit(q[..., :3]) * 2 * np.arccos(np.minimum(q[..., 3:], 1))
    return vector


def aligned(axis: ArrayLike, axis_goal: ArrayLike, side: ArrayLike, side_goal: ArrayLike) -> Array:
    """Return the rotation that takes `axis` to its goal, and `side` as near to its as it can."""
    swing, goal = between(axis, axis_goal), unit(axis_goal)
    swung, wanted = rotate(swing, side), np.asarray(side_goal, np.float64)
    sine = (cross(swung, wanted) * goal).sum(axis=-1)
    cosine = (swung * wanted).sum(axis=-1) - (swung * goal).sum(axis=-1) * (wanted * goal).sum(-1)
    return multiply(about(goal, np.arctan2(sine, cosine)), swing)
