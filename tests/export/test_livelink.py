import csv

import numpy as np
import pytest

from mien.avatar.rotation import about, multiply


def columns(take, tmp_path):
    take.save(tmp_path / "take.csv")
    return read(tmp_path / "take.csv")


def read(path):
    with path.open(newline="") as file:
        header, *rows = csv.reader(file)
    return {
        name: values if name == "Timecode" else np.array(values, float)
        for name, *values in zip(header, *rows, strict=True)
    }


def turned(take, **turns):
    rows = {bone: np.tile(turn, (take.frames, 1)) for bone, turn in turns.items()}
    take.rotations.clear()
    take.rotations.update(rows)
    return take


def test_rows_run_at_sixty_a_second(make_take, tmp_path):
    take = make_take(61.5, 24)
    table = columns(take, tmp_path)
    assert len(table["Timecode"]) == 61.5 * 60
    assert table["Timecode"][0] == "00:00:00:00.000"
    assert table["Timecode"][59:61] == ["00:00:00:59.000", "00:00:01:00.000"]
    assert table["Timecode"][-1] == "00:01:01:29.000"
    assert set(table["BlendShapeCount"]) == {61}
    truth = 0.3 + 0.3 * np.sin(9 * np.arange(len(table["JawOpen"])) / 60)
    np.testing.assert_allclose(table["JawOpen"][:-3], truth[:-3], atol=0.02)


@pytest.mark.parametrize("fps", [7, 24, 25, 29.97, 30, 50, 60, 90, 144, 240])
def test_a_closure_of_one_frame_survives(make_take, tmp_path, fps):
    take = make_take(12, fps)
    shut = np.arange(1, take.frames, 2 * round(fps / 8) + 1)
    take.curves["jawOpen"][:] = 0.6
    take.curves["jawOpen"][shut] = take.curves["mouthClose"][shut] = 0.2
    table = columns(take, tmp_path)
    rows = np.flatnonzero(table["JawOpen"] - table["MouthClose"] < 1e-6)
    assert len(rows) == len(shut)
    assert abs(rows / 60 - shut / fps).max() <= 1 / 60


def test_the_head_carries_the_neck(make_take, tmp_path):
    take = turned(make_take(), Neck=about((0, 1, 0), 0.1), Head=about((0, 1, 0), 0.2))
    assert columns(take, tmp_path)["HeadYaw"] == pytest.approx(-0.3, abs=1e-4)
    down = columns(turned(take, Head=about((1, 0, 0), 0.2)), tmp_path)
    assert down["HeadPitch"] == pytest.approx(-0.2, abs=1e-4)


def test_header_and_eye_angles_agree_with_a_real_take(make_take, tmp_path, data):
    real = read(next((data / "livelink").glob("*.csv")))
    radians = 0.61  # The turn of an eye whose eyeLook morph is at 1.
    down = about((1, 0, 0), radians * real["EyeLookDownLeft"][0])
    take = turned(
        make_take(),
        LeftEye=multiply(down, about((0, 1, 0), -radians * real["EyeLookInLeft"][0])),
        RightEye=multiply(down, about((0, 1, 0), radians * real["EyeLookInRight"][0])),
    )
    ours = columns(take, tmp_path)
    assert list(ours) == list(real)
    for name in list(real)[-6:]:
        assert ours[name][0] == pytest.approx(real[name][0], abs=1e-3), name
