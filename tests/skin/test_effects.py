"""When each effect appears, on the channel alone."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien import InputError
from mien.face.facs import UNITS
from mien.names import EMOTIONS, SKIN_EFFECTS
from mien.skin.channel import Skin
from mien.skin.rules import read_skin_rules

RULES = read_skin_rules(None, UNITS, EMOTIONS)
FPS = 30
SHOWS = {
    "wrinkles": (
        "wrinkle.surprise",
        "wrinkle.anger",
        "wrinkle.crows_feet_left",
        "wrinkle.fold_right",
    ),
    "veins": (),
    "blush": ("blush.cheeks", "blush.face", "blush.neck"),
    "pallor": (),
    "sweat": ("sweat.progress", "sweat.wet"),
    "tears": ("tears.eyes", "tears.progress", "tears.wet"),
}


def lived(*spells, prone=None, outright=None, cues=(), units=None, rules=RULES):
    """Return the curves for spells of (seconds, emotions), and cues of (effect, amount, time)."""
    skin, steps = Skin(rules, prone or {}, outright or {}, FPS), 0
    for seconds, emotions in spells:
        for _ in range(round(seconds * 10)):
            for cue in cues:
                if cue[2] == steps / 10:
                    skin.cue(*cue)
            steps += 1
            skin.follow(emotions, steps / 10)
    frames = range(steps * FPS // 10)
    sides = {unit: np.zeros((2, len(frames))) for unit in UNITS}
    for unit, amounts in (units or {}).items():
        sides[unit] += np.reshape(amounts, (-1, 1))
    return skin.take(frames, sides)


def showing(curves, prefix="skin."):
    return {n.removeprefix(prefix) for n, c in curves.items() if n.startswith(prefix) and c.any()}


def first(curve, level=0.0):
    return np.flatnonzero(curve > level)[0] / FPS


def last(curve):
    return np.flatnonzero(curve)[-1] / FPS


@pytest.mark.parametrize(
    ("emotion", "effects"),
    [
        ("happiness", set()),
        ("sadness", {"tears"}),
        ("anger", {"blush", "veins"}),
        ("fear", {"pallor", "sweat"}),
        ("surprise", set()),
        ("disgust", set()),
        ("shame", {"blush"}),
        ("pride", {"blush"}),
    ],
)
def test_each_emotion_has_its_effects_and_they_all_pass(emotion, effects):
    curves = lived((8, {emotion: 1}), (90, {}))
    assert showing(curves) == effects
    assert not any(curve[0] or curve[-1] for curve in curves.values())
    for effect in effects:
        curve = curves[f"skin.{effect}"]
        assert curve.max() >= 0.5
        rise, recovery = first(curve, 0.9 * curve.max()), last(curve > 0.1 * curve.max()) - 8
        assert 0.5 < rise < recovery


def test_only_strong_and_lasting_sadness_brings_tears():
    assert not showing(lived((120, {"sadness": 0.5}), prone={"tears": 2}), "tears.")
    assert showing(lived((0.6, {"sadness": 1}), (9, {})), "tears.") == {"eyes"}
    assert lived((3, {"sadness": 1}))["tears.progress"][-1] > 0.5


def test_anger_flushes_before_its_veins_bulge():
    assert showing(lived((20, {"anger": 0.55}))) == {"blush"}


def test_eyes_fill_first_and_clear_last():
    curves = lived((10, {"sadness": 0.9}), (90, {}))
    eyes, progress, wet, drop = (curves[f"tears.{n}"] for n in ("eyes", "progress", "wet", "drop"))
    assert first(eyes, 0.5) < first(progress) < first(drop)
    assert last(drop) < last(curves["skin.tears"]) < last(wet) < last(eyes)


def test_drops_run_down_one_after_another():
    drop = lived((20, {}), outright={"tears": 1})["tears.drop"]
    falls = np.flatnonzero(np.diff(drop) < 0)
    assert 5 <= len(falls) <= 9
    assert (drop[falls] > 0.9).all()
    assert not drop[falls + 1].any()
    speeds = np.diff(drop)[np.diff(drop) > 0]
    assert np.quantile(speeds, 0.9) > 3 * np.quantile(speeds, 0.1)


feelings = st.dictionaries(st.sampled_from(EMOTIONS), st.sampled_from([0.3, 0.6, 0.8, 1]))


@given(st.lists(st.tuples(st.sampled_from([0.3, 2, 9, 45]), feelings), min_size=1, max_size=5))
def test_nothing_jumps_and_water_never_runs_back_while_it_is_wet(spells):
    curves = lived(*spells, prone=dict.fromkeys(SKIN_EFFECTS, 1.5))
    for name, curve in curves.items():
        assert curve.min() >= 0 and curve.max() <= 1, name
        if not name.endswith(("progress", "drop")):
            assert np.abs(np.diff(curve)).max() < 0.1, name
    for water in ("tears", "sweat"):
        wet, back = curves[f"{water}.wet"], np.diff(curves[f"{water}.progress"]) < 0
        assert (wet[:-1] + wet[1:])[back].sum() < 1e-9


def test_dried_tears_start_again_from_the_eyes():
    progress = lived((6, {"sadness": 1}), (60, {}), (2, {"sadness": 1}))["tears.progress"]
    assert progress[6 * FPS] > 0.9
    assert 0 < progress[-1] < 0.5


def test_shame_takes_the_cheeks_and_anger_the_face_and_neck():
    shame, anger, pride = (lived((6, {name: 1})) for name in ("shame", "anger", "pride"))
    assert shame["blush.cheeks"][-1] > 2 * shame["blush.face"][-1] > 0
    assert min(anger["blush.face"][-1], anger["blush.neck"][-1]) > 2 * anger["blush.cheeks"][-1]
    assert showing(pride, "blush.") == {"cheeks"}
    assert pride["blush.cheeks"][-1] < shame["blush.cheeks"][-1]


def test_proneness_scales_what_is_caused_but_not_what_is_forced():
    def amounts(factor):
        prone = dict.fromkeys(SKIN_EFFECTS, factor)
        curves = lived(
            (20, {"sadness": 0.75}), prone=prone, outright={"blush": 0.4}, units={"AU4": 0.5}
        )
        return np.array([curves[f"skin.{name}"][-1] for name in ("tears", "wrinkles", "blush")])

    assert amounts(0.5) / amounts(1) == pytest.approx([0.5, 0.5, 1])


@pytest.mark.parametrize("effect", SKIN_EFFECTS)
def test_an_outright_amount_holds_from_the_first_frame_and_all_grows_with_it(effect):
    amounts = (0, 0.1, 0.5, 0.9, 1)
    stirred = (2, dict.fromkeys(EMOTIONS, 1))
    takes = [lived(stirred, outright={effect: a}, cues=[(effect, 0.7, 0)]) for a in amounts]
    for amount, curves in zip(amounts, takes, strict=True):
        assert (curves[f"skin.{effect}"] == amount).all()
    for name in SHOWS[effect]:
        assert not takes[0][name].any()
        assert all(a[name][0] < b[name][0] for a, b in pairwise(takes))
        assert all(np.ptp(curves[name]) == 0 for curves in takes)


@pytest.mark.parametrize("effect", SKIN_EFFECTS)
def test_a_cue_brings_its_effect_quickly_and_lets_it_go(effect):
    curves = lived((90, {}), cues=[(effect, 0.6, 1)])
    curve = curves[f"skin.{effect}"]
    assert showing(curves) == {effect}
    assert not curve[:FPS].any()
    assert curve[2 * FPS : 5 * FPS] == pytest.approx(0.6, abs=0.04)
    assert all(curves[name][3 * FPS] > 0.1 for name in SHOWS[effect])
    assert not any(curve[-1] for curve in curves.values())


def test_a_cue_holds_an_effect_back_for_as_long_as_it_says():
    blush = lived((20, {"shame": 1}), cues=[("blush", 0, 3, 10)])["skin.blush"]
    assert blush[3 * FPS] > 0.9 < blush[-1]
    assert not blush[5 * FPS : 13 * FPS].any()


@pytest.mark.parametrize(
    ("units", "patterns"),
    [
        ({"AU1": 0.8, "AU2": 1}, {"surprise"}),
        ({"AU1": 1}, {"sadness"}),
        ({"AU4": 1}, {"anger"}),
        ({"AU9": 1}, {"nose"}),
        ({"AU17": 1}, {"chin"}),
        ({"AU6": (1, 0)}, {"crows_feet_left"}),
        ({"AU12": (0, 1)}, {"fold_right"}),
        ({"AU26": 1, "AU45": 1}, set()),
    ],
)
def test_each_pattern_follows_its_muscles(units, patterns):
    curves = lived((0.1, {}), units=units)
    strong = {name: curve > 0.6 for name, curve in curves.items()}
    assert showing(strong, "wrinkle.") == patterns
    assert not showing(lived((0.1, {}), units=units, outright={"wrinkles": 0}), "")


def own_rules(tmp_path, text):
    (tmp_path / "own.toml").write_text(text)
    return read_skin_rules(tmp_path / "own.toml", UNITS, EMOTIONS)


def test_a_file_adds_a_cause_and_keeps_the_rest(tmp_path):
    rules = own_rules(tmp_path, "[tears]\ncauses.happiness = { threshold = 0.8 }")
    for emotion in ("happiness", "sadness"):
        assert lived((5, {emotion: 1}), rules=rules)["skin.tears"][-1] > 0.9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[teers]", "line 2: teers is not known. Did you mean 'tears'"),
        ("[tears]\nrise = 0", "line 3: tears.rise must be a number from 0.05"),
        ("[veins]\ncauses.rage.threshold = 0.1", "line 3: veins.causes.rage is not known"),
        ("[tears]\ncauses.sadness.threshold = 0.97", "line 3: .* below `full`, which is 0.95"),
        ("[patterns]\nnose.units.AU99 = 1", "line 3: .*AU99 is not known"),
    ],
)
def test_a_fault_in_the_file_is_placed(tmp_path, text, message):
    with pytest.raises(InputError, match=f"own.toml, {message}"):
        own_rules(tmp_path, f"\n{text}")
