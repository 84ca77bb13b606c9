"""Emotion on the face: activations, genuine and fake displays, and the lasting face."""

from pathlib import Path

import numpy as np
import pytest

from mien import Actor, InputError, Performance

MASK = (Path(__file__).parents[2] / "examples" / "mask.xml").read_text("utf-8")
LONG = "I have been waiting in this room for more than three hours now."


def actor(**options):
    return Actor(voice="espeak", **options)


def during(take, curve, first, last=None):
    words = {word.text: word for word in take.words}
    frames = slice(*(round(t * take.fps) for t in (words[first].start, words[last or first].end)))
    return take.curves[curve][frames]


def events(take, kind):
    return [event for event in take.events if event.kind == kind]


def gaps(take):
    return {b.text: b.start - a.end for a, b in zip(take.words, take.words[1:], strict=False)}


def test_one_script_gives_a_genuine_smile_or_a_mask_over_sadness():
    happy, sad = (actor(emotion={name: 0.8}).perform(MASK) for name in ("happiness", "sadness"))

    def mean(take, curve):
        return during(take, curve, "could", "pleased").mean()

    assert mean(happy, "mouthSmileLeft") == pytest.approx(mean(happy, "mouthSmileRight"))
    assert min(mean(happy, "AU12"), mean(happy, "AU6")) > 0.45
    assert mean(sad, "mouthSmileLeft") > max(0.35, 1.8 * mean(sad, "mouthSmileRight"))
    assert mean(sad, "AU6") == 0
    assert mean(sad, "AU15") < 0.05 < during(sad, "AU15", "corner").min()
    assert mean(sad, "AU1") > 0.6


def test_one_display_hides_the_feeling_and_two_let_it_show():
    script = '<comm_func name="personal reaction" sec_emo_context="happiness" max_nb_fd="{}">'
    one, two = (
        actor(emotion="sadness", liveliness=0).perform(f"{script.format(n)}{LONG}</comm_func>")
        for n in (1, 2)
    )
    assert during(one, "AU1", "room").max() < 0.01
    assert during(two, "AU1", "room").min() > 0.7


def test_a_span_holds_across_sentences_and_pauses_and_then_ends():
    take = actor(liveliness=0).perform(
        "Listen. [show disgust]It was old. [pause 2] It was green.[/show] So we went home again."
    )
    assert np.ptp(during(take, "AU10", "old", "green")) < 0.7
    lip = during(take, "noseSneerLeft", "Listen").max(), during(take, "AU10", "home").max()
    assert max(lip) < 0.01
    pause = take.curves["AU10"][round((take.words[3].end + 0.4) * 30) :][:45]
    assert pause.min() > 0.6
    assert np.ptp(pause) < 0.06


@pytest.mark.parametrize(("name", "overrun"), [("emphasiser", False), ("question marker", True)])
def test_only_a_signal_without_the_time_constraint_outlasts_its_words(name, overrun):
    take = actor(liveliness=0).perform(
        f'So <comm_func name="{name}">all of that</comm_func> went on'
    )
    signal, *_ = (e for e in events(take, "signal") if e.name == name)
    assert signal.start == pytest.approx(take.words[1].start, abs=0.11)
    assert (signal.end > take.words[3].end + 0.01) == overrun


def test_an_impulse_before_a_line_shows_on_the_whole_face_before_the_voice_starts():
    performer = actor()
    performer.feel("surprise", 0.9)
    take = performer.perform("You came.")
    before = slice(0, round((take.words[0].start - 0.2) * 30))
    assert min(take.curves[unit][before].max() for unit in ("AU2", "AU5", "AU26")) > 0.5


def test_a_strong_impulse_pauses_the_voice_at_a_word_boundary():
    take = actor().perform(LONG.replace("in this", "[surprise] in this"))
    assert [word.text for word in take.words] == LONG[:-1].split()
    assert [word for word, gap in gaps(take).items() if gap > 0.35] == ["in"]
    assert not take.audio[round((take.words[3].end + 0.02) * 48000) :][:15000].any()
    (expression,) = events(take, "expression")
    assert expression.start < take.words[3].end < take.words[4].start


def test_a_milder_impulse_plays_on_the_upper_face_while_speech_goes_on():
    calm, take = (
        actor(liveliness=0).perform(LONG.replace("in this", f"{cue} in this"))
        for cue in ("", "[anger 0.6]")
    )
    assert take.words == calm.words
    assert len(events(take, "expression")) == 1
    assert during(take, "AU4", "have").max() == 0
    assert during(take, "AU4", "room").min() > 0.5
    assert during(take, "jawOpen", "in", "now") == pytest.approx(
        during(calm, "jawOpen", "in", "now")
    )


@pytest.mark.parametrize("when", [0.1, 0.62, 1.3, 2.9])
def test_a_live_impulse_loses_no_word_whatever_the_pieces(when):
    def scene(length):
        performer = actor()
        performer.say(f"[show happiness]{LONG}[/show] Why?")
        pieces = [performer.advance(when / length) for _ in range(length)]
        performer.feel("fear")
        return Performance.join(pieces + [performer.advance(7 / length) for _ in range(length)])

    whole, pieces = scene(1), scene(25)
    assert [word.text for word in whole.words] == [*LONG[:-1].split(), "Why"]
    assert (whole.words, whole.events) == (pieces.words, pieces.events)
    assert np.array_equal(whole.audio, pieces.audio)
    for name, curve in whole.curves.items():
        assert np.array_equal(curve, pieces.curves[name]), name


def test_a_recording_is_never_paused_for_an_expression(data):
    wav = data / "speech" / "arctic_slt_a0030.wav"
    plain, take = (
        Actor().perform(f"I had {cue} faith in them.", audio=wav) for cue in ("", "[fear]")
    )
    assert np.array_equal(plain.audio, take.audio)
    assert events(take, "expression")[0].start == pytest.approx(take.words[2].start, abs=0.15)


def test_the_same_line_comes_out_by_what_the_actor_has_been_through():
    def after(*impulses):
        performer = actor()
        for name in impulses:
            performer.feel(name, 0.8)
            performer.advance(2)
        return performer.perform(LONG)

    calm, angry, sad = after(), after("anger", "anger"), after("sadness", "sadness")
    assert angry.duration < calm.duration < sad.duration
    assert angry.audio.std() > calm.audio.std() > sad.audio.std()
    assert angry.curves["AU4"].mean() > 0.5 > calm.curves["AU4"].max()
    assert sad.curves["AU15"].mean() > 0.3 > calm.curves["AU15"].max()


def test_a_held_emotion_is_there_from_the_first_frame_to_the_last():
    take = actor(emotion={"Sad": 0.7}).perform(LONG)
    assert take.curves["emotion.sadness"] == pytest.approx(0.7)
    assert take.curves["AU1"].min() > 0.5


def test_surprise_comes_fastest_and_sadness_goes_slowest():
    def expression(name):
        performer = Actor()
        performer.feel(name)
        return events(performer.advance(0.1), "expression")[0]

    shown = [expression(name) for name in ("surprise", "anger", "happiness", "sadness")]
    assert min(shown, key=lambda e: e.stroke - e.start).name == "surprise"
    assert max(shown, key=lambda e: e.end - e.stroke).name == "sadness"


@pytest.mark.parametrize(
    ("name", "stays"), [("fear", True), ("sadness", True), ("anger", False), ("happiness", False)]
)
def test_pupils_dilate_and_then_stay_so_or_constrict(name, stays):
    performer = Actor()
    usual = performer.advance(1).curves["pupil"][-1]
    performer.feel(name)
    pupil = performer.advance(5).curves["pupil"]
    assert pupil.max() > usual + 0.1
    assert pupil[-1] > usual + 0.1 if stays else pupil[-1] < usual - 0.03


def test_no_brow_or_cheek_jumps_in_a_stormy_scene():
    performer = actor(fps=120)
    performer.say(f"[happiness] [show anger]{LONG} [disgust] Why? [sadness 0.7] {LONG}[/show]")
    pieces = [performer.advance(2.05)]
    performer.feel("anger")
    pieces.append(performer.advance(5.1))
    performer.interrupt()
    take = Performance.join([*pieces, performer.advance(2)])
    for unit in ("AU1", "AU2", "AU4", "AU6", "AU9", "AU15"):
        assert np.abs(np.diff(take.curves[unit])).max() < 0.15, unit


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: Actor().feel("angr"), "Did you mean 'anger'"),
        (lambda: Actor().feel("anger", 80), "from 0 to 1"),
        (lambda: Actor(emotion={"fear": -1}), "from 0 to 1"),
        (lambda: Actor(emotion="glee"), "happiness"),
        (lambda: Actor(mood="grim"), "negative"),
    ],
)
def test_bad_feelings_are_named(act, message):
    with pytest.raises(InputError, match=message):
        act()
