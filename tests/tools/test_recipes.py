import tomllib

import numpy as np
import pytest

from mien.avatar.cast import list_cast, member
from tools.bake.recipe import completed
from tools.bake.surface import joined, sheet
from tools.bake.tailor import buttoned_up, repacked


def panel(xs, ys, z, corner=(0.0, 0.0)):
    x, y = np.meshgrid(xs, ys)
    return sheet(np.dstack([x, y, z + 0 * x]), np.dstack([x, y]) + corner, "Spine")


@pytest.mark.parametrize("name", [m["name"] for m in list_cast()])
def test_a_recipe_is_short_and_names_styles_that_exist(name):
    text = member(name).glb.with_suffix(".toml").read_text(encoding="utf-8")
    assert len(text.splitlines()) < 60
    recipe = completed(tomllib.loads(text))
    assert all("asset" in recipe[table] for table in ("top", "trousers", "shoes", "brows"))
    assert 0 <= recipe["lines"] <= 1


def test_a_recipe_overrides_its_style_and_a_style_the_defaults():
    top = completed({"top": {"style": "jumper", "ease": 0.01}})["top"]
    assert (top["ease"], top["slack"], top["smooth"]) == (0.01, 0.4, True)


def test_an_unknown_style_is_refused_with_the_choices():
    with pytest.raises(SystemExit, match=r"no hair style 'mullet'.*bob"):
        completed({"hair": {"style": "mullet"}})


def test_repacked_panels_grow_alike_and_do_not_overlap():
    panels = [panel((0, 0.1), (0, height), 0, (height, 0.5)) for height in (0.1, 0.2, 0.3)]
    uvs = repacked(joined(*panels)).uvs.reshape(3, 4, 2)
    low, high = uvs.min(axis=1), uvs.max(axis=1)
    scales = (high - low) / [(0.1, 0.1), (0.1, 0.2), (0.1, 0.3)]
    assert np.allclose(scales, scales[0, 0])
    assert scales[0, 0] > 3
    assert 0 < low.min() < high.max() < 1
    assert ((low[:, None] < high) & (high[:, None] > low)).all(axis=-1).sum() == 3


def test_a_shirt_is_shut_below_its_neckline_and_left_open_above():
    xs, ys = np.linspace(0.02, 0.15, 14), np.linspace(1.0, 1.4, 81)
    back = panel(np.linspace(-0.15, 0.15, 61), ys, -0.1)
    shirt = buttoned_up(joined(panel(xs, ys, 0.1), panel(-xs, ys, 0.1), back), 0.14)
    x, y, z = shirt.positions.T
    assert np.abs(x[(z > 0) & np.isclose(y, 1.22)]).min() < 1e-3
    assert np.abs(x[(z > 0) & (y > 1.33)]).min() == pytest.approx(0.02)
    assert np.array_equal(shirt.positions[z < 0], back.positions)
