import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from mien.avatar.cast import list_cast
from mien.avatar.glb import read_glb

NODE_MODULES = Path(__file__).resolve().parents[2] / "node_modules"
VALIDATE = """
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]));
require("gltf-validator").validateBytes(bytes).then(r => console.log(JSON.stringify(r.issues)));
"""


def channels(path):
    """Return the GLB, and the times and values for each (node name, property)."""
    glb = read_glb(path.read_bytes())
    (animation,) = glb.doc["animations"]
    found = {}
    for channel in animation["channels"]:
        sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
        assert sampler["interpolation"] == "LINEAR"
        key = (glb.doc["nodes"][target["node"]]["name"], target["path"])
        found[key] = glb.array(sampler["input"]), glb.array(sampler["output"])
    return glb, found


def test_bones_and_every_mesh_follow_the_take(make_take, tmp_path):
    take = make_take()
    take.save(tmp_path / "a.glb")
    glb, found = channels(tmp_path / "a.glb")
    nodes = {node["name"]: node for node in glb.doc["nodes"]}
    times, turns = found["Head", "rotation"]
    np.testing.assert_allclose(times, np.arange(30) / 30, atol=1e-6)
    np.testing.assert_allclose(turns, take.rotations["Head"], atol=2e-5)
    hips = found["Hips", "translation"][1] - nodes["Hips"]["translation"]
    np.testing.assert_allclose(hips, take.root, atol=2e-5)
    with_jaw = 0
    for name, node in nodes.items():
        mesh = glb.doc["meshes"][node["mesh"]] if "mesh" in node else {}
        morphs = mesh.get("extras", {}).get("targetNames", [])
        if "jawOpen" in morphs:
            with_jaw += 1
            jaw = found[name, "weights"][1].reshape(30, -1)[:, morphs.index("jawOpen")]
            np.testing.assert_allclose(jaw, take.curves["jawOpen"], atol=1e-4)
    assert with_jaw


def test_keys_never_turn_the_long_way(make_take, tmp_path):
    take = make_take()
    take.rotations["Head"][::3] *= -1
    take.save(tmp_path / "a.glb")
    turns = channels(tmp_path / "a.glb")[1]["Head", "rotation"][1]
    assert ((turns[1:] * turns[:-1]).sum(axis=1) > 0.99).all()


@pytest.mark.skipif(
    not all(map(shutil.which, ("node", "npm"))), reason="the validator needs Node.js and npm"
)
@pytest.mark.parametrize("seconds", [0, 0.01, 1])
@pytest.mark.parametrize("actor", [entry["name"] for entry in list_cast()])
def test_the_khronos_validator_finds_no_errors(make_take, tmp_path, actor, seconds):
    make_take(seconds, actor=actor).save(tmp_path / "a.glb")
    result = subprocess.run(
        ["node", "-e", VALIDATE, str(tmp_path / "a.glb")],
        env=os.environ | {"NODE_PATH": str(NODE_MODULES)},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, f"`python run.py test` installs the validator.\n{result.stderr}"
    issues = json.loads(result.stdout)
    assert issues["numErrors"] == 0, [m for m in issues["messages"] if m["severity"] == 0]
