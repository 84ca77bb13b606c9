import json

import numpy as np
import pytest

from mien import InputError
from mien.errors import MienWarning
from mien.scene.furniture import MODELS, shape_of
from mien.scene.routes import approach, clearance
from mien.scene.stage import listing, read_scene, scene_of

LAMP = {
    "name": "lamp",
    "position": [2, 0, 3],
    "size": [0.3, 1.7, 0.3],
    "sites": {"top": [0, 1.7, 0]},
}
PAPER = ("table.table.corner", "door.door.panel", "chair1.chair.red", "chair0.chair.yellow")


def scene_with(**changes):
    return json.dumps({"objects": [LAMP | changes]})


@pytest.mark.parametrize("written", ["lamp.top", "LAMP.Top", "lamp.lamp.top", " lamp . top "])
def test_a_site_is_an_offset_from_its_object(written):
    assert scene_of(scene_with()).site(written) == pytest.approx([2, 1.7, 3])


def test_an_object_is_a_site_by_its_name_or_its_words():
    scene = scene_of(scene_with(name="Floor_Lamp2"))
    assert scene.objects[0].words == ("floor lamp",)
    for written in ("floor-lamp2", "the floor lamp"):
        assert scene.site(written) == pytest.approx([2, 0.85, 3])


def test_a_turn_takes_the_sites_and_the_box_with_it():
    scene = scene_of(scene_with(size=[2, 1, 0.5], turn=90, sites={"front": [0, 1, 0.25]}))
    assert scene.site("lamp.front") == pytest.approx([2.25, 1, 3])
    assert scene.boxes[0] == pytest.approx(np.array([[1.75, 0, 2], [2.25, 1, 4]]))


def test_an_unknown_site_gets_its_place_the_nearest_and_the_list():
    with pytest.raises(InputError, match=r"a.txt, line 2: .*Did you mean 'lamp.top'.*lamp, lamp"):
        scene_of(scene_with()).site("lamp.tpo", "a.txt, line 2")
    with pytest.raises(InputError, match="--scene room"):
        read_scene(None).site("lamp")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved_and_kept_as_text(tmp_path, encoding):
    file = tmp_path / "my scene.JSON"
    written = {"Objects": [LAMP | {"name": "café", "Color": [255, 0, 0], "_why": "light"}]}
    file.write_text(json.dumps(written, indent=2, ensure_ascii=False), encoding, newline="\r\n")
    scene = read_scene(file)
    again = scene_of(scene.text)
    assert (again.text, again.objects[0].colour) == (scene.text, "#ff0000")
    assert again.site("Café.top") == pytest.approx([2, 1.7, 3])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1, column 1: the scene is not valid JSON"),
        ('{"objects": [\n{"name" "a"}]}', "line 2"),
        ("[]", 'no "objects"'),
        ("[" * 100_000, "not a scene"),
        ('{"objects": [3]}', "object 1 must be in braces"),
        ('{"version": 2, "objects": []}', "update Mien"),
        ('{"room": {"left": 2, "right": 3, "back": -2}}', 'the room: "left" is 2'),
        (scene_with(name=" "), '"name" is'),
        (scene_with(position=[2, 3]), r'object 1 \(lamp\): "position" is \[2, 3\]'),
        (scene_with(position=[float("nan"), 0, 1]), '"position" is'),
        (scene_with(size=[1, -1, 1]), '"size" is'),
        (scene_with(size=None), '"size" is missing'),
        (scene_with(sites={"top": 1.7}), "the site 'top' is 1.7"),
        (scene_with(colour="reddish"), '"colour" is'),
        (scene_with(turn="left"), '"turn" is'),
        (scene_with(words=[1]), '"words" is'),
        (scene_with(position=[0.2, 0, 0]), "'lamp' stands where the actor starts"),
        (json.dumps({"objects": [LAMP, LAMP | {"name": "Lamp"}]}), "1 and 2 are both called"),
        (json.dumps({"objects": [LAMP] * 201}), "limit of 200"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_scene_is_refused_with_the_file_and_the_place(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=f"bad.json.*{message}"):
        read_scene(tmp_path / "bad.json")


@pytest.mark.parametrize(
    ("changes", "near"), [({"modle": "lamp"}, "model"), ({"model": "lmap"}, "lamp")]
)
def test_an_unknown_key_or_model_is_warned_of_once(changes, near):
    with pytest.warns(MienWarning, match=f"Did you mean '{near}'"):
        scene = scene_of(scene_with(**changes))
    assert scene.objects[0].model == "box"
    assert scene.text == scene_of(scene_with()).text


def test_comments_last_commas_and_a_fence_are_passed_over():
    lamp = json.dumps(LAMP | {"name": "a // b,]"})
    scene = scene_of(f'```json\n{{"objects": [ // the "lamp\n{lamp},\n]}}\n```')
    assert scene.site_names == ["a // b,]", "a // b,].top"]


def test_an_unknown_name_suggests_a_shipped_scene():
    assert read_scene("Waiting Room").text == read_scene("waiting-room").text
    with pytest.raises(InputError, match="Did you mean 'room'"):
        read_scene("rom")


@pytest.mark.parametrize("name", [entry["name"] for entry in listing()])
def test_a_shipped_scene_leaves_room_to_act_and_every_site_can_be_walked_to(name):
    scene = read_scene(name)
    assert min(clearance(scene, (0, z)) for z in range(6)) >= 1.2
    for site in scene.site_names:
        path = approach(scene, (0, 0), scene.site(site), 0.5, 1.5, 0.38)
        assert np.abs(path).max(initial=0) < 3.5, site


def test_a_hand_can_get_to_the_sites_of_the_paper():
    room = read_scene("room")
    for site in (*PAPER, "plane0.plane.stand1"):
        assert len(approach(room, (0, 0), room.site(site), 0.4, 0.62, 0.3))


@pytest.mark.parametrize("model", MODELS)
def test_a_model_fills_its_box_and_faces_outwards(model):
    (thing,) = scene_of(scene_with(model=model, size=[0.5, 1.2, 0.9], turn=-90)).objects
    shape = shape_of(thing)
    assert np.array([shape.points.min(axis=0), shape.points.max(axis=0)]) == pytest.approx(
        thing.box
    )
    a, b, c = shape.points[shape.triangles.T]
    assert (np.cross(b - a, c - a) * (a - thing.centre)).sum() > 0
