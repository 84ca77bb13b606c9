import pytest

from mien import InputError, MienWarning
from mien.face.actions import actions_named
from mien.face.dictionary import read_dictionary
from mien.names import EMOTIONS

SHIPPED = read_dictionary()

LONG_FORM = """<?xml version="1.0"?>
<comm_functions><comm_function>
  <comm_func_name>Personal Reaction</comm_func_name>
  <contrained_by_time>yes</contrained_by_time>
  <emotional_context>
    <possible_emotional_states>
      <secondary_emotion>anger</secondary_emotion><secondary_emotion>Fear</secondary_emotion>
    </possible_emotional_states>
    <fake_FD_definition>
      <FC><name>left_eye_brown</name><action_name>oblique</action_name>
          <attack_duration>0,07</attack_duration></FC>
    </fake_FD_definition>
    <genuine_FD_definition merging_mode="3">
      <facial_component combine_level="FC" FCA_weight="5"><name>right_low_eyelid</name>
        <action><name>close</name>
          <description><peak_intensity>35.</peak_intensity><delay_duration>0.1</delay_duration>
          </description></action>
      </facial_component>
    </genuine_FD_definition>
  </emotional_context>
</comm_function></comm_functions>"""


def written(tmp_path, text, encoding="utf-8"):
    file = tmp_path / "mine.xml"
    file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    return file


def shown(emotions, *args):
    return [(c.emotion, c.genuine) for c in SHIPPED.choose("personal reaction", emotions, *args)]


def test_a_display_is_genuine_when_it_is_one_of_the_two_strongest_and_felt():
    felt = {"anger": 0.9, "happiness": 0.5, "fear": 0.4, "disgust": 0.0}
    assert shown(felt) == [("anger", True)]
    assert shown(felt, "happiness") == [("happiness", True)]
    assert shown(felt, "fear") == [("fear", False)]
    assert shown({"happiness": 0.0, "anger": 0.0}, "happiness", 2) == [("happiness", False)]
    assert shown({}) == [("neutral", True)]


def test_two_displays_mask_or_blend():
    assert shown({"sadness": 0.8}, "happiness", 2) == [("happiness", False), ("sadness", True)]
    assert shown({"sadness": 0.8, "anger": 0.5}, None, 2) == [("sadness", True), ("anger", True)]
    assert shown({"happiness": 0.8}, "happiness", 2) == [("happiness", True)]


@pytest.mark.parametrize(
    "name",
    [
        *("portrayal", "Thinking", "personal_reaction", "question marker", "Emphasizer"),
        *("Organisational of story", "PauseMarker", "manipulator"),
    ],
)
def test_every_function_has_a_signal_for_every_emotion(name):
    for emotion in (*EMOTIONS, "neutral"):
        (choice,) = SHIPPED.choose(SHIPPED.function_named(name), {emotion: 1})
        assert choice.definition.parts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_thesis_forms_are_read_in_front_of_the_shipped_entries(tmp_path, encoding):
    dictionary = read_dictionary(written(tmp_path, LONG_FORM, encoding))
    assert dictionary.functions["personal reaction"].constrained
    ((fake,),) = (d.parts for d in dictionary.definitions("personal reaction", "fear", False))
    assert (fake.action.component, fake.action.attack, fake.given) == (
        "left_eyebrow",
        0.07,
        {"attack"},
    )
    (genuine,) = dictionary.definitions("personal reaction", "anger", True)
    action = genuine.parts[0].action
    assert (action.component, action.name, genuine.priority) == ("right_lower_eyelid", "raise", 3)
    assert (action.intensity, action.delay, action.weight, action.single) == (0.35, 0.1, 5, True)
    sad = ("personal reaction", "sadness", True)
    assert dictionary.definitions(*sad) == SHIPPED.definitions(*sad)


@pytest.mark.parametrize(
    ("component", "action", "expected"),
    [
        ("right eye brow", "raise frown", [("right_eyebrow", "raise_frown")]),
        ("right_eyebrow", "right_eyebrow_raised", [("right_eyebrow", "raise")]),
        ("left lip corner", "raise", [("mouth", "raise_left_lip_corner")]),
        ("Mouth", "right_lip_corner_lower", [("mouth", "lower_right_lip_corner")]),
        ("brows", "frown", [("left_eyebrow", "frown"), ("right_eyebrow", "frown")]),
        ("left_upper_eyelid", "close", [("left_upper_eyelid", "close")]),
    ],
)
def test_actions_are_found_however_they_are_named(component, action, expected):
    assert actions_named(component, action) == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (">oblique<", ">obliq<", r"mine\.xml, line 10: .*Did you mean 'oblique'"),
        ("left_eye_brown", "ear", r"line 10: the face has no component 'ear'"),
        (">35.<", ">350<", r"line 16: .* from 0 to 100"),
        (">Fear<", ">feer<", r"line 7: .*Did you mean 'fear'"),
        ('mode="3"', 'mode="9"', r"line 13: .*cannot be '9'"),
        ("<comm_functions>", '<comm_functions version="2">', "Upgrade Mien"),
        ("<comm_func_name>Personal Reaction</comm_func_name>", "", "line 2: .*has no name"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read_dictionary(written(tmp_path, LONG_FORM.replace(old, new)))


def test_unknown_names_warn_with_the_nearest(tmp_path):
    with pytest.warns(MienWarning, match="line 11: atack_duration .*Did you mean 'attack'"):
        read_dictionary(written(tmp_path, LONG_FORM.replace("attack_", "atack_")))
    with pytest.warns(MienWarning, match="Did you mean 'thinking'"):
        assert read_dictionary().function_named("thinkin") is None
