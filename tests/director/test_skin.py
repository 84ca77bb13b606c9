"""The skin on an actor: held emotions, impulses, cues and stills."""

import numpy as np
import pytest

from mien import Actor, InputError, Performance
from mien.actor import portrait
from mien.avatar.cast import list_cast

LINE = "I did not think that you would ever come back to this house."


def actor(*name, **options):
    return Actor(*name, voice="espeak", **options)


def still(expression, amount=1, **options):
    curves = portrait("maya", {}, (expression, amount), **options).curves
    return {name: float(curve[0]) for name, curve in curves.items()}


@pytest.mark.parametrize("name", [member["name"] for member in list_cast()])
def test_everyone_cries_within_four_seconds_of_full_sadness(name):
    curves = actor(name, emotion="sadness").advance(4).curves
    assert min(curves[f"tears.{part}"][-1] for part in ("eyes", "progress", "wet")) > 0.4


def test_an_impulse_brings_tears_only_if_it_is_strong():
    def tears(intensity):
        performer = actor()
        performer.feel("sadness", intensity)
        return performer.advance(8).curves["skin.tears"].max()

    assert tears(0.5) == 0
    assert tears(1) > 0.5


@pytest.mark.parametrize(("cue", "emotion"), [("[embarrassed]", "shame"), ("[pride]", "pride")])
def test_shame_and_pride_are_felt_and_shown_and_last(cue, emotion):
    take = actor(liveliness=0).perform(f"{cue} {LINE}")
    assert [e.name for e in take.events if e.kind == "expression"] == [emotion]
    assert take.curves[f"emotion.{emotion}"][-1] > 0.8
    assert take.curves["blush.cheeks"][-1] > 0.3
    assert take.curves["AU12" if emotion == "pride" else "AU1"][-1] > 0.15


def test_a_cue_starts_at_its_word_and_leaves_the_speech_alone():
    plain, cued = (actor().perform(f"Well. {c}I did not {c}think so.") for c in ("", "[pale] "))
    assert np.array_equal(plain.audio, cued.audio)
    begun = np.flatnonzero(cued.curves["skin.pallor"])[0] / cued.fps
    assert begun == pytest.approx(cued.words[1].start, abs=0.2)


def test_a_cue_at_the_end_is_waited_for():
    assert actor().perform("Thank you. [blush]").curves["skin.blush"][-1] > 0.9


def test_an_interruption_drops_the_cues_to_come():
    performer = actor()
    performer.say(f"{LINE[:-1]} [sweat] again.")
    performer.advance(0.5)
    performer.interrupt()
    assert not performer.advance(6).curves["skin.sweat"].any()


@pytest.mark.parametrize("length", [0.013, 0.1, 0.77])
def test_pieces_of_any_length_give_the_same_skin(length):
    def scene(count):
        performer = actor(fps=29.97, emotion={"sadness": 0.9}, skin={"veins": 0.3})
        performer.say("[fear] Oh [wrinkles 0.5 for 1s] dear, [blush] not again.")
        return Performance.join([performer.advance(6 / count) for _ in range(count)]).curves

    whole, pieces = scene(1), scene(round(6 / length))
    assert whole["tears.drop"].any()
    assert [name for name in whole if not np.array_equal(whole[name], pieces[name])] == []


def test_a_still_has_wrinkles_and_colour_but_water_only_if_asked():
    sad, afraid, angry = (still(name) for name in ("sadness", "fear", "anger"))
    assert min(sad["wrinkle.sadness"], afraid["skin.pallor"], angry["blush.face"]) > 0.4
    assert sad["tears.eyes"] == sad["tears.wet"] == afraid["sweat.wet"] == 0
    assert still("sadness", skin="tears")["tears.progress"] == 1
    plain = still("anger", skin={"Flush": 0, "veins": 0, "wrinkles": 0})
    assert not any(plain[name] for name in plain if name.startswith(("skin", "blush", "wrinkle")))
    assert plain["AU4"] == angry["AU4"]


def test_pupils_widen_in_fear_and_narrow_in_anger():
    names = ("anger", "neutral", "fear")
    stills = [still(name)["pupil"] for name in names]
    takes = [actor(emotion=name).advance(5).curves["pupil"][-1] for name in names]
    assert min(np.diff(stills)) > 0.1
    assert takes == pytest.approx(stills)


@pytest.mark.parametrize(
    ("skin", "message"),
    [
        ("teers", "no skin effect 'teers'. Did you mean 'tears'"),
        ({"blush": 2}, "amount of blush cannot be 2"),
        (0.5, "neither a name nor amounts by name"),
    ],
)
def test_a_bad_effect_is_named(skin, message):
    with pytest.raises(InputError, match=message):
        Actor(skin=skin)
