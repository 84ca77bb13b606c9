from functools import cache

import numpy as np
import pytest

from mien import InputError
from mien.avatar import rotation
from mien.avatar.cast import list_cast, member
from mien.avatar.glb import read_glb
from mien.avatar.model import Model
from mien.body.channel import Body
from mien.body.library import read_gestures
from mien.body.phases import Phases

NAMES = [found["name"] for found in list_cast()]
LIBRARY = read_gestures()
ALL = [LIBRARY.named(entry["name"]) for entry in LIBRARY.listing()]
ARMS = [gesture for gesture in ALL if gesture.hands]
POINT = LIBRARY.named("point")


@cache
def model(name):
    return Model.of(read_glb(member(name).glb.read_bytes()))


def body_of(name="maya", obstacles=None):
    return Body(model(name).skeleton, 30, obstacles)


def usual(gesture, start=0.0, lead=None):
    stroke = start + (lead or gesture.prepare)
    relax = stroke + gesture.hold
    return Phases(start, max(stroke - 0.25, start), stroke, relax, relax + gesture.retract)


def places(body, seconds, name="maya"):
    poses = body.take(range(round(seconds * 30)))
    placed = model(name).skeleton.place(poses.rotations, poses.root)
    return {bone: position for bone, (position, _) in placed.items()}


def fastest(poses):
    def degrees(track):
        return 2 * np.degrees(np.arccos(np.abs((track[1:] * track[:-1]).sum(axis=1)).clip(0, 1)))

    return max((degrees(track).max(), bone) for bone, track in poses.rotations.items())


def crowd(body, seed, count=60):
    """Give gestures at random, many of them hurried or cut short. Return when they are over."""
    random, start = np.random.default_rng(seed), 0.0
    for _ in range(count):
        gesture = ALL[random.integers(len(ALL))]
        phases = usual(gesture, start, random.uniform(0.1, 1))
        target = random.uniform((-3, 0, 0.5), (3, 2.5, 3)) if gesture.site else None
        hand = body.hand_for(target, start) if gesture.site else random.choice(["left", "right"])
        size = random.uniform(0.5, 1.5)
        body.gesture(gesture, phases, start, hand=hand, size=size, target=target, tag="line")
        body.look(target, start)
        start = phases.stroke + random.uniform(0.05, 1.5)
        if random.random() < 0.15:
            body.cancel("line", start)
    return start + 6


@pytest.mark.parametrize("name", NAMES)
def test_the_arm_rises_through_the_eleven_degrees(name):
    body, degrees = body_of(name), [g for g in ALL if g.name.startswith("arm_")]
    for number, gesture in enumerate(degrees):
        body.gesture(gesture, usual(gesture, 3 * number, 1.2), 0)
    placed = places(body, 33, name)
    for joint in ("RightForeArm", "RightHand"):
        down = -rotation.unit(placed[joint] - placed["RightArm"])[36::90, 1]
        angles = np.degrees(np.arccos(down))
        assert len(angles) == 11
        assert np.diff(angles).min() > 3
    assert angles[3] < 47 < angles[4] < angles[6] < 90 < angles[8]
    assert angles[0] < 25
    assert angles[10] > 150


@pytest.mark.parametrize("name", ["theo", "nia"])
def test_the_finger_points_at_its_target_from_stroke_to_relax(name):
    random, body, aims = np.random.default_rng(1), body_of(name), []
    while len(aims) < 40:
        target, start = random.uniform((-3, 0, -0.3), (3, 3, 3)), 2.6 * len(aims)
        hand = body.hand_for(target, start)
        if body.fits(POINT, hand, start, target):
            phases = usual(POINT, start, body.lead(POINT, hand, start + 1, target))
            body.gesture(POINT, phases, start, hand=hand, target=target)
            body.look(target, start, influence="waist")
            aims.append((phases, hand.title(), target))
    placed = places(body, 105, name)
    for phases, side, target in aims:
        assert (side == "Left") == (target[0] > 0)
        held = slice(round(phases.stroke * 30), int(phases.relax * 30))
        base, tip = (placed[f"{side}HandIndex{n}"][held] for n in (1, 3))
        cosines = (rotation.unit(tip - base) * rotation.unit(target - base)).sum(axis=1)
        assert cosines.min() > np.cos(np.radians(2.5))


@pytest.mark.parametrize("seed", range(4))
def test_no_joint_jumps_however_gestures_are_crowded(seed):
    body = body_of(NAMES[seed])
    assert fastest(body.take(range(int(crowd(body, seed) * 30))))[0] < 28


def test_any_piece_length_gives_the_same_frames():
    whole, pieces = body_of(), body_of()
    crowd(whole, 5, 12), crowd(pieces, 5, 12)
    parts = [pieces.take(range(first, first + 7)) for first in range(0, 420, 7)]
    for bone, track in whole.take(range(420)).rotations.items():
        assert np.allclose(np.concatenate([p.rotations[bone] for p in parts]), track, atol=1e-7)


@pytest.mark.parametrize("name", NAMES)
def test_no_hand_goes_through_the_body(name):
    trunk = [j for j, joint in enumerate(model(name).joints) if joint.startswith(("Spine", "Hips"))]
    top = next(mesh for mesh in model(name).meshes if mesh.name == "Top").attributes
    cloth = top["POSITION"][np.isin(top["JOINTS_0"][:, 0], trunk)]
    heights = np.linspace(cloth[:, 1].min() + 0.04, cloth[:, 1].max() - 0.1, 12)
    rings = [cloth[np.abs(cloth[:, 1] - height) < 0.03][:, ::2] for height in heights]
    middles = np.array([(ring.max(axis=0) + ring.min(axis=0)) / 2 for ring in rings])
    radii = np.array([np.ptp(ring, axis=0) / 2 for ring in rings])
    skeleton, body = model(name).skeleton, body_of(name)
    for number, gesture in enumerate(ARMS):
        body.gesture(
            gesture, usual(gesture, 6 * number), 0, size=1 + 0.5 * (-1) ** number, waits=number % 3
        )
    poses = body.take(range(180 * len(ARMS)))
    placed = skeleton.place(poses.rotations, poses.root)
    origin, turn = placed["Spine1"]
    for joint in ("Hand", "HandIndex3", "HandPinky3", "HandThumb3"):
        for side in ("Left", "Right"):
            at = rotation.rotate(rotation.inverse(turn), placed[side + joint][0] - origin)
            at += skeleton.rest("Spine1")
            ring = np.abs(at[:, 1:2] - heights).argmin(axis=1)
            depth = np.linalg.norm((at[:, ::2] - middles[ring]) / radii[ring], axis=1)
            depth[np.abs(at[:, 1] - heights[ring]) > 0.03] = 9
            assert depth.min() > 0.85, (ARMS[depth.argmin() // 180].name, side + joint)


def test_one_gesture_flows_into_the_next_and_then_the_arm_rests():
    body, beat, offer = body_of(), LIBRARY.named("beat"), LIBRARY.named("offer")
    body.gesture(beat, usual(beat, 0.1), 0)
    body.gesture(offer, usual(offer, 1.7), 0)
    height = places(body, 5)["RightHand"][:, 1]
    assert height[20:80].min() > height[0] + 0.15
    assert height[-1] == pytest.approx(height[0], abs=1e-4)


def test_a_hand_may_wait_with_a_bent_elbow_before_it_sinks():
    body, beat = body_of(), LIBRARY.named("beat")
    body.gesture(beat, usual(beat), 0, waits=2)
    height = places(body, 5.5)["RightHand"][:, 1]
    assert height[0] + 0.1 < height[110] < height[20] - 0.05
    assert height[-1] == pytest.approx(height[0], abs=1e-4)


def test_the_wrist_travels_on_a_curve_and_the_fingers_follow_it():
    body, stop = body_of(), LIBRARY.named("stop")
    body.gesture(stop, usual(stop), 0)
    poses = body.take(range(24))
    path = model("maya").skeleton.place(poses.rotations, poses.root)["RightHand"][0]
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).sum() > 1.1 * np.ptp(path[:, 1])
    middles = []
    for bone in ("RightArm", "RightHandMiddle2"):
        speed = np.linalg.norm(np.diff(poses.rotations[bone], axis=0), axis=1)
        middles.append(np.average(np.arange(23), weights=speed))
    assert middles[1] > middles[0] + 1


def test_size_scales_a_gesture_and_two_hands_differ():
    widths, big = [], LIBRARY.named("size")
    for size in (0.6, 1, 1.4):
        body = body_of()
        body.gesture(big, usual(big, lead=1), 0, size=size)
        placed = places(body, 1.3)
        left, right = (
            placed[f"{side}Hand"][-1] - placed["Spine2"][-1] for side in ("Left", "Right")
        )
        widths.append(left[0] - right[0])
        assert np.linalg.norm(left * (-1, 1, 1) - right) > 0.01
    assert np.diff(widths).min() > 0.08


def test_crossed_arms_last_through_a_gesture_until_a_posture_ends_them():
    body, names = body_of(), ("crossed_arms", "beat", "stand_neutral")
    for number, gesture in enumerate(map(LIBRARY.named, names)):
        body.gesture(gesture, usual(gesture, 5 * number), 0, lasting=not number)
    x = places(body, 13)["RightHand"][:, 0]
    assert x[140] > 0 > x[170]
    assert x[290] > 0
    assert x[-1] < -0.12


def test_a_gesture_does_not_fit_where_an_obstacle_is_in_the_arms_way():
    body = body_of(obstacles=np.array([[[-0.9, 0, 0.1], [-0.3, 2, 0.9]]]))
    wave = LIBRARY.named("wave")
    assert body.fits(wave, "left", 0)
    assert not body.fits(wave, "right", 0)
    assert not body.fits(POINT, "left", 0, np.array([0.5, 1, -2]))


def test_the_eyes_lead_the_head_to_a_target_and_both_come_back():
    body, target = body_of(), np.array([1.5, 1.0, 2.0])
    body.look(target, 0.1)
    body.look(None, 2)
    poses = body.take(range(120))
    placed = model("maya").skeleton.place(poses.rotations, poses.root)
    eye, head = (rotation.rotate(placed[bone][1], (0, 0, 1)) for bone in ("LeftEye", "Head"))
    assert eye[45] @ rotation.unit(target - placed["LeftEye"][0][45]) > 0.9999
    assert (eye[:, 0] > 0.25).argmax() < (head[:, 0] > 0.25).argmax() - 2
    assert np.allclose(head[-1], head[0])


def test_a_user_adds_a_gesture_and_a_hand_shape(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(
        "[shapes]\nup = { thumb = [-40, -20, 0], index = [80, 90, 50], middle = [80, 90, 50], "
        "ring = [80, 90, 50], little = [80, 90, 50] }\r\n[gestures.Thumbs-Up]\nalso = 'ok'\n"
        "stroke = { wrist = [0.1, -0.2, 0.6], palm = 'In', shape = 'up' }\n",
        encoding="utf-16",
    )
    library, body = read_gestures(file), body_of()
    assert library.named("thumbs up") is library.named("OK")
    assert library.named("hand_exalation").name == "hand_exaltation"
    body.gesture(library.named("ok"), usual(library.named("ok")), 0)
    placed = places(body, 1)
    assert placed["RightHandThumb3"][-1, 1] > placed["RightHandIndex1"][-1, 1] > 1.1


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("strok = {}", "Did you mean 'stroke'"),
        ("stroke = { wrist = [1, 2] }", "list of 3 numbers"),
        ("stroke = { wrist = [0, 0, 1], palm = 'up down' }", "a direction"),
        ("stroke = { wrist = [0, 0, 1], shape = 'paw' }", "one of: open"),
        ("stroke = { body = { nodd = 3 } }", "Did you mean 'nod'"),
    ],
)
def test_a_fault_in_a_users_file_is_named_with_its_line(tmp_path, line, fault):
    (tmp_path / "g.toml").write_text(f"[gestures.mine]\n{line}\n")
    with pytest.raises(InputError, match=rf"g\.toml, line 2.*{fault}"):
        read_gestures(tmp_path / "g.toml")


def test_an_unknown_gesture_gets_the_nearest_name():
    with pytest.raises(InputError, match=r"a\.txt, line 3: .*Did you mean 'shrug'"):
        LIBRARY.named("shrugg", "a.txt, line 3")
