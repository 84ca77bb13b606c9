"""A quad mesh that carries its morphs and skin weights through cutting and subdivision."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from mien.avatar.rig import BONES, MORPHS
from mien.avatar.rotation import unit

Array = NDArray[np.float64]
Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Surface:
    positions: Array
    """(vertex, 3), in metres."""
    morphs: Array
    """(vertex, morph, 3), in the order of `rig.MORPHS`."""
    weights: Array
    """(vertex, bone), in the order of `rig.BONES`."""
    quads: Indices
    uvs: Array
    uv_quads: Indices

    def keep(self, faces: Mask) -> "Surface":
        used, quads = np.unique(self.quads[faces], return_inverse=True)
        used_uvs, uv_quads = np.unique(self.uv_quads[faces], return_inverse=True)
        return Surface(
            self.positions[used],
            self.morphs[used],
            self.weights[used],
            quads.reshape(-1, 4),
            self.uvs[used_uvs],
            uv_quads.reshape(-1, 4),
        )

    def subdivided(self) -> "Surface":
        """Return the surface after one step of Catmull-Clark subdivision."""
        step, quads = _catmull_clark(self.quads, len(self.positions), smooth_border=True)
        uv_step, uv_quads = _catmull_clark(self.uv_quads, len(self.uvs), smooth_border=False)
        morphs = step @ self.morphs.reshape(len(self.morphs), -1)
        return Surface(
            step @ self.positions,
            morphs.reshape(len(morphs), -1, 3),
            step @ self.weights,
            quads,
            uv_step @ self.uvs,
            uv_quads,
        )

    def moved(self, offsets: Array) -> "Surface":
        return replace(self, positions=self.positions + offsets)

    def normals(self, positions: Array | None = None) -> Array:
        corners = (self.positions if positions is None else positions)[self.quads]
        faces = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
        return unit(_incidence(self.quads, len(self.positions)).T @ faces)

    def graph(self) -> Any:
        """Return the edges as a symmetric sparse matrix of their lengths."""
        a, b = _edges(self.quads)[0].T
        lengths = np.linalg.norm(self.positions[a] - self.positions[b], axis=1) + 1e-9
        half = sparse.coo_array((lengths, (a, b)), shape=(len(self.positions),) * 2)
        return (half + half.T).tocsr()

    def rings(self, start: Mask) -> Array:
        """Return how many faces lie between each vertex and the nearest in `start`."""
        incidence = _incidence(self.quads, len(self.positions))
        links = (incidence.T @ incidence).tocsr()
        steps: Array = csgraph.dijkstra(
            links, indices=np.flatnonzero(start), unweighted=True, min_only=True
        )
        return steps

    def blurred(self, values: Array, steps: int) -> Array:
        """Return per-vertex values, averaged with their neighbours `steps` times."""
        links = (self.graph() > 0).astype(float)
        mean = sparse.diags_array(1 / links.sum(axis=1)) @ links
        for _ in range(steps):
            values = (values + mean @ values) / 2
        return values

    def pieces(self) -> Indices:
        """Return the number of the connected piece that each face is in."""
        return _pieces(self.quads)

    def islands(self) -> Indices:
        """Return the number of the uv island that each face is in."""
        return _pieces(self.uv_quads)

    def rim(self) -> Mask:
        """Return the vertices on open edges."""
        edges, numbers = _edges(self.quads)
        return np.isin(np.arange(len(self.positions)), edges[np.bincount(numbers.ravel()) == 1])

    def vertices_of(self, faces: Mask) -> Mask:
        return np.isin(np.arange(len(self.positions)), self.quads[faces])


def joined(*surfaces: Surface) -> Surface:
    starts = np.cumsum([0] + [len(s.positions) for s in surfaces])
    uv_starts = np.cumsum([0] + [len(s.uvs) for s in surfaces])
    return Surface(
        np.concatenate([s.positions for s in surfaces]),
        np.concatenate([s.morphs for s in surfaces]),
        np.concatenate([s.weights for s in surfaces]),
        np.concatenate([s.quads + start for s, start in zip(surfaces, starts, strict=False)]),
        np.concatenate([s.uvs for s in surfaces]),
        np.concatenate([s.uv_quads + start for s, start in zip(surfaces, uv_starts, strict=False)]),
    )


def sheet(points: Array, uvs: Array, bone: str, morphs: Array | None = None) -> Surface:
    """Return a (row, column) grid of points as a surface that follows one bone."""
    index = np.arange(points.shape[0] * points.shape[1]).reshape(points.shape[:2])
    quads = np.stack([index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]], axis=-1)
    weights = np.zeros((index.size, len(BONES)))
    weights[:, BONES.index(bone)] = 1
    morphs = np.zeros((index.size, len(MORPHS), 3)) if morphs is None else morphs
    quads = quads.reshape(-1, 4)
    return Surface(points.reshape(-1, 3), morphs, weights, quads, uvs.reshape(-1, 2), quads)


def triangles(quads: Indices) -> Indices:
    """Split quads in two, and drop the halves that repeat a corner."""
    halves = quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    whole: Indices = halves[(halves != np.roll(halves, 1, axis=1)).all(axis=1)]
    return whole


def smoothstep(low: float | Array, high: float | Array, x: Array) -> Array:
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def _incidence(groups: Indices, vertices: int) -> Any:
    rows = np.repeat(np.arange(len(groups)), groups.shape[1])
    entries = (np.ones(groups.size), (rows, groups.ravel()))
    return sparse.coo_array(entries, shape=(len(groups), vertices)).tocsr()


def _pieces(quads: Indices) -> Indices:
    incidence = _incidence(quads, quads.max() + 1)
    labels: Indices = csgraph.connected_components(incidence @ incidence.T)[1]
    return labels


def _edges(quads: Indices) -> tuple[Indices, Indices]:
    """Return the unique edges, and each face's four edges by number."""
    sides = np.sort(np.stack([quads, np.roll(quads, -1, axis=1)], axis=-1).reshape(-1, 2))
    edges, numbers = np.unique(sides, axis=0, return_inverse=True)
    return edges, numbers.reshape(-1, 4)


def _catmull_clark(quads: Indices, count: int, smooth_border: bool) -> tuple[Any, Indices]:
    """Return the matrix from old vertices to new, and the new quads."""
    edges, face_edges = _edges(quads)
    diagonal = sparse.diags_array
    centres, middles = _incidence(quads, count) / 4, _incidence(edges, count) / 2
    edge_faces = _incidence(face_edges, len(edges)).T
    inner = (edge_faces.sum(axis=1) == 2).astype(float)
    edge_points = diagonal(1 - inner / 2) @ middles + diagonal(inner / 4) @ edge_faces @ centres

    def mean_around(points: Any) -> Any:
        return diagonal(1 / np.maximum(points.sum(axis=0), 1e-9)) @ points.T

    valence = np.maximum(2 * middles.sum(axis=0), 1)
    around = mean_around(centres) @ centres + 2 * mean_around(middles) @ middles
    interior = diagonal(1 / valence) @ (around + diagonal(valence - 3))
    rim = diagonal(1 - inner) @ middles
    on_rim = (rim.sum(axis=0) > 0).astype(float)
    border = sparse.eye_array(count)
    if smooth_border:
        border = (border + mean_around(rim) @ middles) / 2
    vertex_points = diagonal(1 - on_rim) @ interior + diagonal(on_rim) @ border

    ahead = count + face_edges
    centre = np.broadcast_to(count + len(edges) + np.arange(len(quads))[:, None], quads.shape)
    children = np.stack([quads, ahead, centre, np.roll(ahead, 1, axis=1)], axis=-1)
    return sparse.vstack([vertex_points, edge_points, centres]).tocsr(), children.reshape(-1, 4)
