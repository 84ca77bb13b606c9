"""Accents and boundaries come from the sound. Run with -s to see the figures."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from speech.recorded import RATE, arctic, joined, music, noisy, read, silence, write

from mien.errors import SetupError
from mien.performance import SAMPLE_RATE, Phone, Word, shifted
from mien.script import Token, read_script
from mien.speech.audio import resample
from mien.speech.phonesets import is_vowel
from mien.speech.recordings.contours import contours
from mien.speech.recordings.intonation import with_intonation
from mien.speech.utterance import Utterance
from mien.speech.voices import VoiceStyle, load_voice
from mien.speech.voices.stretch import stretched


@pytest.fixture(scope="module")
def takes(data, tmp_path_factory):
    """Each line's sound, its words without punctuation, and what is heard in it."""
    path = tmp_path_factory.mktemp("takes") / "take.wav"
    lines = [(line.audio, bare(line.text)) for line in arctic(data)]
    return [(audio, text, read(write(path, audio), text)[0]) for audio, text in lines]


def bare(text):
    return " ".join(token.text for token in read_script(text).tokens)


def changed(take, start, end, decibels=0.0, semitones=0.0, longer=1.0):
    """Return what is heard after a part is changed. The times move with it, not being realigned."""
    audio = take.audio / np.float32(32768)
    first, last = round(start * SAMPLE_RATE), round(end * SAMPLE_RATE)
    part = resample(audio[first:last], round(2 ** (semitones / 12) * 480) * 100, SAMPLE_RATE)
    if semitones or longer != 1:
        lengths = [0, len(part) / SAMPLE_RATE], [0, (end - start) * longer]
        part = stretched(part, SAMPLE_RATE, *lengths)
    audio = np.concatenate([audio[:first], part * 10 ** (decibels / 20), audio[last:]])

    def moved(items):
        def later(time):
            return time + (np.clip(time, start, end) - start) * (longer - 1)

        return tuple(replace(i, start=later(i.start), end=later(i.end)) for i in items)

    return plainly(
        Utterance((audio * 9000).astype(np.int16), moved(take.words), moved(take.phones))
    )


def plainly(utterance):
    return with_intonation(utterance, [Token(word.text) for word in utterance.words])


def buzz(semitones, rate=SAMPLE_RATE):
    """Return a voice-like sound with this pitch, over 100 Hz, at each sample."""
    phase = 2 * np.pi * np.cumsum(100 * 2 ** (semitones / 12)) / rate
    return (sum(np.sin(k * phase) / k for k in range(1, 9)) * 4000).astype(np.int16)


def hummed(audio, tokens=None, count=6):
    """Return what is heard in a sound that is labelled as equal words of 0.3 s."""
    words = tuple(Word("ma", 0.3 * n, 0.3 * (n + 1)) for n in range(count))
    phones = tuple(
        phone
        for w in words
        for phone in (Phone("m", w.start, w.start + 0.1), Phone("ɑ", w.start + 0.1, w.end, 1))
    )
    return with_intonation(Utterance(audio, words, phones), tokens or [Token("ma")] * count)


def tune(*semitones):
    """Return a hum that passes through these pitches, 0.3 s apart."""
    places = np.arange(round(0.3 * (len(semitones) - 1) * SAMPLE_RATE)) / (0.3 * SAMPLE_RATE)
    return buzz(np.interp(places, range(len(semitones)), semitones))


@pytest.mark.parametrize("hertz", [70, 110, 220, 440])
def test_the_pitch_of_a_glide_is_tracked_across_blocks(hertz):
    true = 12 * np.log2(hertz / 100) + 2 * np.sin(np.arange(7 * SAMPLE_RATE) / SAMPLE_RATE * 6)
    pitch = contours(buzz(true)).pitch
    assert np.abs(pitch[5:-6] - true[:: SAMPLE_RATE // 100][5:-5]).max() < 0.3


def test_noise_has_no_pitch():
    noise = np.random.default_rng(0).normal(0, 3000, 3 * SAMPLE_RATE).astype(np.int16)
    assert np.isnan(contours(noise).pitch).all()


def test_memory_does_not_grow_with_the_recording():
    audio = np.zeros(180 * SAMPLE_RATE, np.int16)
    tracemalloc.start()
    contours(audio)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < audio.nbytes / 2


def test_about_half_the_words_are_accented_and_few_are_small_ones(takes):
    heard = [pair for _, _, u in takes for pair in zip(u.words, u.prominence, strict=True)]
    assert all((word.accent is None) == (value == 0) and value < 1 for word, value in heard)
    assert 0.4 < np.mean([value > 0 for _, value in heard]) < 0.6
    small = {"a", "the", "of", "to", "and", "in", "is", "was", "his"}
    assert np.mean([value > 0 for word, value in heard if word.text.lower() in small]) < 0.25


def test_statements_end_low_and_are_seldom_broken(takes):
    assert [u.words[-1].boundary for _, _, u in takes] == ["LL%"] * len(takes)
    assert np.mean([w.boundary is not None for _, _, u in takes for w in u.words[:-1]]) < 0.1


def stressed(takes, **change):
    """Yield a lesser word of each line, and the prominences before and after it is changed."""
    random = np.random.default_rng(0)
    for _, _, plain in takes:
        others = [at for at, word in enumerate(plain.words) if word.end - word.start > 0.15]
        at = random.choice([at for at in others if at != np.argmax(plain.prominence)])
        word = plain.words[at]
        yield at, plain.prominence, changed(plain, word.start, word.end, **change).prominence


def test_a_word_that_is_made_louder_higher_and_longer_is_the_strongest(takes):
    found = stressed(takes, decibels=4, semitones=3, longer=1.25)
    assert np.mean([np.argmax(after) == at for at, _, after in found]) >= 0.9


@pytest.mark.parametrize("change", [{"decibels": 9}, {"semitones": 5}, {"longer": 1.8}])
def test_each_cue_alone_makes_a_word_stand_out_more(takes, change):
    assert (
        np.mean([after[at] > before[at] for at, before, after in stressed(takes, **change)]) >= 0.8
    )


@pytest.mark.parametrize("name", ["en_US-john-medium", "espeak"])
def test_a_voices_stress_is_heard_without_its_markup(name, tmp_path):
    try:
        voice = load_voice(name)
    except SetupError as error:
        pytest.skip(str(error))
    found = []
    for line in ("Mary never bought the yellow car", "I said she took my money"):
        words = line.split()
        for at in (at for at, word in enumerate(words) if word != "the"):
            marked = " ".join([*words[:at], f"*{words[at]}*", *words[at + 1 :]]) + "."
            said = voice.speak(read_script(marked), VoiceStyle(), None)
            path = write(tmp_path / "take.wav", said.audio / 32768, SAMPLE_RATE)
            # Aligning a robotic voice takes Whisper, so that one brings its own times.
            heard = plainly(said) if name == "espeak" else read(path, line)[0]
            found.append(np.argmax(heard.prominence) == at)
    print(f"\n{name}: {sum(found)} of {len(found)}")
    assert np.mean(found) >= 0.8


def test_an_inserted_pause_ends_a_phrase(takes, tmp_path):
    found = []
    for audio, text, plain in takes:
        at = len(plain.words) // 2 - 1
        cut = round(plain.words[at].end * RATE)
        paused = joined(audio[:cut], silence(0.4), audio[cut:]).audio
        heard, _ = read(write(tmp_path / "take.wav", paused), text)
        found.append((heard.words[at].boundary or "").endswith("%"))
    print(f"\npauses: {sum(found)} of {len(found)}")
    assert np.mean(found) >= 0.9


def test_a_raised_ending_is_a_rise(takes):
    found = []
    for _, _, plain in takes:
        vowel = [phone for phone in plain.phones if is_vowel(phone.phone)][-1]
        raised = changed(plain, (2 * vowel.start + vowel.end) / 3, plain.duration, semitones=7)
        found.append(raised.words[-1].boundary)
    print(f"\nrises: {found}")
    assert np.mean([tone == "HH%" for tone in found]) >= 0.85


@pytest.mark.parametrize(
    ("ending", "tone"), [((4, -2), "LL%"), ((4, 12), "HH%"), ((-1, 4), "LH%"), ((8, 8), "HL%")]
)
def test_the_last_moments_give_the_tone(ending, tone):
    heard = hummed(tune(4, 4, 4, 4, 4, *ending))
    assert [word.boundary for word in heard.words] == [None] * 5 + [tone]


def test_markup_wins_over_the_sound():
    audio, plain = tune(2, 2, 10, 2, 2, 2, 0), Token("ma")
    assert np.argmax(hummed(audio).prominence) in (1, 2)
    tokens = [
        replace(plain, accent="L*+H", accent_marked=True, boundary="LH%", boundary_marked=True),
        replace(plain, accent_marked=True),
        plain,
        plain,
        replace(plain, stress=1),
        replace(plain, boundary_marked=True),
    ]
    heard = hummed(audio, tokens)
    assert [heard.words[at].accent for at in (0, 1, 4)] == ["L*+H", None, "L+H*"]
    assert [word.boundary for word in heard.words] == ["LH%"] + [None] * 5
    assert heard.prominence[1] == 0
    assert heard.prominence[4] == 1 > sorted(heard.prominence)[-2]


def test_a_second_speaker_is_judged_by_their_own_norm(takes):
    first, alone = takes[0][2], takes[6][2]
    lower = changed(alone, 0, alone.duration, semitones=-8)
    audio = np.concatenate([first.audio, np.zeros(2 * SAMPLE_RATE, np.int16), lower.audio])
    words, phones = (shifted(items, first.duration + 2) for items in (lower.words, lower.phones))
    heard = plainly(Utterance(audio, first.words + words, first.phones + phones))
    assert heard.prominence[-len(words) :] == pytest.approx(lower.prominence, abs=0.15)


def test_noise_changes_little(takes, tmp_path):
    audio, text, plain = takes[1]
    heard, _ = read(write(tmp_path / "take.wav", noisy(audio, 15)), text)
    assert np.corrcoef(heard.prominence, plain.prominence)[0, 1] > 0.8


def test_a_whisper_is_stressed_by_loudness():
    gains = np.repeat([1, 1, 1, 3, 1, 1], round(0.3 * SAMPLE_RATE))
    heard = hummed((np.random.default_rng(0).normal(0, 500, len(gains)) * gains).astype(np.int16))
    assert np.argmax(heard.prominence) == 3
    assert heard.words[-1].boundary == "LL%"


@pytest.mark.parametrize("sound", [silence(2), silence(0.001), music(2)])
def test_labels_on_other_sound_still_give_sane_values(sound):
    heard = hummed((resample(sound, RATE, SAMPLE_RATE) * 32767).astype(np.int16))
    assert all(0 <= value <= 1 for value in heard.prominence)
    assert any(word.accent for word in heard.words)


def test_no_words_give_no_prominence_and_unsaid_words_no_accent():
    assert hummed(tune(0, 0), count=0).prominence == ()
    heard = with_intonation(Utterance(tune(0, 0), (Word("ma", 0, 0.3),)), [Token("ma")])
    assert (heard.words[0].accent, heard.prominence) == (None, (0,))
