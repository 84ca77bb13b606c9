"""Measures the lips on an exported GLB, from its vertices and its animation alone."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from mien.avatar.glb import read_glb
from mien.avatar.model import Mesh, Model

Array = NDArray[np.float64]


class LipGauge:
    """Lengths are millimetres, a value for each of `times`."""

    def __init__(self, path: Path) -> None:
        glb = read_glb(path.read_bytes())
        meshes = {mesh.name: mesh for mesh in Model.of(glb).meshes}
        (animation,) = glb.doc["animations"]
        (sampler,) = (
            animation["samplers"][channel["sampler"]]
            for channel in animation["channels"]
            if glb.doc["nodes"][channel["target"]["node"]]["name"] == "Skin"
        )
        self.times = glb.array(sampler["input"])
        self._skin = skin = meshes["Skin"]
        self._weights = glb.array(sampler["output"]).reshape(len(self.times), -1)

        rest, drop = _rest_and_drop(skin)
        teeth, teeth_drop = _rest_and_drop(meshes["Teeth"])
        incisors = teeth[(teeth_drop < 3) & (np.abs(teeth[:, 0]) < 6)]
        incisors = incisors[incisors[:, 2] > incisors[:, 2].max() - 7]
        edge = incisors[incisors[:, 1] < incisors[:, 1].min() + 0.7]

        x, y, z = rest.T
        lips = (np.abs(y - edge[0, 1]) < 12) & (z > edge[:, 2].max() - 1)
        on_jaw = drop > 0.5 * drop[lips].max()
        upper, lower = (self._track(lips & side & (np.abs(x) < 0.3)) for side in (~on_jaw, on_jaw))
        self.gap: Array = np.maximum(upper[..., 1].min(axis=1) - lower[..., 1].max(axis=1), 0)
        """The opening between the lips, seen from the front, at the middle."""

        lower_lip = self._track(lips & on_jaw & (np.abs(x) < 6))
        triangles = meshes["Teeth"].triangles
        faces = teeth[triangles[teeth_drop[triangles[:, 0]] < 3]]
        faces = faces[(np.linalg.norm(faces[:, :1] - edge, axis=-1) < 2).any(axis=1)]
        shares = np.array([(a, b, 4 - a - b) for a in range(5) for b in range(5 - a)]) / 4
        self.to_teeth: Array = (
            KDTree((shares @ faces).reshape(-1, 3)).query(lower_lip)[0].min(axis=1)
        )
        """From the lower lip to the edge of the upper front teeth."""

        # The corners end the seam, along which two lips touch that the jaw would part.
        near = np.flatnonzero((np.abs(y - edge[0, 1]) < 12) & (z > edge[:, 2].max() - 20))
        touching = np.linalg.norm(rest[near, None] - rest[near], axis=-1) < 0.6
        seam = near[(touching & (np.abs(drop[near, None] - drop[near]) > 1)).any(axis=1)]
        corners = self._track(
            np.isin(np.arange(len(x)), seam[[x[seam].argmin(), x[seam].argmax()]])
        )
        self.width: Array = np.ptp(corners[..., 0], axis=1)

    def during(self, values: Array, start: float, end: float) -> Array:
        """Return the values on the frames between two times, or else on the nearest frame."""
        inside = (self.times >= start) & (self.times <= end)
        nearest = np.abs(self.times - (start + end) / 2).argmin()
        return values[inside] if inside.any() else values[[nearest]]

    def _track(self, chosen: NDArray[np.bool_]) -> Array:
        skin = self._skin
        morphs = np.zeros((len(skin.morphs), len(chosen), 3))
        morphs[:, skin.moving] = skin.morphs[..., :3]
        moved = np.tensordot(self._weights, morphs[:, chosen], 1)
        return 1000 * (skin.attributes["POSITION"][chosen] + moved)


def _rest_and_drop(mesh: Mesh) -> tuple[Array, Array]:
    rest, opened = (1000 * mesh.shaped({"jawOpen": w})[:, :3].astype(float) for w in (0, 1))
    return rest, rest[:, 1] - opened[:, 1]
