"""The base mesh shaped into one person, and assets fitted onto it."""

import re
from itertools import product
from typing import Any

import numpy as np

from mien.avatar.rig import BONES, MORPHS, SIDES
from tools.bake.sources import Proxy, Sources
from tools.bake.surface import Array, Surface, smoothstep

_SOLE = 0.012
"""How far shoes lift the body, in metres."""


class Figure:
    def __init__(self, sources: Sources, recipe: dict[str, Any]) -> None:
        self._base = base = sources.base_mesh()
        count = len(base.positions)
        targets = _build(recipe["body"])
        for part, traits in recipe["shape"].items():
            for trait, amount in traits.items():
                targets |= sources.targets(part, trait, amount)
        self.positions = base.positions + sum(
            amount * sources.shape(name, count) for name, amount in targets.items()
        )
        # The head grows about the top of the neck, which takes up the difference.
        from_neck = (self.positions - self.group("joint-neck").mean(axis=0)) @ (0, 1, 0.4)
        growth = (recipe["body"]["head"] - 1) * smoothstep(-0.015, 0.05, from_neck)
        self.positions += (self.positions - self.group("joint-head").mean(axis=0)) * growth[:, None]
        self.positions[:, 1] += _SOLE - self.group("body")[:, 1].min()
        self.positions[:, 2] -= self.group("joint-l-ankle")[:, 2].mean()

        # Morphs and assets are made for the base mesh's head, so they grow with this one.
        def head_size(positions: Array) -> Array:
            head = base.quads["body"][..., 0].ravel()
            chin = base.positions[base.quads["joint-jaw"][..., 0], 1].mean()
            size: Array = positions[head[base.positions[head, 1] > chin]].std(axis=0)
            return size

        self._head_scale = head_size(self.positions) / head_size(base.positions)
        morphs = [sources.morph(name, count) * self._head_scale for name in MORPHS]
        self._morphs = np.stack(morphs, axis=1)
        # The face at rest, which the source leaves stern.
        for name, morph in zip(MORPHS, morphs, strict=True):
            self.positions += morph * recipe["rest"].get(re.sub("Left|Right", "", name), 0.0)

        self._weights = np.zeros((count, len(BONES)))
        for name, rows in sources.rig("weights")["weights"].items():
            for vertex, weight in rows:
                self._weights[vertex, BONES.index(name.split(":")[1])] = weight

        rig = sources.rig("rig")
        self.joints: dict[str, Array] = {}
        self.tips: dict[str, Array] = {}
        for name, bone in rig.get("bones", rig).items():
            self.joints[name.split(":")[1]] = self._landmark(bone["head"])
            self.tips[name.split(":")[1]] = self._landmark(bone["tail"])
        self.joints["Head"] = self.group("joint-head").mean(axis=0) - (0, 0.02, 0)
        for side in SIDES:
            self.joints[f"{side}Eye"] = self.group(f"joint-{side[0].lower()}-eye").mean(axis=0)
            # The source's eyes sit high, and show white under the iris.
            self.joints[f"{side}Eye"][1] -= 0.0006

    def group(self, name: str) -> Array:
        return self.positions[np.unique(self._base.quads[name][..., 0])]

    def _landmark(self, place: dict[str, Any]) -> Array:
        if place["strategy"] == "CUBE":
            points = self.group(place["cube_name"])
        else:
            points = self.positions[place.get("vertex_indices") or [place["vertex_index"]]]
        centre: Array = points.mean(axis=0)
        return centre

    def body(self) -> Surface:
        quads = self._base.quads["body"]
        whole = Surface(
            self.positions,
            self._morphs,
            self._weights,
            quads[..., 0],
            self._base.uvs,
            quads[..., 1],
        )
        return whole.keep(np.ones(len(quads), bool))

    def fit(self, proxy: Proxy, on_head: bool = True) -> Surface:
        def follow(values: Array) -> Array:
            followed: Array = np.einsum("vr,vr...->v...", proxy.shares, values[proxy.references])
            return followed

        whole = Surface(
            follow(self.positions) + proxy.offsets * (self._head_scale if on_head else 1),
            follow(self._morphs) * on_head,
            np.maximum(follow(self._weights), 0),
            proxy.quads[..., 0],
            proxy.uvs,
            proxy.quads[..., 1],
        )
        return whole.keep(np.ones(len(proxy.quads), bool))


def _build(body: dict[str, Any]) -> dict[str, float]:
    """Return how much of each modelling target makes a body of this sex, age and build."""

    def levels(name: str) -> dict[str, float]:
        amount = body[name]
        extreme = "max" if amount > 0 else "min"
        return {f"average{name}": 1 - abs(amount), f"{extreme}{name}": abs(amount)}

    sex, targets = body["sex"], {}
    for age, share in body["age"].items():
        for ancestry, amount in body["ancestry"].items():
            targets[f"macrodetails/{ancestry}-{sex}-{age}"] = share * amount
        for (muscle, a), (weight, b) in product(levels("muscle").items(), levels("weight").items()):
            build = f"{sex}-{age}-{muscle}-{weight}"
            targets[f"macrodetails/universal-{build}"] = share * a * b
            if age != "baby":
                ideal = f"macrodetails/proportions/{build}-idealproportions"
                targets[ideal] = share * a * b * body["proportions"]
            tall = "maxheight" if body["height"] > 0 else "minheight"
            targets[f"macrodetails/height/{build}-{tall}"] = share * a * b * abs(body["height"])
    return {name: amount for name, amount in targets.items() if amount}
