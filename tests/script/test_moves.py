import pytest

from mien.errors import InputError, MienWarning
from mien.script import Fragments, Move, read_script, sentences

TOUR = r"""Hello,\gest_warning come in. \head_slant_left
\point_idxf{door.door.panel} That is the door. [walk to the table] \hand_relaxed{table.top} Here.
[gesture wave left 0.6] Take it \gest_givetake
"""


def words(text):
    return [token.text for token in read_script(text).tokens]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("[gesture wave]", Move(1, "gesture", "wave")),
        ("[Gesture: calm down]", Move(1, "gesture", "calm down")),
        ("[gesture wave left 0.6]", Move(1, "gesture", "wave", hand="left", amount=0.6)),
        ("[gesture wave, 0,6, left hand]", Move(1, "gesture", "wave", hand="left", amount=0.6)),
        ("[gesture both stop 50%]", Move(1, "gesture", "stop", hand="both", amount=0.5)),
        ("[gesture head slant left]", Move(1, "gesture", "head slant left")),
        ("[gesture grasp at lamp.top]", Move(1, "gesture", "grasp", "lamp.top")),
        ("[gesture grasp left at chair1]", Move(1, "gesture", "grasp", "chair1", "left")),
        ("[gesture grasp at the cup right]", Move(1, "gesture", "grasp", "cup", "right")),
        ("[point lamp.top]", Move(1, "point", site="lamp.top")),
        ("[point at the red chair]", Move(1, "point", site="red chair")),
        ("[point lamp with the left hand]", Move(1, "point", site="lamp", hand="left")),
        ("[look door]", Move(1, "look", site="door")),
        ("[look]", Move(1, "look")),
        ("[/look]", Move(1, "look")),
        ("[look back at the Audience]", Move(1, "look")),
        ('[walk to "table"]', Move(1, "walk", site="table")),
        ("[walk atlas]", Move(1, "walk", site="atlas")),
        (r"\gest_arm_certain", Move(1, "gesture", "arm_certain")),
        (r"\gest_givetake", Move(1, "gesture", "givetake")),
        (r"\head_slant_left", Move(1, "gesture", "head_slant_left")),
        (r"\hand_relaxed{a.b.c}", Move(1, "gesture", "hand_relaxed", "a.b.c")),
        (r"\point_idxf{ door.door.panel }", Move(1, "point", site="door.door.panel")),
        (
            '<gesture name="no" hand="Left" intensity="60"/>',
            Move(1, "gesture", "no", "", "left", 0.6),
        ),
        ('<point site="lamp.top"/>', Move(1, "point", site="lamp.top")),
        ('<walk target="door"/>', Move(1, "walk", site="door")),
        ("<look/>", Move(1, "look")),
    ],
)
@pytest.mark.parametrize("frame", ["One {} two.", "<speak>One {} two.</speak>"])
def test_a_move_stands_between_its_words(written, expected, frame):
    script = read_script(frame.format(written))
    assert script.cues == (expected,)
    assert [token.text for token in script.tokens] == ["One", "two"]
    assert script.cues[0].place == "the text, line 1"


@pytest.mark.parametrize("size", [1, 2, 5, 11])
def test_fragments_may_split_a_command(size):
    stream = Fragments()
    phrases = [p for at in range(0, len(TOUR), size) for p in stream.add(TOUR[at : at + size])]
    assert phrases + stream.end() == sentences(read_script(TOUR))
    assert len(read_script(TOUR).cues) == 7


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("[gesture]", "Name a gesture"),
        ("[point 3]", "Name a site"),
        ("[walk to]", "Name a site"),
        ("[gesure wave]", "Did you mean 'gesture'"),
        ("<point/>", "has no site"),
        (r"\point_idxf", "Name a site"),
        (r"\point_index{door}", r"Did you mean '\\point_idxf'"),
        (r"\gets_warning", r"Did you mean '\\gest_warning'"),
        (r"\alpha_1", r"unknown command \\alpha_1 is left unspoken\.$"),
    ],
)
def test_an_unusable_move_is_left_unspoken_with_advice(written, advice):
    with pytest.warns(MienWarning, match=advice):
        script = read_script(f"One {written} two.")
    assert (len(script.tokens), script.cues) == (2, ())


@pytest.mark.parametrize(
    "text", [r"C:\hand_outs\head_count.txt", r"..\head_count", r"\frac{a}{b}", r"$x_\alpha$ \\ b"]
)
def test_paths_and_latex_ask_for_no_move(text):
    assert read_script(f"See {text} now.").cues == ()
    assert words(f"See {text} now.")[-1] == "now"


def test_a_bad_amount_or_hand_names_its_line():
    with pytest.raises(InputError, match=r"line 2: \[gesture wave 7\]: the amount must be"):
        read_script("Hi.\n[gesture wave 7]")
    with pytest.raises(InputError, match=r"line 1: <gesture>: hand=\"lef\" .* Did you mean 'left'"):
        read_script('<gesture name="wave" hand="lef"/>')
