import json
from dataclasses import replace

import numpy as np
import pytest

from mien.actor import portrait
from mien.performance import SAMPLE_RATE
from mien.render import Renderer
from mien.scene.stage import read_scene

FPS = 10


def walking(places, scene=""):
    """The actor at rest, carried through (x, z) places, one a frame."""
    rest, count = portrait("maya", {}), len(places)
    moved = np.insert(np.float32(places), 1, 0, axis=1)
    return replace(
        rest,
        fps=FPS,
        audio=np.zeros(count * SAMPLE_RATE // FPS, np.int16),
        curves={},
        rotations={bone: np.repeat(turn, count, axis=0) for bone, turn in rest.rotations.items()},
        root=rest.root + moved,
        targets={},
        scene=scene,
    )


def red_box(x, z, height):
    box = {"name": "box", "position": [x, 0, z], "size": [1, height, 0.4], "colour": "red"}
    return json.dumps({"objects": [box]})


def is_red(picture):
    red, green, blue = np.moveaxis(picture[..., :3].astype(int), 2, 0)
    return red > 3 * (green + blue) + 20


def figure(renderer, take, frame=0):
    return renderer.draw(replace(take, scene="", background="transparent"), frame)[..., 3] == 255


@pytest.fixture(scope="module")
def full():
    with Renderer("maya", (240, 136), "full") as renderer:
        yield renderer


@pytest.fixture(scope="module")
def face():
    with Renderer("maya", (160, 90), "face") as renderer:
        yield renderer


def test_furniture_hides_the_legs_only_from_in_front(full):
    def row_at_the_knees(z):
        return is_red(full.draw(walking([(0, 0)], red_box(0, z, 0.8)), 0))[92, 105:135]

    assert row_at_the_knees(0.6).all()
    assert 0.3 < row_at_the_knees(-0.6).mean() < 0.7


def test_furniture_darkens_the_floor_beside_it(full):
    lit, shaded = (full.draw(walking([(0, 0)], red_box(x, -1, 0.8)), 0) for x in (30, -1.5))
    darker = ~is_red(shaded) & (shaded.sum(axis=2) < 0.85 * lit.sum(axis=2))
    assert darker.sum() > 30
    assert not darker[:, 140:].any()


def test_what_stands_before_the_face_is_not_drawn_in_a_close_shot(face):
    assert not is_red(face.draw(walking([(0, 0)], red_box(0, 0.7, 2)), 0)).any()
    assert is_red(face.draw(walking([(0, 0)], red_box(0, -0.7, 2)), 0)).mean() > 0.3


def test_the_actor_is_framed_and_shadowed_alike_anywhere_on_the_stage(face):
    here, there = (face.draw(walking([place]), 0).astype(int) for place in ((0.2, 0), (7, -5)))
    assert np.abs(here - there).mean() < 0.2


def test_a_frame_of_a_walk_is_the_same_alone_in_turn_and_in_a_cut(full):
    path = np.clip(np.linspace(-1, 2, 40), 0, 1)[:, None] * (0.6, -1.5)
    take = walking(path, read_scene("room").text)
    pictures = [picture[..., :3] for picture in full.frames(take, [0, 1, 14, 15])]
    assert np.array_equal(pictures[0], pictures[1])
    assert np.abs(pictures[2].astype(int) - pictures[3]).mean() > 0.5
    assert np.array_equal(full.draw(take, 14), pictures[2])
    assert np.array_equal(full.draw(take.cut(1.4, 1.6), 0), pictures[2])


def test_a_background_replaces_the_walls_and_keeps_the_furniture(full):
    take = replace(walking([(0, 0)], read_scene("room").text), background="transparent")
    picture = full.draw(take, 0)
    assert not picture[:10, :, 3].any()
    assert (picture[..., 3] == 255).sum() > 3 * figure(full, take).sum()


def test_a_close_shot_has_the_whole_body_when_it_comes_into_the_picture(face, monkeypatch):
    take = walking([(0, 0)])
    # Lying back, with the legs towards the lens.
    hips = np.float32([[-np.sin(0.75), 0, 0, np.cos(0.75)]])
    lying = replace(take, rotations={**take.rotations, "Hips": hips})
    whole = face.draw(lying, 0).astype(int)
    monkeypatch.setattr("mien.render.renderer.keeps_low", lambda *_: True)
    assert (np.abs(whole - face.draw(lying, 0)).max(axis=2) > 20).mean() > 0.05
