import json
from dataclasses import replace

import numpy as np
import pytest

from mien import InputError, Performance
from mien.avatar.glb import read_glb
from mien.performance import Event
from mien.scene.stage import read_scene


@pytest.fixture
def walk(make_take):
    """A second's walk in the room, turning half round."""
    take = make_take()
    share = np.linspace(0, 1, take.frames, dtype=np.float32)[:, None]
    turn = np.hstack([0 * share, np.sin(share * np.pi / 2), 0 * share, np.cos(share * np.pi / 2)])
    root = share**2 * np.float32([0.6, 0, -1.0])
    return replace(
        take,
        rotations={**take.rotations, "Hips": turn},
        root=root,
        targets={"LeftFoot": root, "RightFoot": root},
        events=(Event("walk", "walk", 0, 0.5, 1, target="door"),),
        scene=read_scene("room").text,
        shot="",
    )


def test_a_take_keeps_its_scene_and_a_cut_its_camera(walk, tmp_path):
    walk.cut(0.5, 0.7).save(tmp_path / "take.json")
    loaded = Performance.load(tmp_path / "take.json")
    assert (loaded.scene, loaded.shot) == (walk.scene, "full")
    assert np.array_equal(loaded.track, walk.track[15:21])


def test_a_damaged_scene_in_a_take_is_refused_with_its_place(walk, tmp_path):
    walk.save(file := tmp_path / "take.json")
    take = json.loads(file.read_text("utf-8"))
    take["scene"]["objects"][1]["size"] = "tall"
    file.write_text(json.dumps(take))
    with pytest.raises(InputError, match=r'take.json: its scene: object 2 \(door\): "size"'):
        Performance.load(file)


def test_the_shot_shows_a_walk_unless_another_is_chosen(walk):
    before = replace(walk, scene="", events=(), shot="")
    after = replace(walk, scene="", start=before.duration, shot="")
    assert (before.shot, Performance.join([before, after]).shot) == ("bust", "full")
    assert Performance.join([replace(before, shot="face"), after]).shot == "face"


def test_the_glb_holds_the_walk_and_no_furniture(walk, tmp_path):
    walk.save(tmp_path / "room.glb")
    replace(walk, scene="").save(tmp_path / "studio.glb")
    assert (tmp_path / "room.glb").read_bytes() == (tmp_path / "studio.glb").read_bytes()
    glb = read_glb((tmp_path / "room.glb").read_bytes())
    (animation,) = glb.doc["animations"]
    (moves,) = (c for c in animation["channels"] if c["target"]["path"] == "translation")
    hips = glb.doc["nodes"][moves["target"]["node"]]
    places = glb.array(animation["samplers"][moves["sampler"]]["output"])
    assert hips["name"] == "Hips"
    np.testing.assert_allclose(places - hips["translation"], walk.root, atol=1e-4)


def test_live_link_angles_leave_out_the_heading(walk, make_take, tmp_path):
    walk.save(tmp_path / "walking.csv")
    make_take().save(tmp_path / "standing.csv")
    assert (tmp_path / "walking.csv").read_text() == (tmp_path / "standing.csv").read_text()
