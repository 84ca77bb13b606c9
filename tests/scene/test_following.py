import numpy as np
import pytest

from mien.scene.camera import SHOTS, frame
from mien.scene.following import followed, opacities

EYES = np.array([0, 1.6, 0.1])


def on_screen(camera, point):
    clip = camera.matrix() @ (*point, 1)
    return clip[:2] / clip[3]


@pytest.mark.parametrize("shot", SHOTS)
@pytest.mark.parametrize("aspect", [16 / 9, 9 / 16])
@pytest.mark.parametrize("side", ["left", "centre", "right"])
def test_the_eyes_stay_in_the_picture_wherever_the_actor_goes(shot, aspect, side):
    home, random = (
        frame(shot, EYES, 1.72, aspect, (side, 1), in_scene=True),
        np.random.default_rng(0),
    )
    for _ in range(40):
        place = random.uniform(-20, 20, 3) * (1, 0, 1)
        strayed = random.uniform((-0.3, -0.5, -0.3), (0.3, 0.05, 0.4))
        camera = followed(home, shot, place, strayed)
        assert np.abs(on_screen(camera, EYES + place + strayed)).max() < 0.96


@pytest.mark.parametrize("shot", SHOTS)
def test_swaying_does_not_move_the_camera(shot):
    home = frame(shot, EYES, 1.72, 9 / 16)
    camera = followed(home, shot, np.zeros(3), np.array([0.05, -0.03, 0.06]))
    assert np.array_equal(camera.matrix(), home.matrix())


def test_the_bust_shot_shows_hands_that_work_in_front_of_the_ribs():
    assert on_screen(frame("bust", EYES, 1.72, 16 / 9), (0.2, 1.17, 0.3))[1] > -1


def test_only_what_would_hide_the_face_fades_and_it_does_so_gradually():
    camera = frame("bust", EYES, 1.72, 16 / 9)
    wardrobe, table = np.array([(-0.5, 0, 0.6), (0.5, 2, 1)]), np.array([(-1, 0, 0.5), (1, 0.8, 1)])
    boxes = np.array([wardrobe, table, wardrobe - (0, 0, 1.4), wardrobe - (0, 0, -3)])
    assert opacities(boxes, camera, EYES, "bust").tolist() == [0, 1, 1, 1]
    assert 0 < opacities(boxes, camera, EYES, "full")[0] < 0.5
    sliding = wardrobe + np.linspace(0, 1, 201)[:, None, None] * (1, 0, 0)
    solid = opacities(sliding, camera, EYES, "bust")
    assert solid[-1] == 1
    assert 0 <= np.diff(solid).min() <= np.diff(solid).max() < 0.2
