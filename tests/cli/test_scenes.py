import json
from pathlib import Path

CRATE = '{"objects": [{"name": "crate", "position": [1.5, 0, 1.5], "size": [0.5, 1, 0.5]}]}'


def test_a_take_in_a_users_scene_is_drawn_again_without_the_file(mien):
    Path("shop.json").write_text(CRATE)
    line = ("say", "[point crate] There.", "--voice", "espeak", "--scene", "shop.json")
    assert "also an input" in mien(*line, "-o", "shop.json").err
    assert mien(*line, "-o", "take.json").status == 0
    Path("shop.json").unlink()
    assert mien("render", "take.json", "-o", "again.json").status == 0
    assert Path("again.json").read_bytes() == Path("take.json").read_bytes()
    take = json.loads(Path("take.json").read_text("utf-8"))
    assert take["scene"]["objects"] == json.loads(CRATE)["objects"]
    assert take["camera"]["shot"] == "full"


def test_scenes_and_gestures_are_listed(mien):
    scenes = {s["name"]: s for s in json.loads(mien("list", "scenes", "--json").out)}
    assert "plane0.stand1" in scenes["room"]["sites"]
    assert "clock" in scenes["waiting-room"]["sites"]
    assert "shrug" in [line.split()[0] for line in mien("list", "gestures").out.splitlines()]
