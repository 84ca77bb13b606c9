"""What every voice promises. Run with -s to see the closure figures."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from pathlib import Path

import espeakng_loader
import numpy as np
import pytest

from mien.errors import InputError, MienWarning, SetupError
from mien.performance import SAMPLE_RATE
from mien.script import Script, read_script, sentences
from mien.speech.lexicon import Lexicon
from mien.speech.voices import VoiceStyle, ipa, load_voice
from mien.speech.voices.espeak import phonemes
from mien.speech.voices.stretch import stretched

JOHN, LJ, CORI = "en_US-john-medium", "en_US-ljspeech-medium", "en_GB-cori-high"
both = pytest.mark.parametrize("name", [JOHN, "espeak"])
LINE = "Maybe we both need a moment."
CLOSURES = """Maybe we both need a moment. The happy puppy ate a paper map of Alabama.
My mother will be buying a baby piano tomorrow. Nobody knew about the robot, or the copy of the
memo. A superb rabbit may appear upon a summer evening. We put a pepper, a lemon and a banana by
the open cabin. Are you ready to pay me a bit more money? Somehow the busy people remember every
minute."""


@cache
def voice(name, pitch=0.0, formants=1.0):
    try:
        return load_voice(name, pitch=pitch, formants=formants)
    except SetupError as error:
        pytest.skip(str(error))


@cache
def say(name, text, rate=1.0):
    return voice(name).speak(read_script(text), VoiceStyle(rate), None)


def decibels(utterance, start=0.0, end=1e3):
    part = utterance.audio[int(start * SAMPLE_RATE) : int(end * SAMPLE_RATE)] / 32768
    return 10 * np.log10(np.mean(part**2) + 1e-12)


def phones_of(utterance, at):
    word = utterance.words[at]
    return [p for p in utterance.phones if word.start <= p.start and p.end <= word.end]


def sounds_of(utterance, at):
    return " ".join(phone.phone for phone in phones_of(utterance, at))


def assert_well_timed(utterance, text):
    tokens = read_script(text).tokens
    assert [(w.text, w.caption) for w in utterance.words] == [(t.text, t.caption) for t in tokens]
    for items in (utterance.words, utterance.phones):
        assert all(0 <= item.start < item.end <= utterance.duration for item in items)
        assert all(a.end <= b.start for a, b in pairwise(items))


@both
def test_every_written_word_has_its_own_phones(name):
    text = "“Dr. Lee got out of the car for a $4.50 pie,” I judge."
    utterance = say(name, text)
    assert_well_timed(utterance, text)
    firsts = [phones_of(utterance, at)[0].phone for at in (0, 1, 2, 3, 5, 6, 7, 9, 10, 11, 12)]
    assert firsts == ["d", "l", "ɡ", "aʊ", "ð", "k", "f", "f", "p", "aɪ", "dʒ"]
    assert sounds_of(utterance, 4).endswith("v")
    assert [p.stress for p in phones_of(utterance, 12)] == [0, 1, 0]
    assert not set("ˈˌː _,.") & set("".join(phone.phone for phone in utterance.phones))


@both
def test_words_are_pronounced_in_their_sentence(name):
    utterance = say(name, "I have read the apple book, and I want to read the map.")
    assert (sounds_of(utterance, 2), sounds_of(utterance, 10)) == ("ɹ ɛ d", "ɹ i d")
    assert sounds_of(utterance, 3) != sounds_of(utterance, 11) == "ð ə"


@both
@pytest.mark.parametrize("text", [LINE, "No!", "**Stop** that **now**!"])
def test_the_sound_is_level_trimmed_and_clean(name, text):
    utterance = say(name, text)
    assert utterance.audio.dtype == np.int16
    assert -26 < decibels(utterance) < -18
    assert np.abs(utterance.audio).max() < 0.9 * 32768
    assert utterance.audio[0] == utterance.audio[-1] == 0
    loud = np.flatnonzero(np.abs(utterance.audio) > 100) / SAMPLE_RATE
    assert loud[0] < 0.1
    assert utterance.duration - loud[-1] < 0.1


@both
@pytest.mark.parametrize("rate", [0.25, 0.5, 0.8, 1.3, 2, 4])
def test_rate_divides_the_duration(name, rate):
    utterance = say(name, LINE, rate)
    assert utterance.duration * rate == pytest.approx(say(name, LINE).duration, rel=0.03)
    assert_well_timed(utterance, LINE)


@pytest.mark.parametrize("rate", [0, -1, 100, float("nan")])
def test_an_absurd_rate_is_refused(rate):
    with pytest.raises(InputError, match=r"from 0\.25 to 4"):
        VoiceStyle(rate)


@both
@pytest.mark.parametrize("text", ["We {0}both{0} need it.", "It {0}was{0} here."])
def test_stress_is_longer_and_stronger(name, text):
    takes = [say(name, text.format("*" * level)) for level in range(3)]
    plain, stressed, strong = (take.words[1] for take in takes)
    assert 1.2 * (plain.end - plain.start) < stressed.end - stressed.start
    assert stressed.end - stressed.start < strong.end - strong.start
    assert 1 in [phone.stress for phone in phones_of(takes[1], 1)]
    peaks = [
        max(decibels(take, at, at + 0.03) for at in np.arange(word.start, word.end, 0.01))
        for take, word in zip(takes[:2], (plain, stressed), strict=True)
    ]
    assert peaks[1] > peaks[0] + 1


def closures_on_dips(utterance):
    """For each p, b or m between vowels: is the quietest moment between the vowels inside it?"""
    spectrum = np.fft.rfft(utterance.audio)
    spectrum[: int(400 * utterance.duration)] = 0  # Closed lips still let the voice's hum through.
    high = np.fft.irfft(spectrum, len(utterance.audio))
    milliseconds = np.add.reduceat(high**2, np.arange(0, len(high), SAMPLE_RATE // 1000))
    energy = np.convolve(milliseconds, np.hanning(25), "same")
    phones = utterance.phones
    for left, lips, right in zip(phones, phones[1:], phones[2:], strict=False):
        between_vowels = {left.phone[0], right.phone[0]} <= ipa.VOWELS
        if lips.phone in ("p", "b", "m") and between_vowels and lips.start - left.end < 0.02:
            first, last = (int(500 * (vowel.start + vowel.end)) for vowel in (left, right))
            yield lips.start <= (first + energy[first:last].argmin()) / 1000 <= lips.end


@pytest.mark.parametrize(
    ("name", "rate", "shift"),
    [
        *((name, 1, ()) for name in (JOHN, LJ, "kokoro")),
        *(("espeak", rate, ()) for rate in (1, 0.5, 2)),
        (JOHN, 1, (3, 1.06)),
        (LJ, 1, (4.5, 1.2)),
        (CORI, 1, (-2.5, 0.94)),
    ],
)
def test_closures_fall_on_the_dips_in_energy(name, rate, shift):
    speak = voice(name, *shift).speak
    utterances = [speak(phrase, VoiceStyle(rate)) for phrase in sentences(read_script(CLOSURES))]
    hits = [hit for utterance in utterances for hit in closures_on_dips(utterance)]
    print(f"\n{name} {shift} at rate {rate}: {sum(hits)} of {len(hits)} closures hold their dip")
    assert len(hits) >= 44
    assert np.mean(hits) >= 0.85


def test_threads_and_languages_do_not_disturb_each_other():
    jobs = [(JOHN, LINE), ("espeak:de", "Es sind 21 Äpfel."), ("espeak:en-us+f3", LINE)]

    def again(job):
        assert phonemes("chat", "fr") == [("ʃ", 0), ("a", 1)]
        assert phonemes("chat") == [("tʃ", 0), ("æ", 1), ("t", 0)]
        return say.__wrapped__(*job)

    firsts = [say(*job) for job in jobs]
    with ThreadPoolExecutor(4) as pool:
        for first, later in zip(firsts * 2, pool.map(again, jobs * 2), strict=True):
            assert later.audio.tobytes() == first.audio.tobytes()
            assert (later.words, later.phones) == (first.words, first.phones)


def test_another_language_reads_its_own_numbers():
    utterance = say("espeak:de", "Es sind 21 Äpfel.")
    assert_well_timed(utterance, "Es sind 21 Äpfel.")
    assert sounds_of(utterance, 2).startswith("aɪ n ʊ n")
    assert sounds_of(utterance, 3).startswith("ɛ p f")


@both
def test_a_lexicon_changes_the_sound_but_not_the_caption(name):
    utterance = voice(name).speak(read_script("Nguyen!"), VoiceStyle(), Lexicon({"nguyen": "win"}))
    assert (utterance.words[0].caption, sounds_of(utterance, 0)) == ("Nguyen!", "w ɪ n")


@both
def test_no_tokens_make_no_sound(name):
    utterance = voice(name).speak(Script(), VoiceStyle(), None)
    assert (utterance.duration, utterance.words, utterance.phones) == (0, (), ())


@both
@pytest.mark.parametrize("text", ["ʻ", "one ʻ two", "ʻ one ʻ"])
def test_a_word_with_no_sound_still_has_its_times(name, text):
    assert_well_timed(say(name, text), text)


def test_a_word_longer_than_a_breath():
    text = "It is " + "1234567890" * 12
    utterance = say("espeak", text)
    assert_well_timed(utterance, text)
    assert sounds_of(utterance, 2).count("w ʌ n") == 12


def test_an_english_voice_warns_about_another_alphabet():
    with pytest.warns(MienWarning, match="alphabet"):
        assert_well_timed(say("espeak", "Say да"), "Say да")


@pytest.mark.parametrize("factor", [0.5, 2])
def test_stretching_keeps_pitch_and_level(factor):
    tone = np.sin(2 * np.pi * 130 * np.arange(22050) / 22050).astype(np.float32)
    result = stretched(tone, 22050, [0, 1], [0, factor])
    assert len(result) == 22050 * factor
    assert np.abs(np.fft.rfft(result)).argmax() / factor == pytest.approx(130, abs=2)
    assert result.std() == pytest.approx(tone.std(), rel=0.03)


def test_espeak_works_from_a_deep_folder(tmp_path):
    deep = tmp_path / ("deep" * 25)
    shutil.copytree(Path(espeakng_loader.__file__).parent, deep / "espeakng_loader")
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]);"
        "from mien.speech.voices.espeak import phonemes; print(phonemes('be'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, deep], text=True)
    assert printed.strip() == "[('b', 0), ('i', 1)]"


def test_listing_voices_loads_no_engine():
    code = (
        "import sys; from mien.speech.voices import list_voices; list_voices();"
        "print({'numpy', 'piper', 'onnxruntime'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
