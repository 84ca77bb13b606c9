import json
from itertools import pairwise

import numpy as np
import pytest

from mien.scene.routes import approach, route
from mien.scene.stage import read_scene, scene_of

RADIUS = 0.3


def boxes(*footprints, height=1.0, bottom=0.0):
    objects = [
        {"name": f"box{n}", "position": [x, bottom, z], "size": [width, height, depth]}
        for n, (x, z, width, depth) in enumerate(footprints)
    ]
    return scene_of(json.dumps({"objects": objects}))


def random_scene(random):
    prints = np.hstack([random.uniform(-4, 4, (18, 2)), random.uniform(0.2, 2, (18, 2))])
    return boxes(*prints[(np.abs(prints[:, :2]) - prints[:, 2:] / 2).max(axis=1) > RADIUS].tolist())


def gaps(scene, points):
    low, high = scene.boxes[:, 0, ::2], scene.boxes[:, 1, ::2]
    points = np.asarray(points, float)[..., None, :]
    return np.linalg.norm(points - np.clip(points, low, high), axis=-1).min(axis=-1)


def least_gap(scene, path):
    return min(gaps(scene, np.linspace(a, b, 300)).min() for a, b in pairwise([(0, 0), *path]))


def length(path):
    return np.linalg.norm(np.diff([(0, 0), *path], axis=0), axis=1).sum()


def flooded(scene, radius):
    """The places of a fine grid that can be walked to from the origin."""
    grid = np.stack(np.meshgrid(*[np.linspace(-6, 6, 161)] * 2), axis=-1)
    free = gaps(scene, grid) >= radius
    wet, before = (np.abs(grid).max(axis=-1) < 0.1) & free, -1
    while wet.sum() > before:
        before = wet.sum()
        for axis in (0, 1):
            wet = free & (wet | np.roll(wet, 1, axis) | np.roll(wet, -1, axis))
    return grid[wet]


@pytest.mark.parametrize("seed", range(12))
def test_a_route_is_clear_and_is_found_wherever_a_flood_gets(seed):
    random = np.random.default_rng(seed)
    scene = random_scene(random)
    places = flooded(scene, RADIUS + 0.05)
    for goal in random.choice(places, 4):
        path = route(scene, (0, 0), goal, RADIUS)
        assert path[-1] == pytest.approx(goal)
        assert least_gap(scene, path) >= RADIUS - 1e-6
    for thing in scene.objects[:4]:
        path = approach(scene, (0, 0), thing.centre, 0.6, 1.0, RADIUS)
        if path is None:
            assert not (
                np.abs(np.linalg.norm(places - thing.centre[::2], axis=1) - 0.8) < 0.15
            ).any()
        elif len(path):
            assert 0.6 <= np.linalg.norm(path[-1] - thing.centre[::2]) <= 1.0
            assert least_gap(scene, path) >= RADIUS - 1e-6


def test_a_route_is_straight_where_it_can_be_and_else_short_with_room_to_spare():
    assert route(read_scene(None), (0, 0), (1, 4), RADIUS).tolist() == [[1, 4]]
    assert route(boxes((0, 2, 1, 1), bottom=2.3), (0, 0), (0, 4), RADIUS).tolist() == [[0, 4]]
    scene = boxes((0.3, 2, 1, 1))
    path = route(scene, (0, 0), (0, 4), RADIUS)
    assert path[0, 0] < 0
    assert length(path) < 4.5
    assert least_gap(scene, path) >= RADIUS + 0.15


def test_a_narrow_gap_is_taken_only_if_the_body_fits():
    def way(gap):
        wall = boxes((-5 - gap / 2, 2, 10, 0.2), (5 + gap / 2, 2, 10, 0.2))
        return length(route(wall, (0, 0), (1, 4), RADIUS))

    assert way(0.66) < 5 < 15 < way(0.58)


def test_there_is_no_route_into_an_object_a_pen_or_a_wall():
    pen = boxes((2, 4, 0.1, 4), (6, 4, 0.1, 4), (4, 2, 4, 0.1), (4, 6, 4, 0.1))
    assert route(pen, (0, 0), (2, 4), RADIUS) is None
    assert route(pen, (0, 0), (4, 4), RADIUS) is None
    assert approach(pen, (0, 0), np.array([4, 1, 4]), 0.3, 0.7, RADIUS) is None
    assert route(read_scene("room"), (0, 0), (0, -4), RADIUS) is None


def test_one_who_starts_close_to_something_can_leave_it():
    scene = boxes((0, 0.45, 1, 0.5))
    assert least_gap(scene, route(scene, (0, 0), (0, 3), RADIUS)) == pytest.approx(0.2)


def test_an_approach_stays_put_if_it_can_and_else_keeps_the_face_in_view():
    scene, site = boxes((0, -3, 0.2, 0.2)), np.array([0, 1, -3])
    assert approach(scene, (0, 0), site, 1, 4, RADIUS).shape == (0, 2)
    across, ahead = site[::2] - approach(scene, (0, 0), site, 0.5, 0.7, RADIUS)[-1]
    assert abs(np.degrees(np.arctan2(across, ahead))) < 115


def test_a_site_is_not_reached_through_its_own_cupboard():
    scene = boxes((2, 0, 0.1, 1.5), height=2)
    assert approach(scene, (0, 0), np.array([2.05, 1.2, 0]), 0.4, 0.7, RADIUS)[-1, 0] > 2.05
