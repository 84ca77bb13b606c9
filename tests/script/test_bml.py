import pytest

from mien.errors import InputError, MienWarning
from mien.script import Pause
from mien.script.bml import is_bml, read_bml
from mien.script.bml_model import Moment, Part
from mien.script.bml_references import resolved

SPEECH = '<speech id="s"><text>Hello <sync id="m-1"/>there.</text></speech>'


def block(content):
    (only,) = read_bml(f'<bml id="b">\n{content}</bml>', "act.xml")
    return resolved(only, {})


@pytest.mark.parametrize(
    "text",
    [
        '\ufeff<?xml version="1.0"?>\r\n<!-- <speak> -->\r\n<bml id="a">{}</bml>',
        '<B:BML xmlns:b="http://www.bml-initiative.org/bml/bml-1.0">{}</B:BML>',
        "<act><bml>{}</bml></act>",
        "```xml\n<bml>{}</bml>\n```\n",
    ],
)
def test_bml_is_told_from_its_content(text):
    assert is_bml(text.format(SPEECH))
    assert read_bml(text.format(SPEECH))[0].behaviours[0].marks == {"m-1": 1}


@pytest.mark.parametrize("text", ["I like <bml>.", "<speak><bml/></speak>", "<!-- <bml> -->Hi", ""])
def test_other_text_is_not_bml(text):
    assert not is_bml(text)


def test_a_speech_holds_cue_text_and_ssml():
    (speech,) = block(
        '<speech id="s"><description type="x">Unsaid</description><text><sync id="a"/>*Do* it'
        '<sync id="b"/>, <break time="1s"/>now<sync id="c"/>.</text></speech>'
    ).behaviours
    assert [(t.caption, t.stress) for t in speech.script.tokens] == [
        ("Do", 1),
        ("it,", 0),
        ("now.", 0),
    ]
    assert speech.script.cues == (Pause(2, 1.0),)
    assert speech.marks == {"a": 0, "b": 2, "c": 3}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1,5", Moment(offset=1.5)),
        ("250ms", Moment(offset=0.25)),
        ("b:2", Moment(offset=2)),
        ("s:m-1", Moment("s", "m-1")),
        ("s:m-1 - 0.5", Moment("s", "m-1", -0.5)),
        ("b:s:END+.5", Moment("s", "end", 0.5)),
        ("g:stroke_start", Moment("g", "strokeStart")),
    ],
)
def test_references(written, meant):
    read = block(f'<wait start="{written}"/>{SPEECH}<gesture id="g" lexeme="BEAT"/>')
    assert read.constraints[0].second == meant


def test_before_and_after_put_their_syncs_on_either_side_of_the_reference():
    rules = (
        '<before ref="1"><sync ref="s:start"/></before><after ref="2"><sync ref="s:end"/></after>'
    )
    assert list(map(str, block(f"{SPEECH}<constraint>{rules}</constraint>").constraints)) == [
        "s:start no later than 1 s",
        "2 s no later than s:end",
    ]


def test_attributes_are_read_into_plain_values():
    gaze, face = block(
        '<gaze target="CAMERA" influence="neck" offsetAngle="10" offsetDirection="DOWN"/>'
        '<face amount="0.5"><lexeme lexeme="SMILE"/>'
        '<ext:facs au="04" side="LEFT" amount="1"/></face>'
    ).behaviours
    assert (gaze.target, gaze.influence, gaze.offset) == ("", "head", (0, -10))
    assert face.parts == (Part("SMILE", 0.25), Part("AU4", 0.5, "left"))


def test_blocks_stand_side_by_side_and_keep_their_lines():
    one = '<?xml version="1.0"?>\n<bml id="{}" composition="{}"><wait/></bml>\n'
    blocks = read_bml(one.format("a", "MERGE") + one.format("b", "append"), "f")
    assert [(b.id, b.composition, b.place) for b in blocks] == [
        ("a", "merge", "f, line 2"),
        ("b", "append", "f, line 4"),
    ]
    with pytest.warns(MienWarning, match="line 4: .* those before it are never performed"):
        assert len(read_bml(one.format("a", "MERGE") + one.format("b", "REPLACE"))) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<gesture/>", "has no lexeme"),
        ('<gesture lexeme="BEAT" mode="LEFT_HND"/>', "Did you mean 'LEFT_HAND'"),
        ('<head lexeme="NOD" amount="3"/>', "amount to be a number from 0 to 1"),
        ('<wait start="soon"/>', '"soon" is no time'),
        ('<wait start="1e9"/>', "limit of 7200 seconds"),
        ('<wait duration="-1"/>', "duration of 0 seconds or more"),
        (f'<wait start="ss:end"/>{SPEECH}', "behaviour 'ss'.* Did you mean 's'"),
        (f'<wait start="s:mm1"/>{SPEECH}', "sync point 'mm1'.* Did you mean 'm-1'"),
        ('<wait start="a:s:end"/>', "earlier block 'a'"),
        (SPEECH * 2, 'has the id "s", as has another'),
        ("<speech><text/></speech>", "has no words"),
        ('<constraint><before ref="1"/></constraint>', "needs two times"),
        ('<x:dance xmlns:x="urn:x"/>', "x:dance.* vendor's extension"),
        (f'{SPEECH}<required><posture><stance type="LYING"/></posture></required>', "LYING"),
        ("<wait>", "not well formed"),
    ],
)
def test_a_fault_names_its_file_and_line(content, message):
    with pytest.raises(InputError, match=f"^act.xml, line 2.*{message}"):
        block(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<gestur id="g" lexeme="BEAT"/>', "Did you mean 'gesture'.* left out"),
        ('<gaze id="g" xmlns="urn:x"/>', "vendor's extension.* left out"),
        ('<wait id="g" strat="1"/>', "strat, which is ignored. Did you mean 'start'"),
    ],
)
def test_the_rest_of_a_block_outlives_what_is_not_required(content, message):
    with pytest.warns(MienWarning, match=f"line 2.*{message}"):
        read = block(content + SPEECH.replace('id="s"', 'id="s" start="g:end"'))
    assert read.constraints[-1].second == Moment("g", "end")
