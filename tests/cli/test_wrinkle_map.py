from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

FLAT = (128, 128, 255)


def skin(width=200, height=120, crease=0.3):
    """A level crease across the middle, under light that falls off to the left, from 0 to 1."""
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    return (0.7 + 0.15 * x) * (1 - crease * np.exp(-((y / 0.05) ** 2)))


def picture(values):
    return Image.fromarray(np.rint(values * 255).astype(np.uint8))


@pytest.fixture
def normals(mien):
    def run(image, *options, name="photo.png", **saving):
        image.save(name, **saving)
        assert mien("wrinkle-map", name, "-o", "map.png", *options).status == 0
        with Image.open("map.png") as written:
            assert written.mode == "RGB"
            return np.asarray(written).astype(int)

    return run


def test_a_crease_becomes_a_groove_with_green_up_and_flat_borders(normals):
    level, upright = normals(picture(skin())), normals(picture(skin().T))
    # The upper wall of a groove faces down, and its left wall faces right.
    assert level[57, 100, 1] < 80 and level[62, 100, 1] > 176
    assert upright[100, 57, 0] > 176 and upright[100, 62, 0] < 80
    assert np.abs(level[..., 0] - 128).max() < 8
    assert np.linalg.norm((level - 128) / 127, axis=2) == pytest.approx(1, abs=0.01)
    assert (level[[0, -1]] == FLAT).all() and (level[:, [0, -1]] == FLAT).all()


def test_dark_skin_gives_the_map_of_light_skin(normals):
    assert np.abs(normals(picture(skin() * 0.35)) - normals(picture(skin()))).max() < 14


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.jpg", "RGB"), ("a.jpg", "CMYK"), ("a.webp", "RGBA"), ("a.gif", "P"), ("a.bmp", "RGB")],
)
def test_the_format_does_not_matter(normals, name, mode):
    photo = picture(skin())
    assert np.abs(normals(photo.convert(mode), name=name) - normals(photo)).mean() < 1.5


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
def test_sixteen_bits_are_scaled(normals, name):
    deep = Image.fromarray(np.rint(skin() * 65535).astype(np.uint16))
    assert np.abs(normals(deep, name=name) - normals(picture(skin()))).max() < 4


def test_the_crop_is_of_the_upright_picture(normals):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    turned = picture(np.rot90(skin()))
    cropped = normals(turned, "--crop", "10,40,150x60", exif=exif)
    assert np.array_equal(cropped, normals(picture(skin()[40:100, 10:160])))


def test_what_is_transparent_is_flat_and_leaves_no_ridge(normals):
    opacity = np.ones((120, 200))
    opacity[:, 120:] = 0
    cut_out = normals(picture(np.dstack([skin() * opacity, opacity])))
    assert (cut_out[:, 120:] == FLAT).all()
    assert np.abs(cut_out[..., 0] - 128).max() < 8
    assert cut_out[62, 80, 1] > 176


@pytest.mark.parametrize(
    ("size", "shape"), [((3000, 1500), (512, 1024)), ((8, 6), (48, 64)), ((900, 1), (16, 900))]
)
def test_the_map_has_a_usable_size(normals, size, shape):
    assert normals(picture(skin()).resize(size)).shape[:2] == shape


def test_depth_steepens_and_blur_removes_grain(normals):
    grainy = picture(skin() + np.random.default_rng(0).normal(0, 0.02, (120, 200)))
    usual, deep, smooth = (normals(grainy, *o) for o in ((), ("--depth", "2"), ("--blur", "3")))
    assert deep[..., 1].max() > usual[..., 1].max() + 15
    assert smooth[..., 0].std() < usual[..., 0].std() / 2


def test_smooth_skin_gives_a_flat_map_and_a_warning(mien):
    picture(skin(crease=0)).save("photo.png")
    status, _, err = mien("wrinkle-map", "photo.png", "-o", "map.png")
    assert (status, "almost no creases" in err) == (0, True)
    assert np.abs(np.asarray(Image.open("map.png")).astype(int) - FLAT).max() < 8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gone.png -o map.png", "no such photograph"),
        ("notes.png -o map.png", "notes.png: the photograph is not a PNG"),
        ("photo.png -o map.jpg", ".png"),
        ("photo.png -o photo.png", "would be overwritten"),
        ("photo.png -o map.png --crop 1,2,3", "LEFT,TOP,WIDTH,HEIGHT"),
        ("photo.png -o map.png --crop 100,0,150,50", "within its 200x120 pixels"),
        ("photo.png -o map.png --crop 0,0,0,50", "within its 200x120 pixels"),
        ("photo.png -o map.png --blur 9", "from 0 to 5"),
        ("photo.png -o map.png --depth 0", "more than 0"),
    ],
)
def test_bad_input_is_refused(mien, arguments, message):
    picture(skin()).save("photo.png")
    Path("notes.png").write_text("not a picture")
    status, _, err = mien("wrinkle-map", *arguments.split())
    assert (status, message in err) == (2, True)
    assert not list(Path().glob("map.*"))
