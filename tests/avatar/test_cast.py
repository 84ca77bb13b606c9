import zlib

import numpy as np
import pytest
from scipy.spatial import KDTree

from mien.avatar.cast import list_cast, member
from mien.avatar.glb import read_glb
from mien.avatar.model import Model
from mien.avatar.rig import BONES, MORPHS, SIDES

NAMES = [m["name"] for m in list_cast()]


@pytest.fixture(scope="module", params=NAMES)
def model(request):
    return Model.of(read_glb(member(request.param).glb.read_bytes()))


def mesh(model, name):
    return next(m for m in model.meshes if m.name == name)


def test_every_part_is_there_and_every_morph_moves_something(model):
    parts = {"Skin", "Eyes", "Teeth", "Tongue", "Eyebrows", "Eyelashes", "Hair"}
    assert parts | {"Top", "Trousers", "Shoes"} <= {m.name for m in model.meshes}
    assert model.joints == BONES
    assert mesh(model, "Skin").morph_names == MORPHS
    assert len(MORPHS) == 52
    for name in MORPHS:
        moves = [m.shaped({name: 1})[:, :3] - m.attributes["POSITION"] for m in model.meshes]
        assert max(np.abs(move).max() for move in moves) > 3e-4, name


def test_the_skeleton_rests_in_a_t_pose(model):
    offsets = model.skeleton.offsets
    for bone in ("ForeArm", "Hand", "HandMiddle1", "HandIndex2"):
        assert offsets[f"Left{bone}"][0] > 0 > offsets[f"Right{bone}"][0]
        assert np.allclose(offsets[f"Left{bone}"][1:], 0, atol=1e-5)
    assert np.allclose(offsets["LeftFoot"][[0, 2]], 0, atol=1e-5)
    assert 1.1 < model.skeleton.eyes[1] < 1.8


def test_the_only_skin_is_the_head_the_neckline_and_the_hands(model):
    x, y, _ = mesh(model, "Skin").attributes["POSITION"].T
    neck = model.skeleton.rest("Neck")[1]
    elbow = np.linalg.inv(model.inverse_binds[BONES.index("LeftForeArm")])[0, 3]
    head = (y > neck - 0.09) & (np.abs(x) < 0.125)
    neckline = (y > neck - 0.18) & (np.abs(x) < 0.08)
    assert (head | neckline | (np.abs(x) > elbow)).all()


def test_the_hands_are_whole_and_reach_into_the_sleeves(model):
    skin, top = (mesh(model, name).attributes["POSITION"] for name in ("Skin", "Top"))
    for side in SIDES:
        bones = [index for index, bone in enumerate(BONES) if bone.startswith(f"{side}Hand")]
        joints = np.linalg.inv(model.inverse_binds[bones])[:, :3, 3]
        assert KDTree(skin).query(joints)[0].max() < 0.025
        hand = skin[skin[:, 0] * np.sign(joints[0, 0]) > 0.15]
        assert KDTree(top).query(hand)[0].min() < 0.01


def test_the_gums_stay_behind_the_chin_when_the_jaw_opens(model):
    skin, teeth = (mesh(model, name).shaped({"jawOpen": 1})[:, :3] for name in ("Skin", "Teeth"))
    gums = teeth[(teeth[:, 1] < teeth[:, 1].min() + 0.006) & (np.abs(teeth[:, 0]) < 0.01)]
    for point in gums:
        ahead = np.linalg.norm(skin[:, :2] - point[:2], axis=1) < 0.0025
        assert skin[ahead, 2].max() > point[2]


def test_an_actor_is_quick_to_draw(model):
    assert sum(len(m.triangles) for m in model.meshes) < 96_000


@pytest.mark.parametrize("name", NAMES)
def test_an_actor_takes_at_most_nine_megabytes_of_the_wheel(name):
    assert len(zlib.compress(member(name).glb.read_bytes(), 1)) < 9e6


@pytest.mark.parametrize(
    "weights",
    [
        {},
        {"jawOpen": 0.4, "mouthClose": 0.4},
        {"mouthPucker": 1},
        {"mouthSmileLeft": 1, "mouthSmileRight": 1},
        {"mouthPressLeft": 1, "mouthPressRight": 1, "mouthShrugLower": 0.5},
        {"mouthFrownLeft": 1, "mouthStretchRight": 1},
    ],
)
def test_the_lips_seal_from_corner_to_corner(model, weights):
    skin = mesh(model, "Skin")
    rest, opened = skin.shaped({})[:, :3], skin.shaped({"jawOpen": 1})[:, :3]
    pairs = KDTree(rest * (0.2, 1, 1)).query_pairs(1.2e-4, output_type="ndarray")
    parts = np.linalg.norm(np.subtract(*opened[pairs.T]), axis=1) > 0.004
    assert np.ptp(rest[pairs[parts], 0]) > 0.03
    shaped = skin.shaped(weights)[:, 1]
    assert np.abs(np.subtract(*shaped[pairs[parts].T])).max() < 7e-4
