import numpy as np
import pytest

from mien import InputError
from mien.avatar.cast import list_cast, member
from mien.avatar.face_space import FaceSpace
from mien.avatar.glb import read_glb
from mien.avatar.masks import masks_of, read_masks
from mien.avatar.model import Model

SPOT = '<spot x="40" y="-30" width="20" height="10" both="yes"/>'
MASK = f'<mask name="é" colour="#ff8080" fadeoff="10">{SPOT}</mask>'


def test_a_tint_is_full_inside_and_fades_off_outside():
    (mask,) = masks_of(f"<masks>{MASK}</masks>")
    places = np.array([(40, -30), (50, -30), (-55, -30), (40, -20), (60, -30), (0, 0)], float)
    assert mask.weights(places) == pytest.approx([1, 1, 0.5, 0.5, 0, 0])


def test_the_masks_that_ship_overlap():
    cheek = np.array([[47.0, -35.0]])
    covering = {mask.curve for mask in masks_of("") if mask.weights(cheek)[0] > 0.9}
    assert covering == {"blush.cheeks", "blush.face", "skin.pallor"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_people_save_it(tmp_path, encoding):
    text = f"<MASKS>\r\n{MASK}\r\n</MASKS>".replace("colour", "Color").replace('"20"', '"20,0"')
    (tmp_path / "m.xml").write_bytes(text.encode(encoding))
    assert masks_of(read_masks(tmp_path / "m.xml")) == masks_of(f"<masks>{MASK}</masks>")


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (MASK * 9, "Keep to 8 masks"),
        (MASK.replace("#ff8080", "red"), "needs a colour"),
        (MASK.replace("name", "curve"), "Use one of: blush.cheeks"),
        (MASK.replace("fadeoff", "fadeof"), "Did you mean 'fadeoff'"),
        (MASK.replace('"20"', '"0"'), "width"),
        (MASK.replace("yes", "maybe"), '"yes" or "no"'),
        (MASK.replace(SPOT, ""), "must hold"),
        (SPOT, "Write <mask>"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, body, fault):
    (tmp_path / "m.xml").write_text(f"<masks>\n{body}</masks>", encoding="utf-8")
    with pytest.raises(InputError, match=rf"m\.xml, line 2.*{fault}"):
        read_masks(tmp_path / "m.xml")


def test_a_newer_version_asks_for_an_upgrade():
    with pytest.raises(InputError, match="Upgrade"):
        masks_of('<masks version="2"/>')


@pytest.mark.parametrize("name", [found["name"] for found in list_cast()])
def test_face_space_puts_every_nose_in_one_place(name):
    model = Model.of(read_glb(member(name).glb.read_bytes()))
    skin = next(mesh for mesh in model.meshes if mesh.material.shading == "skin")
    space, points = FaceSpace.of(model, skin), skin.attributes["POSITION"]
    head = points[points[:, 1] > space.mouth[1]]
    assert space.place(head[[head[:, 2].argmax()]])[0] == pytest.approx((0, -33), abs=7)
