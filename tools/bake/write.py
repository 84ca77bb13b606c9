"""Writes finished parts and their skeleton as a GLB."""

from typing import Any

import numpy as np

from mien.avatar.glb import INDICES, VERTICES, Glb
from mien.avatar.rig import BONES, MORPHS, PARENTS
from mien.avatar.rotation import unit
from tools.bake.paint import encode
from tools.bake.part import Part
from tools.bake.surface import Array, Indices, triangles

_UNSEEN = 6e-5
"""A morph's offsets under this many metres are not stored."""
_CREDIT = "Baked by Mien from MakeHuman assets, which the MakeHuman team released under CC0"


def glb_bytes(name: str, parts: list[Part], offsets: dict[str, Array], binds: Array) -> bytes:
    glb = Glb({"asset": {"version": "2.0", "generator": "Mien", "copyright": _CREDIT}})
    for bone in BONES:
        node: dict[str, Any] = {"name": bone, "translation": offsets[bone].round(6).tolist()}
        if children := [i for i, child in enumerate(BONES) if PARENTS[child] == bone]:
            node["children"] = children
        glb.add("nodes", node)
    roots = [glb.add("nodes", {"name": "Armature", "children": [0]})]
    matrices = glb.add_array(binds.transpose(0, 2, 1))
    glb.add("skins", {"joints": list(range(len(BONES))), "inverseBindMatrices": matrices})
    glb.add("samplers", {"magFilter": 9729, "minFilter": 9987, "wrapS": 33071, "wrapT": 33071})
    for part in parts:
        roots.append(glb.add("nodes", {"name": part.name, "mesh": _mesh(glb, part), "skin": 0}))
    glb.doc["scene"] = glb.add("scenes", {"name": name, "nodes": roots})
    return glb.to_bytes()


def _mesh(glb: Glb, part: Part) -> int:
    surface = part.surface
    corners = np.stack([surface.quads, surface.uv_quads], axis=-1).reshape(-1, 2)
    pairs, quads = np.unique(corners, axis=0, return_inverse=True)
    vertex, uv = pairs.T
    faces = triangles(quads.reshape(-1, 4))
    normals = surface.normals() if part.normals is None else part.normals
    normals[~normals.any(axis=1)] = (0, 0, 1)

    joints = np.argsort(-surface.weights[vertex], axis=1, kind="stable")[:, :4]
    weights = np.take_along_axis(surface.weights[vertex], joints, axis=1)
    weights[weights < 1e-3] = 0
    arrays = {
        "POSITION": _coarse(surface.positions, 18)[vertex],
        "NORMAL": _coarse(normals, 12)[vertex],
        "TEXCOORD_0": _coarse(surface.uvs, 16)[uv],
        "JOINTS_0": np.where(weights > 0, joints, 0).astype(np.uint8),
        "WEIGHTS_0": weights / weights.sum(axis=1, keepdims=True),
    }
    if part.occlusion is not None:
        arrays["COLOR_0"] = np.repeat(
            _coarse(np.clip(part.occlusion, 0, 1), 8)[vertex, None], 3, axis=1
        )
    if part.normal_map is not None or part.shading == "hair":
        arrays["TANGENT"] = _coarse(_tangents(arrays, faces), 12)
    primitive: dict[str, Any] = {
        "attributes": {k: glb.add_array(v, k == "POSITION", VERTICES) for k, v in arrays.items()},
        "indices": glb.add_array(faces.ravel().astype(np.uint16), target=INDICES),
        "material": _material(glb, part),
    }

    targets = {}
    for name, morph in zip(MORPHS, surface.morphs.swapaxes(0, 1), strict=True):
        moves = np.linalg.norm(morph, axis=1, keepdims=True) > _UNSEEN
        # The skin carries all 52, so that one mesh serves tools that look no further.
        if moves.any() or part.shading == "skin":
            targets[name] = {"POSITION": glb.add_sparse(_coarse(morph * moves, 17)[vertex])}
            if part.shading == "skin":
                bend = surface.normals(surface.positions + morph) - normals
                bends = np.linalg.norm(bend, axis=1, keepdims=True) > 0.02
                targets[name]["NORMAL"] = glb.add_sparse(_coarse(bend * bends, 8)[vertex])
    mesh: dict[str, Any] = {"name": part.name, "primitives": [primitive]}
    if targets:
        primitive["targets"] = list(targets.values())
        mesh |= {"weights": [0.0] * len(targets), "extras": {"targetNames": list(targets)}}
    return glb.add("meshes", mesh)


def _coarse(values: Array, bits: int) -> Array:
    """Round to binary places, which lets the wheel and the repository compress the file."""
    return np.round(values * 2.0**bits) / 2.0**bits + 0.0


def _tangents(arrays: dict[str, Any], faces: Indices) -> Array:
    """Return the direction on the surface in which u grows, with glTF's handedness."""
    positions, normals, uvs = arrays["POSITION"], arrays["NORMAL"], arrays["TEXCOORD_0"]
    edges = positions[faces[:, 1:]] - positions[faces[:, :1]]
    steps = uvs[faces[:, 1:]] - uvs[faces[:, :1]]
    per_face = unit(np.linalg.pinv(steps) @ edges)
    axes = np.zeros((len(positions), 2, 3))
    np.add.at(axes, faces, per_face[:, None])
    along = axes[:, 0] + 1e-6 * np.array([0.3, 0.5, 0.7])
    tangents = unit(along - normals * (along * normals).sum(axis=1, keepdims=True))
    upward = (np.cross(normals, tangents) * -axes[:, 1]).sum(axis=1)
    return np.column_stack([tangents, np.where(upward < 0, -1.0, 1.0)])


def _material(glb: Glb, part: Part) -> int:
    def texture(picture: Array) -> dict[str, int]:
        kind = "image/png" if picture.shape[-1] == 4 else "image/jpeg"
        image = glb.add("images", {"bufferView": glb.add_bytes(encode(picture)), "mimeType": kind})
        return {"index": glb.add("textures", {"source": image, "sampler": 0})}

    surface: dict[str, Any] = {
        "baseColorTexture": texture(part.albedo),
        "metallicFactor": 0.0,
        "roughnessFactor": part.roughness,
    }
    material = {
        "name": part.name,
        "pbrMetallicRoughness": surface,
        "extras": {"shading": part.shading},
        "doubleSided": part.shading in ("hair", "fringe", "cloth"),
    }
    if part.roughness_map is not None:
        surface["metallicRoughnessTexture"] = texture(np.dstack([part.roughness_map] * 3))
    if part.normal_map is not None:
        material["normalTexture"] = texture(part.normal_map)
    if part.albedo.shape[-1] == 4:
        # Viewers that do not sort layers draw cut-out hair better than blended hair.
        cut_out = {"alphaMode": "MASK", "alphaCutoff": 0.4}
        material |= cut_out if part.shading == "hair" else {"alphaMode": "BLEND"}
    return glb.add("materials", material)
