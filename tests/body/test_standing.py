import numpy as np
import pytest

from mien import Actor
from mien.avatar import rotation
from mien.avatar.cast import list_cast, member
from mien.avatar.glb import read_glb
from mien.avatar.skeleton import Skeleton


@pytest.fixture(scope="module", params=[m["name"] for m in list_cast()])
def standing(request):
    actor = Actor(request.param, voice="espeak")
    actor.say("Maybe we both need a moment. I have been waiting here for hours, you know.")
    take = actor.advance(30)
    skeleton = Skeleton.of(read_glb(member(request.param).glb.read_bytes()))
    return take, skeleton.place(take.rotations, take.root)


@pytest.fixture(scope="module", params=["theo", "nia"])
def silent(request):
    take = Actor(request.param).advance(30)
    skeleton = Skeleton.of(read_glb(member(request.param).glb.read_bytes()))
    return skeleton.place(take.rotations, take.root)


def test_the_feet_stay_planted(standing):
    take, placed = standing
    for foot in ("LeftFoot", "RightFoot"):
        assert np.abs(placed[foot][0] - take.targets[foot]).max() < 5e-4
    assert np.ptp(placed["Hips"][0][:, 0]) > 0.002


def test_the_arms_hang_beside_the_thighs(silent):
    x, y, _ = (silent["LeftHand"][0] - silent["LeftUpLeg"][0]).T
    assert ((x > 0.08) & (x < 0.22) & (np.abs(y) < 0.12)).all()


def test_the_shoulders_rise_and_fall_at_a_resting_breath(silent):
    height = (silent["LeftArm"][0] + silent["RightArm"][0])[:, 1] / 2 - silent["Hips"][0][:, 1]
    assert 0.0015 < np.ptp(height) < 0.01
    breaths = np.abs(np.fft.rfft(height - height.mean())).argmax() * 2
    assert 12 <= breaths <= 18


def test_both_eyes_stay_on_one_point_while_the_head_moves(standing):
    take, placed = standing
    for eye in ("LeftEye", "RightEye"):
        position, turn = placed[eye]
        wanted = rotation.unit(take.targets["gaze"] - position)
        assert np.allclose(rotation.rotate(turn, (0, 0, 1)), wanted, atol=1e-4)
    still = np.abs(np.diff(take.targets["gaze"], axis=0)).max(axis=1) < 1e-6
    assert 0.85 < still.mean() < 0.99


def test_the_head_moves_a_little_and_smoothly(standing):
    _, placed = standing
    facing = np.degrees(rotation.rotate(placed["Head"][1], (0, 0, 1))[:, :2])
    assert 2 < np.ptp(facing, axis=0).max() < 14
    assert np.abs(np.diff(facing, 2, axis=0)).max() < 0.4
