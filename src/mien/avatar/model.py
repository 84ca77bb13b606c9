"""An actor's meshes and materials, read from its GLB into arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mien.avatar.glb import Glb
from mien.avatar.skeleton import Skeleton
from mien.performance import Floats


@dataclass(frozen=True)
class Material:
    shading: str
    """Which of the renderer's models lights it: skin, eye, hair, cloth, mouth or veil."""
    roughness: float
    images: Mapping[str, bytes]
    """Encoded pictures for "albedo", and perhaps "normal" and "roughness"."""


@dataclass(frozen=True)
class Mesh:
    name: str
    attributes: Mapping[str, NDArray[Any]]
    """By glTF name, in the bind pose. COLOR_0 holds the baked occlusion."""
    triangles: NDArray[np.uint32]
    morph_names: tuple[str, ...]
    moving: NDArray[np.intp]
    """The vertices that any morph moves."""
    morphs: Floats
    """(morph, moving vertex, 6): the change of position, then of normal."""
    material: Material

    def shaped(self, weights: Mapping[str, float]) -> Floats:
        """Return each vertex's position and normal, (vertices, 6), under the morph weights."""
        shape = np.hstack([self.attributes["POSITION"], self.attributes["NORMAL"]])
        change = np.zeros(self.morphs.shape[1:], np.float32)
        for name, morph in zip(self.morph_names, self.morphs, strict=True):
            if weight := weights.get(name):
                change += morph * np.float32(weight)
        shape[self.moving] += change
        return shape


@dataclass(frozen=True)
class Model:
    skeleton: Skeleton
    joints: tuple[str, ...]
    inverse_binds: Floats
    """A 4×4 matrix for each of `joints`, acting on column vectors."""
    meshes: tuple[Mesh, ...]

    @classmethod
    def of(cls, glb: Glb) -> "Model":
        skin = glb.doc["skins"][0]
        return cls(
            Skeleton.of(glb),
            tuple(glb.doc["nodes"][joint]["name"] for joint in skin["joints"]),
            glb.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1),
            tuple(_mesh(glb, mesh) for mesh in glb.doc["meshes"]),
        )


def _mesh(glb: Glb, mesh: dict[str, Any]) -> Mesh:
    (primitive,) = mesh["primitives"]
    attributes = {name: glb.array(index) for name, index in primitive["attributes"].items()}
    targets = primitive.get("targets", [])
    morphs = np.zeros((len(targets), len(attributes["POSITION"]), 6), np.float32)
    for morph, target in zip(morphs, targets, strict=True):
        morph[:, :3] = glb.array(target["POSITION"])
        if "NORMAL" in target:
            morph[:, 3:] = glb.array(target["NORMAL"])
    moving = np.flatnonzero(morphs.any(axis=(0, 2)))
    return Mesh(
        mesh["name"],
        attributes,
        glb.array(primitive["indices"]).astype(np.uint32).reshape(-1, 3),
        tuple(mesh.get("extras", {}).get("targetNames", ())),
        moving,
        np.ascontiguousarray(morphs[:, moving]),
        _material(glb, glb.doc["materials"][primitive["material"]]),
    )


def _material(glb: Glb, material: dict[str, Any]) -> Material:
    surface = material["pbrMetallicRoughness"]
    slots = {
        "albedo": surface.get("baseColorTexture"),
        "normal": material.get("normalTexture"),
        "roughness": surface.get("metallicRoughnessTexture"),
    }

    def picture(texture: int) -> bytes:
        image = glb.doc["images"][glb.doc["textures"][texture]["source"]]
        return bytes(glb.view(image["bufferView"]))

    images = {name: picture(slot["index"]) for name, slot in slots.items() if slot}
    return Material(material["extras"]["shading"], surface["roughnessFactor"], images)
