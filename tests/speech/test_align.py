import re

import numpy as np
import pytest
from speech.recorded import arctic, closures, noisy, open_vowels, silence

from mien.speech.align import align
from mien.speech.audio import resample
from mien.speech.denoise import denoised


@pytest.fixture(scope="module")
def lines(data):
    return arctic(data)


def words(line):
    return re.findall(r"[\w']+", line.text)


@pytest.mark.parametrize(
    ("change", "least_closures", "least_vowels"),
    [
        (lambda audio: audio, 40, 25),
        (lambda audio: noisy(audio, 10), 39, 22),
        (lambda audio: resample(resample(audio / 300, 16_000, 8000), 8000, 16_000), 39, 24),
    ],
    ids=["clean", "noisy", "faint telephone"],
)
def test_phones_fall_on_the_public_labels(lines, change, least_closures, least_vowels):
    closed, opened = [], []
    for line in lines:
        phones = [phone for word in align(change(line.audio), words(line)) for phone in word]
        closed += closures(phones, line.labels)
        opened += open_vowels(phones, line.labels)
    assert (len(closed), len(opened)) == (40, 25)
    assert sum(closed) >= least_closures
    assert sum(opened) >= least_vowels


def test_earlier_calls_change_nothing(lines):
    first = align(lines[2].audio, words(lines[2]))
    align(noisy(lines[5].audio, 5), words(lines[5]))
    assert align(lines[2].audio, words(lines[2])) == first


def test_given_pronunciations_come_back_as_given(lines):
    given = [[("aɪ", 2)], [("h", 0), ("æ", 0), ("ɾ", 0)], [], [("f", 0), ("eɪ", 1), ("θ", 0)]]
    given += [[("ᵻn", 0)], [("ð", 0), ("ɛː", 1), ("m", 0)]]
    found = align(lines[2].audio, [""] * 6, given)
    assert [[(p.phone, p.stress) for p in word] for word in found] == given
    assert found[-1][-1].start == pytest.approx(1.09, abs=0.04)


def test_an_unknown_word_is_aligned(lines):
    found = align(lines[2].audio, ["I", "had", "faithe", "in", "themm"])
    assert [phone.phone for phone in found[2]][:2] == ["f", "eɪ"]
    assert found[2][0].start == pytest.approx(0.48, abs=0.04)


def test_what_cannot_fit_is_none(lines):
    assert align(lines[2].audio[:4000], words(lines[0])) is None
    assert align(silence(1), ["hello"]) is None
    assert align(silence(0), ["hello"]) is None


def test_denoising_takes_out_noise_and_does_not_shift(lines):
    clean = lines[0].audio
    mixed = noisy(clean, 5)
    assert np.std(denoised(mixed) - clean) < 0.5 * np.std(mixed - clean)
    assert np.std(denoised(clean) - clean) < 0.06 * np.std(clean)
