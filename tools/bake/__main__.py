"""python -m tools.bake [NAME ...]: bakes the named actors, or all of them."""

import argparse
import tomllib
from pathlib import Path
from typing import Any

import numpy as np

from mien.avatar import cast
from mien.avatar.rig import SIDES
from mien.files import writing
from mien.models import cache_dir
from tools.bake.curls import puffs_part
from tools.bake.eyes import eye_parts
from tools.bake.figure import Figure
from tools.bake.fringes import fringe_part
from tools.bake.hair import hair_part
from tools.bake.mouth import mouth_parts
from tools.bake.occlusion import bake_occlusion
from tools.bake.openings import Opening, sealed
from tools.bake.recipe import completed
from tools.bake.scalp import Scalp
from tools.bake.sculpt import sculpted
from tools.bake.skin import skin_part
from tools.bake.sources import Sources
from tools.bake.surface import Array, Mask, Surface, joined
from tools.bake.tpose import t_pose
from tools.bake.trinkets import bands_part, buttons_part, earrings_part
from tools.bake.wardrobe import bare_skin, garment_part, tucked, uncovered
from tools.bake.write import glb_bytes


def bake(sources: Sources, name: str, recipe: dict[str, Any]) -> bytes:
    recipe = completed(recipe)
    figure = Figure(sources, recipe)
    clothes = [garment_part(sources, figure, n, recipe[n]) for n in ("top", "trousers", "shoes")]
    top, trousers, shoes = clothes
    trousers.surface = uncovered(trousers.surface, [top.surface])
    shoes.surface = uncovered(shoes.surface, [trousers.surface])
    bare = bare_skin(figure, [part.surface for part in clothes])

    pieces = bare.pieces()
    on_head = pieces == pieces[bare.positions[bare.quads[:, 0], 1].argmax()]
    skin = joined(bare.keep(on_head).subdivided(), bare.keep(~on_head))
    mouth = Opening(skin, _lining(skin, figure.group("helper-tongue").mean(axis=0)), 2, 0.016)
    lids = [Opening(skin, _lining(skin, figure.joints[f"{s}Eye"]), 2, 0.009) for s in SIDES]
    skin = tucked(sealed(sculpted(skin, mouth, lids), mouth, lids), top.surface)

    eyes = np.mean([skin.positions[rim.loop].mean(axis=0) for rim in lids], axis=0)
    seam = mouth.along(mouth.upper, skin.positions, np.zeros(1))[0]
    scalp = Scalp(skin, eyes, recipe["hair"]["hairline"], recipe["hair"]["recede"])
    parts = [
        skin_part(sources, skin, mouth, lids, scalp, recipe),
        *mouth_parts(sources, figure, seam, recipe["teeth"]),
        *clothes,
        *eye_parts(skin, lids, figure.joints, recipe["eyes"]),
        fringe_part(sources, figure, "Eyebrows", recipe["brows"], skin),
        fringe_part(sources, figure, "Eyelashes", recipe["lashes"], skin),
        hair_part(scalp, recipe["hair"]),
    ]
    if "puffs" in recipe["hair"]:
        parts += [puffs_part(scalp, recipe["hair"]), bands_part(scalp, recipe["hair"])]
    if "buttons" in recipe["top"]:
        parts.append(buttons_part(top.surface, recipe["top"]["buttons"]))
    if "earrings" in recipe:
        parts.append(earrings_part(sources, skin, recipe["earrings"]))
    bake_occlusion(parts, scalp, chest_height=figure.joints["Spine2"][1])
    return glb_bytes(name, parts, *t_pose(figure))


def _lining(skin: Surface, centre: Array) -> Mask:
    """Return the faces of the uv island that lines the hollow at `centre`."""
    islands = skin.islands()
    distances = np.linalg.norm(skin.positions[skin.quads].mean(axis=1) - centre, axis=1)
    lining: Mask = islands == (np.bincount(islands, distances) / np.bincount(islands)).argmin()
    return lining


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bake", description=__doc__)
    parser.add_argument("names", nargs="*", default=[m["name"] for m in cast.list_cast()])
    parser.add_argument("--sources", type=Path, default=cache_dir() / "art", help="download folder")
    options = parser.parse_args()
    sources = Sources(options.sources)
    for member in map(cast.member, options.names):
        recipe = tomllib.loads(member.glb.with_suffix(".toml").read_text(encoding="utf-8"))
        data = bake(sources, member.name, recipe)
        with writing(member.glb) as scratch:
            scratch.write_bytes(data)
        print(f"{member.glb}: {len(data) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
