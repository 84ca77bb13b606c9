"""Rotations as xyzw unit quaternions. Every function broadcasts over leading axes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

IDENTITY: Array = np.array([0.0, 0.0, 0.0, 1.0])


def unit(vectors: ArrayLike) -> Array:
    """Return the vectors at length 1; a zero vector stays zero."""
    v = np.asarray(vectors, np.float64)
    result: Array = v / np.maximum(np.linalg.norm(v, axis=-1, keepdims=True), 1e-12)
    return result


def about(axis: ArrayLike, radians: ArrayLike) -> Array:
    half = np.asarray(radians, np.float64)[..., None] / 2
    xyz = unit(axis) * np.sin(half)
    return np.concatenate([xyz, np.broadcast_to(np.cos(half), (*xyz.shape[:-1], 1))], axis=-1)


def from_degrees(angles: ArrayLike) -> Array:
    """Return the rotation that turns about Z, then X, then Y, by the xyz `angles`."""
    x, y, z = np.moveaxis(np.radians(np.asarray(angles, np.float64)), -1, 0)
    return multiply(multiply(about((0, 1, 0), y), about((1, 0, 0), x)), about((0, 0, 1), z))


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
    twice = 2 * np.cross(q[..., :3], v)
    turned: Array = v + q[..., 3:] * twice + np.cross(q[..., :3], twice)
    return turned


def between(a: ArrayLike, b: ArrayLike) -> Array:
    """Return the shortest rotation from direction `a` to direction `b`."""
    u, v = np.broadcast_arrays(unit(a), unit(b))
    w = 1 + (u * v).sum(axis=-1, keepdims=True)
    any_normal = np.cross(u, np.where(np.abs(u[..., :1]) < 0.9, (1.0, 0, 0), (0, 1.0, 0)))
    return unit(np.concatenate([np.where(w < 1e-12, any_normal, np.cross(u, v)), w], axis=-1))


def matrix(q: Array) -> Array:
    """Return the 3×3 matrices that rotate column vectors."""
    return np.swapaxes(rotate(q[..., None, :], np.eye(3)), -1, -2)
