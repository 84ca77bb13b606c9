import numpy as np
import pytest

from mien import InputError
from mien.scene.camera import SHOTS, frame
from mien.scene.setting import read_background, read_place

ADULT, CHILD = np.array([0, 1.6, 0.1]), np.array([0, 1.15, 0.08])


def on_screen(camera, x, y):
    """From -1 at the left and bottom to 1, for a point in the plane of the eyes."""
    clip = camera.matrix() @ (x, y, camera.centre[2], 1)
    return clip[:2] / clip[3]


@pytest.mark.parametrize("shot", SHOTS)
@pytest.mark.parametrize("aspect", [16 / 9, 1, 9 / 16])
@pytest.mark.parametrize("scale", [0.1, 0.6, 1, 2])
def test_a_placed_actor_keeps_the_bottom_edge_the_head_and_eye_contact(shot, aspect, scale):
    whole = frame(shot, ADULT, 1.72, aspect)
    left, right = (frame(shot, ADULT, 1.72, aspect, (side, scale)) for side in ("left", "right"))
    assert left.half_size == pytest.approx(np.divide(whole.half_size, scale))
    assert np.array_equal(left.position, whole.position)
    assert 0 < on_screen(right, 0, 1.6)[0] == pytest.approx(-on_screen(left, 0, 1.6)[0])
    assert on_screen(right, 0, 1.72).max() < 1
    if scale <= 1:
        assert on_screen(left, 0, whole.centre[1] - whole.half_size[1])[1] == pytest.approx(-1)


def test_a_child_fills_the_frame_as_an_adult_does():
    for shot, part in (("full", 0.0), ("bust", 0.78)):
        adult, child = (
            on_screen(frame(shot, eyes, eyes[1] + 0.11, 16 / 9), 0, part * eyes[1])[1]
            for eyes in (ADULT, CHILD)
        )
        assert child == pytest.approx(adult, abs=0.1)


@pytest.mark.parametrize("shot", SHOTS)
def test_tall_hair_stays_in_the_picture(shot):
    assert 0.8 < on_screen(frame(shot, CHILD, 1.4, 16 / 9), 0, 1.4)[1] < 1


@pytest.mark.parametrize("text", ["#00B140", "00b140", "rgb(0, 177, 64)", " RGB(0 177 64) "])
def test_a_colour_is_read_as_people_write_it(text):
    assert read_background(text) == "#00b140"


@pytest.mark.parametrize("text", ["centre:0.6", "Center : 60%", "centre:0,6", ("centre", 0.6)])
def test_a_place_is_read_as_people_write_it(text):
    assert read_place(text) == ("centre", 0.6)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_place, "rigth", "Did you mean 'right'"),
        (read_place, "left:0", "from 0.1 to 2"),
        (read_place, "left:nan", "from 0.1 to 2"),
        (read_background, "transparant", "Did you mean 'transparent'"),
        (read_background, "#12345", "neither a colour nor a picture"),
        (read_background, "nowhere.png", "no such background file"),
    ],
)
def test_a_wrong_setting_is_refused_with_the_fix(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
