import pytest

from mien.errors import InputError, MienWarning
from mien.names import ALSO_ON_SKIN, SKIN_EFFECTS
from mien.script import SkinCue, Slide, read_script

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", [*SKIN_EFFECTS, *ALSO_ON_SKIN])
def test_every_effect_is_a_cue_and_an_element(name):
    cue = SkinCue(1, ALSO_ON_SKIN.get(name, name), 1)
    assert read_script(f"Oh [{name}] no").cues == (cue,)
    assert read_script(f'<speak>Oh <skin name="{name}"/> no</speak>').cues == (cue,)


@pytest.mark.parametrize(
    ("written", "cue"),
    [
        ("[Tears: 50%]", SkinCue(0, "tears", 0.5)),
        ("[tears 0,5 for 20s]", SkinCue(0, "tears", 0.5, 20)),
        ("[blush for 500 ms]", SkinCue(0, "blush", 1, 0.5)),
        ('<skin name="Tears" intensity="50" duration="20s"/>', SkinCue(0, "tears", 0.5, 20)),
        ("[slide 01_my_*first*.png]", Slide(0, "01_my_*first*.png")),
        ("[Slide: “part 2/Q&A.jpg”]", Slide(0, "part 2/Q&A.jpg")),
        ("<speak>[slide Q&amp;A.jpg]</speak>", Slide(0, "Q&A.jpg")),
        ('<slide src="a.png"/>', Slide(0, "a.png")),
        ("[slide]", Slide(0, "")),
        ("[/slide]", Slide(0, "")),
    ],
)
def test_the_forms(written, cue):
    script = read_script(written)
    assert (script.tokens, script.cues) == ((), (cue,))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("[tears 2]", r"from 0 to 1.*\[tears 0.6\]"),
        ("[tears for ever]", r"\[tears for 0.5s\]"),
        ('<skin name="tears" intensity="lots"/>', 'intensity="0.6"'),
    ],
)
def test_a_bad_value_names_its_line_and_the_fix(written, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read_script(f"One\n{written} two")


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("[blsh]", "Did you mean 'blush'"),
        ("[tears of joy]", r"Write \[tears\]"),
        ("[/blush]", "needs no closing"),
        ('<skin name="swet"/>', "Did you mean 'sweat'"),
    ],
)
def test_what_cannot_be_used_is_left_unspoken(written, message):
    with pytest.warns(MienWarning, match=message):
        script = read_script(f"One {written} two")
    assert ([token.text for token in script.tokens], script.cues) == (["One", "two"], ())
