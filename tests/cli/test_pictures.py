import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SAY = ("say", "Hello.", "--voice", "espeak")
MASKS = Path(__file__).parents[2] / "src" / "mien" / "avatar" / "maps" / "masks.xml"


def test_a_small_placed_face_stands_on_the_bottom_edge_of_a_clear_picture(mien):
    options = ("--size", "240x120", "--background", "transparent", "--place", "left:0.5")
    assert mien("face", *options, "-o", "a.png").status == 0
    with Image.open("a.png") as picture:
        alpha = np.array(picture.getchannel("A"))
    assert not alpha[:50].any()
    assert not alpha[:, 120:].any()
    assert (alpha[-1] == 255).sum() > 15


def test_a_take_keeps_its_setting_and_render_changes_only_what_is_given(mien):
    Image.new("RGB", (8, 8), (128, 128, 255)).save("flat.bmp")
    own = ("--masks", str(MASKS), "--wrinkle-map", "Crow's feet=flat.bmp")
    assert mien(*SAY, "--background", "navy", "--place", "right", *own, "-o", "a.json").status == 0
    changes = ("--background", "studio", "--wrinkle-map", "anger=flat.bmp")
    assert mien("render", "a.json", *changes, "-o", "b.json").status == 0
    first, second = (json.loads(Path(name).read_text("utf-8")) for name in ("a.json", "b.json"))
    assert (first["background"], second["background"]) == ("#000080", "")
    assert second["place"] == {"side": "right", "scale": 1}
    assert second["masks"] == MASKS.read_text("utf-8")
    assert list(second["wrinkle_maps"]) == ["crows_feet", "anger"]


def test_a_slide_is_not_overwritten_by_the_contact_sheet(mien):
    Image.new("RGB", (8, 8), "red").save("a.png")
    result = mien("say", "[slide a.png] Hello.", "--voice", "espeak", "-o", "a.png")
    assert result.status == 2
    assert "would be overwritten" in result.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--background", "transparent", "-o", "a.mp4"), ".mov or .webm"),
        (("--background", "notes.png"), "notes.png: the background is not a PNG"),
        (("--background", "notes.png", "-o", "notes.png"), "would be overwritten"),
        (("--place", "top"), "left, centre or right"),
        (("--masks", "notes.png"), "notes.png"),
        (("--wrinkle-map", "notes.png"), "PATTERN=FILE"),
        (("--wrinkle-map", "angre=notes.png"), "Did you mean 'anger'"),
        (("--wrinkle-map", "anger=gone.png"), "gone.png: there is no such wrinkle map"),
    ],
)
def test_a_wrong_picture_option_is_refused_before_any_file_is_written(mien, options, message):
    Path("notes.png").write_text("Not a picture.")
    result = mien(*SAY, "-o", "a.wav", *options)
    assert result.status == 2
    assert message in result.err
    assert [path.name for path in Path().iterdir()] == ["notes.png"]
