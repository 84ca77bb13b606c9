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


def compiled_as_es(vertex, fragment, *defines):
    """Return the names that the program takes."""
    context = open_context()
    try:
        if "GL_ARB_ES3_compatibility" not in context.extensions:
            pytest.skip("this OpenGL driver does not compile GLSL ES")
        return set(context.program(*(source(s, defines, "300 es") for s in (vertex, fragment))))
    finally:
        context.release()


def figure(renderer, take):
    """Where the actor is in the picture."""
    return renderer.draw(replace(take, background="transparent"), 0)[..., 3] > 0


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
        assert np.array_equal(first, list(renderer.frames(take, [2, 15, 9]))[1][..., :3])


def test_the_floor_is_darkest_where_the_feet_touch_it():
    take = portrait("maya", {})

    def shade(lift):
        """How much of its light each pixel of the floor loses, with the actor that far up."""
        lifted = replace(take, root=take.root + np.float32([0, lift, 0]))
        return np.where(figure(renderer, lifted), 0, 1 - renderer.draw(lifted, 0)[..., 1] / empty)

    with Renderer("maya", (360, 360), "full") as renderer:
        empty = renderer.draw(replace(take, root=take.root + np.float32([0, 50, 0])), 0)[..., 1]
        standing, jumping = shade(0), shade(0.25)
        sole = np.nonzero(figure(renderer, take))[0].max()
    assert standing[sole + 1].max() > 0.4
    assert jumping[sole + 1].max() < 0.05
    assert standing[:, 220:].max() > 0.15  # The key light is on the left.
    assert standing[:, :120].max() == 0


@pytest.mark.parametrize("shot", ["portrait", "bust"])
def test_the_outline_is_anti_aliased(shot):
    take = replace(portrait("theo", {}), background="transparent")
    with Renderer("theo", (480, 300), shot) as renderer:
        alpha = renderer.draw(take, 0)[..., 3]
    # Down each column of the shoulders, a hard edge would jump to solid in one pixel.
    tops = (alpha > 0).argmax(axis=0)
    columns = np.flatnonzero((tops > 150) & (tops < 295))
    assert np.mean(alpha[tops[columns], columns] < 255) > 0.6


@pytest.mark.parametrize("shaders", ["floor floor", "screen backdrop", "screen blur"])
def test_the_stage_shaders_are_valid_glsl_es(shaders):
    vertex, fragment = shaders.split()
    assert "corner" in compiled_as_es(f"{vertex}.vert", f"{fragment}.frag")


@pytest.mark.parametrize("material", ["SKIN", "EYE", "HAIR", "FRINGE", "CLOTH", "MOUTH", "VEIL"])
def test_the_shaders_are_valid_glsl_es(material):
    defines = (material, "NORMAL_MAP", "BONE_COUNT 54")
    assert "position" in compiled_as_es("actor.vert", "actor.frag", *defines)


def test_an_unknown_shot_or_action_unit_is_named():
    with pytest.raises(InputError, match="Did you mean 'bust'"):
        Renderer("maya", (8, 8), "bst")
    with pytest.raises(InputError, match="no Action Unit 3"):
        portrait("maya", {3: 1})
