import numpy as np
import pytest
from PIL import Image

from mien import InputError
from mien.scene.pictures import decode, read_picture

COLOUR = (204, 51, 102)


@pytest.mark.parametrize(
    ("mode", "name"),
    [("P", "a.gif"), ("CMYK", "a.jpg"), ("RGBA", "a.webp"), ("RGB", "a.bmp"), ("CMYK", "a.tif")],
)
def test_a_picture_keeps_its_colour_however_it_was_saved(tmp_path, mode, name):
    Image.new("RGB", (9, 5), COLOUR).convert(mode).save(tmp_path / name)
    picture = decode(read_picture(tmp_path / name))
    assert picture.size == (9, 5)
    assert picture.getpixel((4, 2))[:3] == pytest.approx(COLOUR, abs=3)


def test_sixteen_bits_are_scaled_and_a_phone_photograph_is_turned_upright(tmp_path):
    Image.fromarray(np.full((5, 9), 0x8080, np.uint16)).save(tmp_path / "a.png")
    assert decode(read_picture(tmp_path / "a.png")).getpixel((0, 0)) == (128, 128, 128)
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (9, 5)).save(tmp_path / "a.jpg", exif=exif)
    assert decode(read_picture(tmp_path / "a.jpg")).size == (5, 9)


def test_a_picture_that_cannot_be_shown_is_refused_by_name(tmp_path):
    file = tmp_path / "a.png"
    Image.effect_noise((64, 64), 50).save(file)
    for data, message in ((file.read_bytes()[:900], "cut short"), (b"%PDF-1.7", "not a PNG")):
        file.write_bytes(data)
        with pytest.raises(InputError, match=rf"a\.png: the slide is .*{message}"):
            read_picture(file, "slide")
    Image.new("L", (8193, 1)).save(file)
    with pytest.raises(InputError, match="8,192 pixels"):
        read_picture(file)
