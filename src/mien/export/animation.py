"""The actor's GLB with the take added as one linear animation of bones and morph weights."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from mien.avatar.cast import member
from mien.avatar.glb import read_glb
from mien.avatar.rig import BONES
from mien.performance import Floats, Performance

NAME = "Performance"


def write_glb(take: Performance, path: Path) -> None:
    glb = read_glb(member(take.actor).glb.read_bytes())
    if take.frames:
        times = glb.add_array((np.arange(take.frames) / take.fps).astype(np.float32), bounds=True)
        samplers: list[dict[str, Any]] = []
        channels = []
        for node, target, values in _tracks(take, glb.doc):
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": target}})
            output = glb.add_array(np.ascontiguousarray(values, np.float32))
            samplers.append({"input": times, "output": output, "interpolation": "LINEAR"})
        glb.doc["animations"] = [{"name": NAME, "samplers": samplers, "channels": channels}]
    path.write_bytes(glb.to_bytes())


def _tracks(take: Performance, doc: dict[str, Any]) -> Iterator[tuple[int, str, Floats]]:
    """Yield a node's index, the property that moves, and its values."""
    still = np.zeros(take.frames, np.float32)
    for index, node in enumerate(doc["nodes"]):
        if "mesh" in node:
            names = doc["meshes"][node["mesh"]].get("extras", {}).get("targetNames")
            if names:
                weights = np.column_stack([take.curves.get(name, still) for name in names])
                yield index, "weights", weights.ravel()
            continue
        name = node.get("name")
        if name in take.rotations:
            yield index, "rotation", _short_way(take.rotations[name])
        if name == BONES[0]:
            yield index, "translation", take.root + np.float32(node.get("translation", 0))


def _short_way(turns: Floats) -> Floats:
    """Return unit quaternions whose signs agree, so that no player turns the long way round."""
    flips = np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1)
    signs = np.concatenate([[1], np.cumprod(flips)])
    unit: Floats = turns * (signs / np.linalg.norm(turns, axis=1))[:, None]
    return unit
