from pathlib import Path

import pytest

from mien.errors import InputError, MienWarning
from mien.script import Begin, End, Feel, Pause, read_script

pytestmark = pytest.mark.filterwarnings("error")


def tune(text):
    """Return accent/boundary for each word: ? where it is left free, and - where it is none."""
    return " ".join(
        f"{t.accent or ('-' if t.accent_marked else '?')}/"
        f"{t.boundary or ('-' if t.boundary_marked else '?')}"
        for t in read_script(text).tokens
    )


def test_the_example_of_a_mask():
    script = read_script((Path(__file__).parents[2] / "examples/mask.xml").read_text())
    begins = [cue for cue in script.cues if isinstance(cue, Begin)]
    ends = {cue.number: cue.at for cue in script.cues if isinstance(cue, End)}
    (mask,) = (begin for begin in begins if begin.emotion)
    assert (mask.emotion, mask.displays, mask.intensity) == ("happiness", 2, 0.6)
    assert [script.tokens[at].text for at in (mask.at, ends[mask.number] - 1)] == ["And", "her"]
    assert [cue.seconds for cue in script.cues if isinstance(cue, Pause)] == [1, 0.4]
    assert [token.text for token in script.tokens if token.stress] == ["half", "my", "age"]


@pytest.mark.parametrize("name", ["Emphasizer", "emphasiser", " EMPHASIS "])
def test_an_emphasiser_is_heard_and_keeps_its_spelling(name):
    script = read_script(f'a <comm_func name="{name}" intensity=" 30">b</comm_func>, c')
    assert [token.stress for token in script.tokens] == [0, 1, 0]
    assert script.cues == (Begin(1, 0, name.strip(), 0.3, place="the text, line 1"), End(2, 0))


def test_names_may_be_joined_in_any_way():
    (begin, _) = read_script('<Comm-Func name="x" sec.emo.context="Sad" maxNbFd="2"/>').cues
    assert (begin.emotion, begin.displays) == ("sadness", 2)


def test_pause_markers_between_blank_lines_stay_in_one_sentence():
    script = read_script('<text>\n\nHello\n\n<comm_func name="PauseMarker"/>\n\nthere\n</text>')
    assert [token.ends_sentence for token in script.tokens] == [False, True]
    assert [cue.at for cue in script.cues] == [1, 1]


@pytest.mark.parametrize(("written", "intensity"), [("0.6", 0.6), ("1", 1), ("60", 0.6)])
def test_an_impulse_on_either_scale(written, intensity):
    script = read_script(f'a <impulse name="Angry" intensity="{written}"/> b')
    assert script.cues == (Feel(1, "anger", intensity),)


def test_an_unknown_emotion_warns():
    with pytest.warns(MienWarning, match="Did you mean 'anger'"):
        assert read_script('<impulse name="angr"/>').cues == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<phrase boundary="LH%"><accent tone="L+H*">A</accent> b</phrase>', "L+H*/- -/LH%"),
        ('<phrase boundary="l-h %">a <accent tone="l + h*">b</accent></phrase>.', "-/- L+H*/LH%"),
        ('<phrase boundary="L-">a b</phrase> c', "?/- ?/L ?/?"),
        ("<phrase>a</phrase><phrase>b c?</phrase>", "?/L ?/- ?/?"),
        ('<phrase boundary="LL%"><phrase boundary="H">a</phrase> b</phrase>', "?/H ?/LL%"),
        ('<phrase boundary="HH%">A. <break/> <accent>B</accent>.</phrase>', "-/- H*/HH%"),
        ("One. Two <break/> <accent>three</accent> four. Five", "?/? -/? H*/? -/? ?/?"),
        ('a <accent tone="none">b</accent>', "?/? -/?"),
    ],
)
def test_marked_tunes(text, expected):
    assert tune(text) == tune(f"<speak>{text}</speak>") == expected


def test_a_marked_accent_is_prominent():
    assert [t.prominence for t in read_script("a <accent>b</accent>").tokens] == [0, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<accent tone="LH%">a</accent>', r"Use one of: H\*, L\*"),
        ('<phrase boundary="H*">a</phrase>', "LL%"),
        ('<comm_func name="x" intensity="101"/>', "100%"),
        ('<comm_func name="x" max_nb_fd="0"/>', "1, 2"),
        ('<silence duration="l"/>', 'duration="0.5s"'),
    ],
)
def test_a_bad_value_names_its_line_and_the_choices(text, message):
    with pytest.raises(InputError, match=rf"a\.xml, line 2: .*{message}"):
        read_script("\n" + text, "a.xml")
