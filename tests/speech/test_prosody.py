"""What is heard of emotion and intonation. Pitch is measured by the benchmark's own tracker."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from speech.test_voices import JOHN, LJ, closures_on_dips, decibels, phones_of, sounds_of, voice

from benchmarks.voice import MOODS, measure, pitch_track
from mien.errors import InputError, MienWarning
from mien.script import Script, read_script
from mien.script.intonation import Discourse
from mien.script.model import ACCENTS, BOUNDARIES
from mien.speech.reading import spoken
from mien.speech.voices import VoiceStyle, load_voice, read_styles, style_of

ESPEAK = "espeak"
every = pytest.mark.parametrize("name", [LJ, JOHN, ESPEAK])
CALM = VoiceStyle()
EMOTIONS = sorted(read_styles())


def marked(text):
    return Discourse().mark(read_script(text))


@cache
def say(name, script, style=CALM):
    return voice(name).speak(marked(script) if isinstance(script, str) else script, style)


def changed(text, at, **changes):
    tokens = list(read_script(text).tokens)
    tokens[at] = replace(tokens[at], **changes)
    return Script(tuple(tokens))


def tune(text, *tones):
    marks = {"accent_marked": True, "boundary_marked": True}
    pairs = zip(read_script(text).tokens, tones, strict=True)
    return Script(tuple(replace(t, accent=a, boundary=b, **marks) for t, (a, b) in pairs))


track = cache(pitch_track)


def pitch(utterance, first, last=None):
    """The semitones from the start of one word or phone to the end of another, without strays."""
    times, semitones = track(utterance)
    part = semitones[(times >= first.start + 0.015) & (times <= (last or first).end + 0.015)]
    return np.median(np.lib.stride_tricks.sliding_window_view(part, 5), axis=1)


def vowel(utterance, at):
    return next(phone for phone in phones_of(utterance, at) if phone.stress == 1)


def gaps(utterance):
    return [after.start - word.end for word, after in pairwise(utterance.words)]


def assert_in_order(utterance):
    for items in (utterance.words, utterance.phones):
        assert all(0 <= item.start < item.end <= utterance.duration for item in items)
        assert all(a.end <= b.start for a, b in pairwise(items))


def test_no_feeling_is_the_plain_voice():
    assert style_of({"boredom": 1, "anger": 0.01, "fear": float("nan")}, 1.5) == VoiceStyle(1.5)


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_a_style_grows_with_the_amount(emotion):
    steps = np.array([astuple(style_of({emotion: amount})) for amount in (0, 0.3, 0.6, 1)])
    assert (np.diff(np.abs(steps - steps[0]), axis=0) >= 0).all()
    assert steps[-1] == pytest.approx(astuple(read_styles()[emotion]))


@given(st.dictionaries(st.sampled_from(EMOTIONS), st.floats(0, 1)), st.floats(0.25, 4))
def test_a_mixture_goes_no_further_than_its_parts(emotions, rate):
    parts = np.array([astuple(style_of({name: 1}, rate)) for name in ("", *emotions)])
    mixed = np.array(astuple(style_of(emotions, rate)))
    assert (parts.min(axis=0) - 1e-5 <= mixed).all()
    assert (mixed <= parts.max(axis=0) + 1e-5).all()


def test_a_file_changes_and_adds_styles(tmp_path):
    file = tmp_path / "voice.toml"
    file.write_text("[anger]\npitch = -3\n[awe]\nrate = 0.5\n")
    styles = read_styles(file)
    assert styles["anger"] == replace(read_styles()["anger"], pitch=-3)
    assert style_of({"awe": 1}, 1, styles) == VoiceStyle(0.5)
    file.write_text("[anger]\n\ntension = 3\n")
    with pytest.raises(InputError, match=r"line 3: anger\.tension must be a number from -1 to 1"):
        read_styles(file)


def test_a_plain_statement_is_not_resynthesised():
    code = (
        "import sys; from mien.speech.voices import load_voice, style_of; style = style_of({});"
        "print('numpy' in sys.modules); from mien.script import read_script;"
        "from mien.script.intonation import Discourse;"
        "load_voice('espeak').speak(Discourse().mark(read_script('Well, we need it.')), style);"
        "print('parselmouth' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False"] * 2


@every
def test_each_step_from_sad_to_angry_is_higher_louder_faster_and_tenser(name):
    takes = [say(name, "Maybe we both need a moment.", style_of(mood)) for mood in MOODS.values()]
    for lower, higher in pairwise(map(measure, takes)):
        step = higher.above(lower)
        assert step.pitch >= 1.5
        assert min(step.speech_level, step.file_level) >= 3
        assert min(step.word_rate, step.phone_rate) >= 8
        assert step.tilt > 1
    assert np.abs(takes[-1].audio).max() < 0.9 * 32768


def test_an_added_pause_does_not_move_the_pitch():
    text = "I suppose you wonder why the train is running so late."
    plain, halting = (say(JOHN, text, VoiceStyle(pitch=-2, pauses=n)) for n in (1, 2))
    assert max(gaps(halting)) > 0.15 > max(gaps(plain))
    assert measure(halting).pitch == pytest.approx(measure(plain).pitch, abs=0.5)


def test_the_sad_pause_more_and_longer_than_the_frightened():
    text = changed("Well, the early train was late again.", 3, boundary="L")
    sad, calm, afraid = (
        np.array(gaps(say(ESPEAK, text, style_of({emotion: 1}))))
        for emotion in ("sadness", "", "fear")
    )
    assert sum(sad > 0.09) > sum(calm > 0.09) > sum(afraid > 0.09)
    assert sad[0] > 1.8 * calm[0]


@every
def test_the_two_tunes_of_julia_prefers_popcorn(name):
    text = "Julia prefers popcorn."
    what = say(name, tune(text, ("L+H*", None), (None, "LH%"), ("H*", "LL%")))
    who = say(name, tune(text, ("H*", "L"), (None, None), ("L+H*", "LH%")))
    assert [(w.accent, w.boundary) for w in who.words][::2] == [("H*", "L"), ("L+H*", "LH%")]

    def rise(semitones):
        return (semitones - np.minimum.accumulate(semitones)).max()

    def corn(take):
        return pitch(take, *phones_of(take, 2)[-2:])

    assert rise(pitch(what, what.words[0])) > 5
    assert rise(pitch(what, vowel(what, 1))) > 4.5
    assert pitch(what, vowel(what, 2)).max() - np.median(corn(what)) > 6
    assert rise(corn(what)) < 2
    assert gaps(what)[1] > 0.15 > 0.05 > gaps(what)[0]

    julia = pitch(who, who.words[0])
    assert julia.max() - julia[-10:].mean() > 6
    assert np.ptp(np.percentile(pitch(who, vowel(who, 1)), [10, 90])) < 2
    assert rise(pitch(who, vowel(who, 2))) > 5
    assert rise(corn(who)) > 4.5
    assert gaps(who)[0] > 0.09


def test_each_accent_has_its_shape():
    found = {}
    for accent in ACCENTS:
        tones = [(accent if at == 2 else None, None) for at in range(5)]
        take = say(ESPEAK, tune("Now a banana will do.", *tones))
        level = np.median(pitch(take, take.words[0]))  # After the accent comes the phrase's tone.
        on, after = (
            pitch(take, vowel(take, 2)) - level,
            pitch(take, *phones_of(take, 2)[-2:]) - level,
        )
        found[accent] = (on[0], np.median(on), on[-1], after.max())
    assert found["H*"][1] - 2 > found["!H*"][1] > 2
    assert found["L*"][1] < -1.5
    assert found["L+H*"][0] + 1.5 < found["H*"][0] < found["H*"][2] + 1 < found["L+H*"][2]
    assert found["L*+H"][1] < -1 < 4 < found["L*+H"][3]
    assert found["H+L*"][0] > 2.5 > -1 > found["H+L*"][2]
    assert found["H*+L"][0] > 4 > 2 > found["H*+L"][2]


def test_each_boundary_has_its_shape():
    start, end = {}, {}
    for tone in BOUNDARIES:
        take = say(
            ESPEAK,
            tune("We know the rule.", (None, None), ("H*", None), (None, None), (None, tone)),
        )
        semitones = pitch(take, take.words[3]) - np.median(pitch(take, take.words[0]))
        start[tone], end[tone] = semitones[len(semitones) // 3], semitones[-5]
    assert end["LL%"] + 1 < end["L"] < 0 < end["HL%"] < end["H"] < end["HH%"] - 3
    assert start["LH%"] < 0 < 4 < end["LH%"]
    assert start["HL%"] > 4


@every
def test_a_question_rises(name):
    take = say(name, "Did you call your mother?")
    semitones = pitch(take, take.words[-1])
    assert take.words[-1].boundary == "HH%"
    assert np.median(semitones[-8:]) > np.median(pitch(take, vowel(take, 4))) + 5


@every
def test_a_stressed_word_has_the_highest_pitch(name):
    take = say(name, "I never said *he* took it.")
    others = np.concatenate([pitch(take, take.words[0], take.words[2]), pitch(take, take.words[4])])
    assert pitch(take, take.words[3]).max() > np.percentile(others, 95) + 3


def test_one_word_has_its_own_rate_pitch_and_volume():
    text = "We are moving along now."
    plain = say(ESPEAK, read_script(text))
    take = say(ESPEAK, changed(text, 2, rate=0.5, pitch=5, decibels=-9))
    for at, (longer, higher, louder) in {2: (2, 5, -9), 3: (1, 0, 0)}.items():
        old, new = plain.words[at], take.words[at]
        assert (new.end - new.start) / (old.end - old.start) == pytest.approx(longer, rel=0.02)
        step = np.median(pitch(take, new)) - np.median(pitch(plain, old))
        assert step == pytest.approx(higher, abs=1)
        step = decibels(take, new.start, new.end) - decibels(plain, old.start, old.end)
        assert step == pytest.approx(louder, abs=1)
    level = say(ESPEAK, changed(text, 4, pitch_range=0))
    assert np.ptp(pitch(level, vowel(level, 4))) < 0.5 < 2 < np.ptp(pitch(plain, vowel(plain, 4)))


def test_a_substitute_is_read_and_its_token_keeps_the_caption():
    script = changed("The WHO agrees.", 1, say="(world) health, No. 5")
    assert spoken(script.tokens)[1] == ["world", "health", "number", "five"]
    take = say(ESPEAK, script)
    assert (take.words[1].caption, sounds_of(take, 1)[:1]) == ("WHO", "w")


@pytest.mark.parametrize("silent", [(0,), (1,), (1, 2), (0, 2), (0, 1, 2)])
def test_a_word_that_is_not_said_still_has_times(silent):
    tokens = marked("Ma pa far?").tokens
    script = Script(tuple(replace(t, say="") if i in silent else t for i, t in enumerate(tokens)))
    take = say(ESPEAK, script)
    assert [word.text for word in take.words] == ["Ma", "pa", "far"]
    assert {p.phone for p in take.phones} & set("mpf") == {
        c for i, c in enumerate("mpf") if i not in silent
    }
    assert_in_order(take)


@pytest.mark.parametrize("name", [JOHN, ESPEAK])
def test_a_pronunciation_in_ipa_is_spoken(name):
    take = say(name, changed("Ask Siobhan, then.", 1, phones="ʃɪˈvɔːn"))
    assert (sounds_of(take, 1), vowel(take, 1).phone) == ("ʃ ɪ v ɔ n", "ɔ")


def test_espeak_reads_the_word_where_it_cannot_speak_ipa():
    with pytest.warns(MienWarning, match="IPA only in English"):
        take = say("espeak:de", changed("Ein Mann.", 1, phones="fʁaʊ"))
    assert sounds_of(take, 1) == "m a n"


def test_a_childs_voice_is_higher_and_smaller_but_no_faster():
    text = "Maybe we both need a moment."
    adult = say(JOHN, text, CALM)
    child = voice(JOHN, 9, 1.2).speak(marked(text), CALM)
    assert measure(child).pitch - measure(adult).pitch == pytest.approx(9, abs=1)
    assert child.duration == pytest.approx(adult.duration, rel=0.04)

    def formants(take):
        power = np.abs(np.fft.rfft(take.audio)) ** 0.5
        return np.average(np.arange(len(power)) / take.duration, weights=power)

    assert formants(child) / formants(adult) == pytest.approx(1.2, abs=0.08)


def test_a_style_adds_to_the_shift_of_a_voice():
    script, angry = marked("Is that *so*?"), style_of({"anger": 1})
    shifted = load_voice(ESPEAK, pitch=4, formants=1.1).speak(script, angry)
    styled = say(ESPEAK, script, replace(angry, pitch=angry.pitch + 4, formants=1.1))
    assert (shifted.audio.tobytes(), shifted.phones) == (styled.audio.tobytes(), styled.phones)


@pytest.mark.parametrize("shift", [{"pitch": 25}, {"formants": 0}, {"pitch": float("nan")}])
def test_a_shift_out_of_range_is_refused(shift):
    with pytest.raises(InputError, match=f"voice's {next(iter(shift))} .* Give a number from"):
        load_voice(ESPEAK, **shift)


def test_closures_stay_on_their_dips_through_every_change():
    text = "The happy *puppy* ate a paper map, and maybe my mother will be buying a baby piano?"
    styles = (style_of({"sadness": 1}), replace(style_of({"anger": 1}), formants=1.2))
    hits = [hit for style in styles for hit in closures_on_dips(say(ESPEAK, text, style))]
    assert len(hits) >= 18
    assert np.mean(hits) >= 0.85


def test_resynthesis_gives_the_same_samples_every_time():
    job = (JOHN, "Is that *so*?", style_of({"anger": 0.6, "fear": 0.3}))
    first = say(*job)
    with ThreadPoolExecutor(2) as pool:
        for later in pool.map(lambda _: say.__wrapped__(*job), range(2)):
            assert (later.audio.tobytes(), later.phones) == (first.audio.tobytes(), first.phones)


@pytest.mark.parametrize("text", ["Shh!", "**A**?", "ʻ", "*ʻ*, no, *ʻ*?"])
@pytest.mark.parametrize(
    "style", [VoiceStyle(4, 24, 4, 20, 0, 1, 1.5), VoiceStyle(0.25, -24, 0, -60, 10, -1, 0.8)]
)
def test_extremes_neither_fail_nor_clip(text, style):
    take = say(ESPEAK, text, style)
    assert_in_order(take)
    assert np.abs(take.audio.astype(int)).max() < 0.9 * 32768
