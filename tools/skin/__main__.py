"""python -m tools.skin: draws the maps in src/mien/avatar/maps again."""

import numpy as np
from PIL import Image

from mien.avatar.maps import FOLDER, RELIEFS
from tools.bake.surface import Array
from tools.skin.creases import relief
from tools.skin.drops import sweat, tears


def drawn() -> dict[str, Array]:
    """Return each map by name, with values from 0 to 1."""
    maps = {name: relief(name) for name in RELIEFS}
    maps["tears"], maps["tears_dynamics"] = tears()
    return maps | {"sweat": sweat()}


if __name__ == "__main__":
    for name, picture in drawn().items():
        levels = np.round(picture.clip(0, 1) * 255).astype(np.uint8)
        Image.fromarray(levels).save(FOLDER / f"{name}.png", optimize=True)
