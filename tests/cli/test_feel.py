import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mien.emotion import Feelings, Impulse

TABLE = "time,emotion,intensity\n0,happiness,1\n2,happiness,0.7\n4,happiness,0.3\n"
TABLE += "6,anger,1\n8,anger,0.5\n10,anger,0.5\n"


@pytest.fixture
def feel(mien):
    def run(*options, table=TABLE):
        Path("in.csv").write_text(table)
        return mien("feel", "in.csv", *options)

    return run


def written():
    return json.loads(Path("out.json").read_text())


@pytest.mark.parametrize(
    ("mood", "times"),
    [("negative", [0, 6, 8, 10]), ("Neutral", [0, 2, 6, 10]), ("positive", [0, 2, 4])],
)
def test_the_mood_decides_which_impulses_trigger(feel, mood, times):
    assert feel("--mood", mood, "-o", "out.json") == (0, "out.json\n", "")
    result = written()
    assert (result["format"], result["version"], result["fps"]) == ("mien-feelings", 1, 30)
    assert [each["time"] for each in result["activations"]] == times
    assert result["activations"][0]["name"] == "happiness"
    assert len({len(curve) for curve in result["curves"].values()}) == 1
    assert result["curves"]["emotion.anger"][12 * 30] > 0.4
    assert result["curves"]["emotion.anger"][-1] == 0


def test_a_long_table_gives_the_curves_of_the_library(feel):
    rows = [(i // 3 * 0.7, ("anger", "happiness", "fear")[i % 3], i % 7 / 10) for i in range(600)]
    table = "\n".join(",".join(map(str, row)) for row in rows)
    assert feel("--fps", "4", "--personality", "calm", "-o", "out.json", table=table).status == 0
    feelings, curves = Feelings("calm"), written()["curves"]
    for time, name, intensity in rows:
        feelings.feel(Impulse(name, intensity), time)
    for key, curve in feelings.curves(np.arange(len(curves["mood.energy"])) / 4).items():
        assert curves[key] == curve.round(5).tolist()


def test_a_day_is_sampled_less_often(feel):
    result = feel("-o", "out.json", "-o", "out.png", table="0,fear,1\n86400,anger,1")
    assert result.status == 0
    assert "2 values a second" in result.err
    assert written()["fps"] == 2
    assert written()["curves"]["emotion.anger"][2 * 86402] > 0.8
    assert "--fps 34 or less" in feel("--fps", "60", "-o", "x.json", table="86400,anger").err


def test_the_plot_shows_the_emotions_that_were_felt(feel):
    def pixels_of(colour):
        pixels = np.array(Image.open("out.png"), dtype=int)
        return (np.abs(pixels - colour).max(axis=2) < 25).sum()

    red, green = (200, 64, 46), (90, 143, 53)
    assert feel("-o", "out.png").status == 0
    assert pixels_of(red) > 1000 > 50 > pixels_of(green)
    feel("-o", "out.png", table="1,disgust,0.8")
    assert pixels_of(green) > 1000 > 50 > pixels_of(red)


def test_a_model_of_ones_own(feel):
    Path("m.xml").write_text(
        '<DERModel><module name="drives"><dimension name="hunger"/></module></DERModel>'
    )
    result = feel("--model", "m.xml", "-o", "out.json", "-o", "out.png", table="1,hunger,0.5")
    assert result == (0, "out.json\nout.png\n", "")
    assert max(written()["curves"]["drives.hunger"]) == 0.5


def test_a_table_without_impulses_gives_the_state_at_rest(feel):
    assert "no impulses" in feel("-o", "out.json", "-o", "out.png", table="time,emotion").err
    assert set(written()["curves"]["mood.tension"]) == {0.5}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--mood", "postive"], "Did you mean 'positive'"),
        (["--model", "none.xml"], "no such emotion model file"),
        (["--model", "m.xml", "--personality", "calm"], "Give one of them"),
        (["--fps", "0"], "fps must be from"),
        (["-o", "out.mp4"], ".json or .png"),
    ],
)
def test_bad_options_write_nothing(feel, options, message):
    result = feel("-o", "out.json", *options)
    assert result.status == 2
    assert message in result.err
    assert [file.name for file in Path().iterdir()] == ["in.csv"]


def test_an_input_is_never_overwritten(mien):
    Path("in.json").write_text(TABLE)
    assert "also an input" in mien("feel", "in.json", "-o", "./in.json").err
    assert Path("in.json").read_text() == TABLE
