import math
from pathlib import Path

import numpy as np
import pytest

from mien import InputError, MienWarning
from mien.emotion import DER, Activation, Feelings, Impulse, list_personalities

pytestmark = pytest.mark.filterwarnings("error")
THESIS = (Path(__file__).parent / "thesis.xml").read_text()


@pytest.fixture
def model(tmp_path):
    def write(text, name="model.xml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def drives(function, influence=""):
    """A model whose hunger has one filter, beside two dimensions at 20 and 60."""
    return f"""<DERModel><module name="Drives" attack="1" sustain="2" decay="3">
        <dimension name="low" rest="20"/><dimension name="high" rest="60"/>
        <dimension name="hunger"><dynamic_filter>{function}{influence}</dynamic_filter></dimension>
        </module></DERModel>"""


def hunger(file, time=2, impulse=None):
    der = DER(file)
    der.feel(impulse or Impulse("hunger", 0.5), 0)
    return der.level("hunger", time)


def sigmoid(x, x0=60):
    return 100 / (1 + math.exp(-(x - x0) / 20))


@pytest.mark.parametrize("mended", [False, True])
def test_the_figures_of_the_thesis_run_in_both_spellings(model, mended):
    text = THESIS
    if mended:
        text = text.replace("inflencing", "influencing").replace("abosulte", "absolute")
        text = text.replace("filter_what", "input_type")
    feelings = Feelings(model(text))
    assert feelings.feel(Impulse("anger", 0.5), 0) == Activation(0, "anger", 0.5, "Angry")
    assert feelings.feel(Impulse("Joy", 0.4), 1) is None
    feelings.feel(Impulse("fear", 0.1), 2)
    happiness = sigmoid(40, 60 + sigmoid(50)) / 100
    assert feelings.emotions(2)["happiness"] == pytest.approx(happiness)
    assert feelings.emotions(3)["happiness"] == pytest.approx(happiness - sigmoid(10) / 200)
    assert feelings.emotions(3)["disgust"] == 0
    assert feelings.curves(np.ones(1))["emotion.disgust"] == 0


def test_stimuli_sum_and_valence_selects(model):
    function = '<function selective_para="valence" selective_value="-1"><gain>.5</gain></function>'
    der = DER(model(drives(function)))
    assert der.dimensions == ("drives.low", "drives.high", "drives.hunger")
    for impulse in (Impulse("fear", 0.4), Impulse("happiness"), Impulse("happiness", 0.2, -0.3)):
        der.feel(impulse, 0)
    assert der.level("drives.hunger", 2) == pytest.approx(0.3)
    assert der.mood(2) == 0


@pytest.mark.parametrize(
    ("parameter", "gain", "time", "level"),
    [
        ("peak intensity", 0.5, 2, 0.25),
        ("attack duration", 3, 1, 0.25),
        ("sustain_duration", 10, 20, 0.5),
        ("Decay Duration", 2, 6, math.sqrt(0.5 * 1e-4)),
        ("precision", 100, 4.5, math.sqrt(0.5 * 1e-2)),
        ("decay", -1, 3, 0),
    ],
)
def test_a_filter_changes_any_parameter(model, parameter, gain, time, level):
    function = f'<function input_para="{parameter}"><gain>{gain}</gain></function>'
    assert hunger(model(drives(function)), time) == pytest.approx(level)


@pytest.mark.parametrize(
    ("operation", "combination", "shift"),
    [
        ("addition", "sum", 5 - 20),
        ("replace", "sum", -20),
        ("replace", "average", -10),
        ("replace", "maximum", 10),
        ("replace", "minimum", -30),
        ("replace", "absolute maximum", -30),
        ("replace", "absolute minimum", 10),
    ],
)
def test_influences_combine_their_sources(model, operation, combination, shift):
    influence = f"""<influence><influenced_parameter>down/up shift</influenced_parameter>
        <operation>{operation}</operation><influencing_factor>0,5</influencing_factor>
        <influencing_source operation="{combination}"><function selective_value="low"/>
        <function selective_value="high"><gain>-1</gain></function>
        </influencing_source></influence>"""
    file = model(drives("<function><down_up_shift>5</down_up_shift></function>", influence))
    assert hunger(file) == pytest.approx(0.5 + shift / 100)


@pytest.mark.parametrize(
    ("slope", "shift", "level"), [(0, 40, 1), (1e-320, 1e6, 0), (-1e-9, 60, 1)]
)
def test_no_sigmoid_overflows(model, slope, shift, level):
    function = f"""<function type="sigmoid"><slope_steepness>{slope}</slope_steepness>
        <right_left_shift>{shift}</right_left_shift></function>"""
    assert hunger(model(drives(function))) == level


def test_a_new_emotion_needs_only_data(model):
    file = model("""<DERModel extends="balanced"><impulse name="Guilt" valence="-1"/>
        <module name="emotions"><dimension name="guilt"/></module>
        <module name="behaviour activations"><dimension name="Guilty" impulse="guilt"/></module>
        </DERModel>""")
    feelings = Feelings(file)
    feelings.feel(Impulse("happiness", 0.6), 0)
    assert feelings.feel(Impulse("GUILT", 0.9), 1).behaviour == "Guilty"
    assert feelings.emotions(2)["guilt"] > 0.5 > feelings.emotions(2)["happiness"]
    assert feelings.curves(np.array([1.2]))["activation.guilt"] > 0.5


def test_a_file_changes_a_filter_of_the_file_that_it_extends(model):
    model(
        """<DERModel extends="balanced"><module name="behaviour activations"><emotional_perception>
        <dynamic_filter><function name="Negative Threshold"><threshold>10</threshold></function>
        </dynamic_filter></emotional_perception></module></DERModel>""",
        "touchy.xml",
    )
    feelings = Feelings(model('<DERModel extends="touchy.xml"/>'))
    assert feelings.feel(Impulse("anger", 0.2), 0)
    assert not feelings.feel(Impulse("happiness", 0.2), 0)
    feelings.hold("happiness", 1, 100)
    assert not feelings.feel(Impulse("anger", 0.2), 101), "the influence is inherited"
    assert not Feelings().feel(Impulse("anger", 0.2), 0), "the preset is as it was"


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("<DERModel>", '<DERModel version="2">', 2, "Upgrade Mien"),
        ("<DERModel>", '<DERModel extends="model.xml">', 2, "in a circle"),
        ("<DERModel>", '<DERModel extends="clam">', 2, "Did you mean 'calm'"),
        ("DERModel", "speak", 2, "inside <DERModel>"),
        ('name="energy"', 'name="Tension"', 5, "already given on line 4"),
        ('name="energy"', "", 5, "needs a name"),
        ('name="energy"', 'name="energy" decay="-1"', 5, "a number from 0"),
        ('"Happ. Stim." type="sigmoid"', '"x" type="sigmod"', 11, "Did you mean 'sigmoid'"),
        ('"Happ. Stim." type="sigmoid"', '"x"', 16, "not a parameter of a linear function"),
        (">100<", ">lots<", 13, "not 'lots'"),
        (">right_left_shift<", ">right_shift<", 19, "Did you mean 'right_left_shift'"),
        (">addition<", ">multiply<", 20, "addition, replace"),
        ("abosulte maximum", "median", 22, "sum, average"),
        ('value="anger"', 'value="angr"', 23, "Did you mean 'anger'"),
        ("<influence/>", "<influence><operation/></influence>", 33, "<influenced_parameter>"),
        ("</filters>", "", 36, "not well formed"),
    ],
)
def test_a_fault_names_the_file_the_line_and_the_fix(model, old, new, line, message):
    with pytest.raises(InputError, match=rf"model\.xml, line {line}\b.*{message}"):
        DER(model(THESIS.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("gain>", "gian>", "line 13: <gian>.*Did you mean 'gain'"),
        ('name="energy"', 'name="energy" dekay="3"', "line 5: .*Did you mean 'decay'"),
        ('value="happiness"', 'value="hapiness"', "line 11: .*Did you mean 'happiness'"),
        ('value="anger"', 'value="sadness"', "line 23: .*counts as 0"),
    ],
)
def test_a_doubtful_name_draws_a_warning(model, old, new, message):
    with pytest.warns(MienWarning, match=message):
        assert DER(model(THESIS.replace(old, new))).feel(Impulse("happiness"), 0)


def test_a_mood_without_its_dimensions_draws_a_warning(model):
    with pytest.warns(MienWarning, match="mood is ignored"):
        assert Feelings(model(drives("<function/>")), "positive").mood(0) == 0


def test_every_preset_reads_cleanly_when_it_is_copied(model):
    folder = Path(__file__).parents[2] / "src/mien/emotion/data"
    for each in list_personalities():
        copy = model((folder / f"{each['name']}.xml").read_text())
        assert DER(copy).dimensions == DER().dimensions
        assert each["description"]
