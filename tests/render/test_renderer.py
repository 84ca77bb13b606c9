from dataclasses import replace

import numpy as np
import pytest

from mien import Actor, InputError
from mien.actor import portrait
from mien.avatar.cast import list_cast
from mien.render import Renderer
from mien.render.context import open_context
from mien.render.programs import source

NAMES = [member["name"] for member in list_cast()]


def figure(renderer, take):
    """Where the actor is in the picture: what changes when they are lifted out of it."""
    gone = replace(take, root=take.root + np.float32([0, 50, 0]))
    return np.abs(renderer.draw(take, 0).astype(int) - renderer.draw(gone, 0)).max(axis=2) > 6


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [(192, 108), (91, 160)])
def test_each_shot_holds_the_head_and_the_full_shot_the_feet(name, size):
    take, shares = portrait(name, {}), []
    for shot in ("face", "bust", "full"):
        with Renderer(name, size, shot) as renderer:
            shown = figure(renderer, take)
        assert shown.shape == size[::-1]
        assert not shown[0].any()
        assert shown[-1].any() == (shot != "full")
        shares.append(shown.mean())
    assert shares[0] > shares[1] > shares[2] > 0.03


@pytest.mark.parametrize("name", NAMES)
def test_action_units_change_their_own_part_of_the_face(name):
    with Renderer(name, (200, 200), "portrait") as renderer:
        rest = renderer.draw(portrait(name, {}), 0).astype(int)
        rows = []
        for unit in (2, 45, 12, 27):
            changed = np.abs(renderer.draw(portrait(name, {unit: 1}), 0) - rest).max(axis=2) > 25
            assert changed.sum() > 40
            rows.append(np.nonzero(changed)[0].mean())
    assert rows == sorted(rows)


def test_a_frame_does_not_depend_on_those_drawn_before_it():
    take = Actor(voice="espeak").perform("Father.")
    with Renderer("maya", (160, 90), "face") as renderer:
        first = renderer.draw(take, 15)
        assert not np.array_equal(first, renderer.draw(take, 2))
        assert np.array_equal(first, renderer.draw(take, 15))


@pytest.mark.parametrize("shot", ["portrait", "bust"])
def test_the_outline_is_anti_aliased(shot):
    take = portrait("theo", {})
    with Renderer("theo", (480, 300), shot) as renderer:
        picture = renderer.draw(take, 0)[..., 2].astype(float)
        shown = figure(renderer, take)
    # Down each column of the lit shoulder, a hard edge would jump to the shirt in one pixel.
    blends = []
    for column in range(480 // 2):
        top = shown[:, column].argmax()
        if 150 < top < 295:
            outside, edge, inside = picture[[top - 1, top, top + 2], column]
            blends.append((edge - outside) / (inside - outside) < 0.8)
    assert np.mean(blends) > 0.3


@pytest.mark.parametrize("material", ["SKIN", "EYE", "HAIR", "FRINGE", "CLOTH", "MOUTH", "VEIL"])
def test_the_shaders_are_valid_glsl_es(material):
    context = open_context()
    try:
        if "GL_ARB_ES3_compatibility" not in context.extensions:
            pytest.skip("this OpenGL driver does not compile GLSL ES")
        defines = (material, "NORMAL_MAP", "BONE_COUNT 54")
        program = context.program(
            *(source(f"actor.{s}", defines, "300 es") for s in ("vert", "frag"))
        )
        assert "position" in program
    finally:
        context.release()


def test_an_unknown_shot_or_action_unit_is_named():
    with pytest.raises(InputError, match="Did you mean 'bust'"):
        Renderer("maya", (8, 8), "bst")
    with pytest.raises(InputError, match="no Action Unit 3"):
        portrait("maya", {3: 1})
