import math
import pickle
from itertools import pairwise

import numpy as np
import pytest

from benchmarks.walking import Played, gait_of, random_walks, skeleton_of
from mien.avatar import rotation
from mien.avatar.cast import list_cast
from mien.avatar.rig import SIDES
from mien.body.stance import Stance

CAST = [member["name"] for member in list_cast()]
NOWHERE = np.zeros((0, 2))
AHEAD = np.array([[0, 6.0]])


@pytest.fixture(scope="module", params=CAST)
def walks(request):
    return list(random_walks(request.param, 24, CAST.index(request.param)))


@pytest.fixture(scope="module", params=CAST)
def straight(request):
    gait = gait_of(request.param)
    return Played(request.param, gait, 2, gait.walk(AHEAD, 0, 0) - 2)


def test_the_feet_take_turns_and_clear_the_floor(walks):
    swings = [swing for walk, _, _ in walks for swing in walk.swings()]
    assert all(a != b for (_, a, _), (_, b, _) in pairwise(swings))
    assert min(height for _, _, height in swings) > 0.025


@pytest.mark.parametrize("joint", ["Foot", "ToeBase"])
def test_a_joint_within_two_centimetres_of_the_floor_stays_put(walks, joint):
    assert max(walk.slip(joint, 0.02) for walk, _, _ in walks) < 0.008
    assert min(walk.height(side + joint).min() for walk, _, _ in walks for side in SIDES) > -1e-3


def test_the_legs_reach_the_feet_without_crouching_or_jerking(walks):
    for walk, _, _ in walks:
        for foot, ankles in walk.stride.feet.items():
            assert np.abs(walk.placed[foot][0] - ankles).max() < 1e-4
        assert walk.fastest_turn() < 24
        assert walk.knees().min() > 5
        assert np.median(walk.knees().min(axis=0)) < 17
        assert np.abs(np.diff(walk.stride.root, 2, axis=0)).max() < 0.01


def test_the_feet_and_knees_keep_apart(walks):
    for walk, _, _ in walks:
        assert walk.gap() > 0.055
        knees = walk.placed["LeftLeg"][0] - walk.placed["RightLeg"][0]
        assert np.linalg.norm(knees, axis=1).min() > 0.09


def test_the_body_keeps_to_the_path(walks):
    for walk, corners, _ in walks:
        assert walk.away("Hips", corners) < 0.1
        assert max(walk.away(bone, corners) for bone in walk.placed) < 0.38


def test_a_walk_ends_in_the_stance_at_the_goal(walks):
    for walk, corners, facing in walks:
        place, heading, stance = (
            walk.stride.place[-1],
            walk.stride.heading[-1],
            Stance(walk.skeleton),
        )
        if facing is not None:
            assert np.allclose(place, corners[-1], atol=1e-9)
            assert abs(math.remainder(heading - facing, math.tau)) < 1e-9
        for side in SIDES:
            ankle = rotation.rotate(rotation.about((0, 1, 0), heading), stance.ankles[side])
            assert np.allclose(walk.floor(f"{side}Foot")[-1], place + ankle[::2], atol=1e-6)
        assert walk.stride.going[-1] == 0
        assert not np.array(list(walk.stride.angles.values()))[:, -1].any()


def test_the_foot_lands_on_its_heel_and_leaves_from_its_toes(straight):
    ankle, toe = straight.height("LeftFoot"), straight.height("LeftToeBase")
    down = np.minimum(ankle, toe) < 0.02
    landings, leavings = (np.flatnonzero(np.diff(down * 1) == way) for way in (1, -1))
    assert min(len(landings), len(leavings)) >= 2
    assert (toe - ankle)[landings + 1].min() > 0.015
    assert (ankle - toe)[leavings].min() > 0.04
    assert 0.55 < down[landings[0] : landings[-1]].mean() < 0.7


def test_the_pelvis_follows_the_feet_and_the_rest_balances_it(straight):
    def heading(bone):
        x, _, z = rotation.rotate(straight.placed[bone][1], (0, 0, 1)).T
        return np.degrees(np.arctan2(x, z))

    def left_ahead(bone):
        return (straight.floor(f"Left{bone}") - straight.floor(f"Right{bone}"))[:, 1]

    def follows(a, b):
        return np.corrcoef(a, b)[0, 1]

    sway, rise, _ = straight.stride.root.T
    assert 0.02 < np.ptp(rise) / straight.skeleton.rest("Hips")[1] < 0.045
    assert follows(sway, straight.height("RightFoot") - straight.height("LeftFoot")) > 0.7
    assert 8 < np.ptp(heading("Hips")) < 13
    assert follows(heading("Hips"), left_ahead("Foot")) < -0.9
    assert follows(heading("Spine2"), heading("Hips")) < -0.9
    assert follows(left_ahead("Hand"), left_ahead("Foot")) < -0.9
    assert np.ptp(heading("Head")) < 1


@pytest.mark.parametrize(("degrees", "most"), [(3, 2), (-45, 2), (90, 3), (-135, 4), (180, 5)])
def test_a_turn_on_the_spot_takes_few_steps(degrees, most):
    gait = gait_of("maya")
    turn = Played("maya", gait, 0, gait.walk(NOWHERE, math.radians(degrees), 0))
    assert 2 <= len(turn.swings()) <= most
    assert turn.away("Hips", [np.zeros(2)]) < 0.08


@pytest.mark.parametrize("goal", [(0.3, 0), (0, -0.3), (-0.2, 0.2)])
def test_a_near_goal_is_stepped_to_without_turning_away(goal):
    gait = gait_of("kai")
    walk = Played("kai", gait, 0, gait.walk(np.array([goal]), 0, 0))
    assert len(walk.swings()) <= 4
    assert np.abs(walk.stride.heading).max() < 1e-9


def test_a_half_turn_goes_past_the_audience():
    for side in (1, -1):
        gait = gait_of("kai")
        start = gait.walk(NOWHERE, side * 1.6, 0)
        end = gait.walk(NOWHERE, -side * 1.6, start)
        assert abs(gait.standing((start + end) / 2)[1]) < 0.5


@pytest.mark.parametrize("now", np.linspace(0.1, 3, 7))
def test_a_stop_keeps_the_past_and_lifts_a_foot_at_most_twice(now):
    gait, past = gait_of("ruth"), np.linspace(0, now, 50)
    gait.walk(AHEAD, 0, 0)
    gait.walk(NOWHERE, 2, gait.free)
    before, end = gait.take(past), gait.stop(now)
    assert np.array_equal(gait.take(past).root, before.root)
    assert np.array_equal(gait.take(past).feet["LeftFoot"], before.feet["LeftFoot"])
    assert end == gait.free == gait.stop(now + 0.1) < now + 2
    walk = Played("ruth", gait, 0, end)
    assert sum(walk.times[first] > now + 0.07 for first, _, _ in walk.swings()) <= 2


def test_the_plans_answer_for_any_time():
    gait, path = gait_of("nia"), np.array([[1.0, 0], [1, 2]])
    seconds = gait.duration(path, 1)
    assert gait.duration(path, 1, 1.3) < seconds < gait.duration(path, 1, 0.7)
    assert gait.walk(path, 1, 5) == pytest.approx(5 + seconds)
    assert [gait.walking(t, t + 1) for t in (3.9, 4.1, gait.free)] == [False, True, False]
    assert not gait.standing(5)[0].any()
    assert np.allclose(np.hstack(gait.standing(99)), (1, 2, 1))
    assert gait.stop(4) == 4
    assert not gait.standing(99)[0].any()


def test_going_nowhere_takes_no_time_and_repeated_corners_change_nothing():
    gait = gait_of("maya")
    assert gait.walk(np.zeros((2, 2)), math.tau, 3) == 3
    assert not gait.walking(0, 9)
    assert gait.duration(AHEAD.repeat(3, axis=0), 0) == gait.duration(AHEAD, 0)
    with pytest.raises(ValueError, match="finite"):
        gait.walk(AHEAD * np.nan, 0, 0)


@pytest.mark.parametrize("frames", [1, 7, 30])
def test_the_length_of_the_pieces_changes_no_frame(frames):
    gait, times = gait_of("theo"), np.arange(210) / 30
    gait.walk(NOWHERE, 1, gait.walk(np.array([[0.5, 1]]), 2, 0.31))
    whole = gait.take(times)
    pieces = [gait.take(piece) for piece in times.reshape(-1, frames)]
    for name in ("heading", "root", "place", "going", "turns"):
        joined = np.concatenate([getattr(piece, name) for piece in pieces])
        assert np.array_equal(joined, getattr(whole, name))


def test_old_walks_are_forgotten():
    gait, sizes = gait_of("maya"), []
    for number in range(60):
        end = gait.walk(np.array([[0, 3.0 * (number % 2)]]), 0, gait.free + 2)
        gait.take(np.array([end]))
        sizes.append(len(pickle.dumps(gait)))
    assert sizes[-1] < 1.2 * sizes[19]


@pytest.mark.parametrize("name", CAST)
def test_the_legs_hang_straight_on_the_rig(name):
    offsets = skeleton_of(name).offsets
    for bone in ("Leg", "Foot"):
        assert np.allclose(
            [offsets[side + bone] for side in SIDES], (0, offsets[f"Left{bone}"][1], 0)
        )
