"""Kokoro. Most tests use a tiny network with its inputs and outputs, which hums at 200 Hz.

The real one is tested where the voice af_heart can be had, from the hub or from `MIEN_MODELS`.
"""

import json
from dataclasses import replace

import numpy as np
import onnx
import pytest
from huggingface_hub import constants
from speech.test_prosody import marked, pitch
from speech.test_voices import assert_well_timed, closures_on_dips, sounds_of, voice

from benchmarks.voice import measure
from mien.errors import InputError, MienWarning, SetupError
from mien.script import read_script
from mien.speech.voices import VoiceStyle, list_voices, load_voice, style_of
from mien.speech.voices.engine import Said
from mien.speech.voices.kokoro import Kokoro
from mien.speech.voices.kokoro_catalogue import REPO

SYMBOLS = "$;:,.!? abdefhijklmnopstuvwzɑɐɒæɔðəɚɛɜɡɪŋθɹɾʃʊʌʒˈˌː"
HUM = """
<ir_version: 9, opset_import: ["" : 20]>
hum (int64[1, n] input_ids, float[1, 256] style, float[1] speed) => (float[1, m] waveform)
<float zero = {0}, float one = {1}, float hop = {600}, float step = {0.05236}, int64[1] first = {0}>
{
    ids = Cast<to = 1>(input_ids)
    nothing = Mul(ids, zero)
    own = ReduceMean<keepdims = 0>(style)
    wished = Add(nothing, own)
    lengths = Clip(wished, one)
    frames = ReduceSum<keepdims = 0>(lengths)
    count = Mul(frames, hop)
    samples = Range(zero, count, one)
    phase = Mul(samples, step)
    sound = Sin(phase)
    waveform = Unsqueeze(sound, first)
}
"""
"""Each symbol lasts as many frames as the mean of the style vector."""


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("MIEN_MODELS", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    (tmp_path / REPO / "onnx").mkdir(parents=True)
    onnx.save(onnx.parser.parse_model(HUM), tmp_path / REPO / "onnx" / "model.onnx")
    vocabulary = {"model": {"vocab": {symbol: at for at, symbol in enumerate(SYMBOLS)}}}
    (tmp_path / REPO / "tokenizer.json").write_text(json.dumps(vocabulary))
    return tmp_path


def add_voice(file, frames=3):
    file.parent.mkdir(exist_ok=True)
    np.broadcast_to(np.reshape(frames, (-1, 1)), (510, 256)).astype("<f4").tofile(file)
    return file


@pytest.mark.parametrize(
    ("name", "place", "language"),
    [
        ("kokoro", f"{REPO}/voices/af_heart.bin", "en-us"),
        ("Kokoro:BM_George", "voices/bm_george.bin", "en-gb"),
        ("kokoro:ef_mine", "ef_mine.bin", "es"),
        ("kokoro:{}", "blend.bin", "en-us"),
        ("{}", "ff_siwis.bin", "fr-fr"),
    ],
)
def test_a_voice_is_found_by_name_or_path(folder, name, place, language):
    assert load_voice(name.format(add_voice(folder / place))).language == language


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("kokoro:bella", "Did you mean 'af_bella'"),
        ("kokoro:am_micheal", "Did you mean 'am_michael'"),
        ("kokoro:../x", "no voice"),
        ("af_bella", "Did you mean 'kokoro:af_bella'"),
        ("kokora", "Did you mean 'kokoro'"),
        ("kokoro:jf_alpha", "cannot read Japanese"),
        ("missing.bin", "no such voice file"),
    ],
)
def test_a_wrong_name_is_an_error(folder, name, message):
    with pytest.raises(InputError, match=message):
        load_voice(name, fallback="espeak")


def test_a_voice_that_cannot_be_downloaded_says_where_to_put_it(folder):
    with pytest.raises(SetupError, match=rf"MIEN_MODELS .* {REPO}/voices/af_heart\.bin"):
        load_voice("kokoro")
    with pytest.warns(MienWarning, match="eSpeak"):
        assert load_voice("kokoro", fallback="espeak:de").language == "de"


@pytest.mark.parametrize("part", ["voices/af_heart.bin", "tokenizer.json", "onnx/model.onnx"])
def test_a_damaged_file_is_named(folder, part):
    add_voice(folder / REPO / "voices" / "af_heart.bin")
    (folder / REPO / part).write_text("<html>")
    with pytest.raises(InputError, match=f"{part.rpartition('/')[2]}: this is not"):
        load_voice("kokoro")


def test_the_list_says_which_voices_are_ready(folder):
    def ready():
        return [each["name"] for each in list_voices() if each["cached"]]

    add_voice(folder / "af_heart.bin")
    assert ready() == ["kokoro", "kokoro:af_heart", "espeak"]
    (folder / REPO / "onnx" / "model.onnx").unlink()
    assert ready() == ["espeak"]


def test_the_network_is_given_the_length_of_each_phone(folder):
    engine = Kokoro(add_voice(folder / "af_heart.bin", 4))
    line = [Said("see"), Said("me", ".")]

    def lengths(line, rate):
        return [p.end - p.start for word in engine.say(line, rate).phones for p in word]

    # "sˈiː mˈiː.": a stress mark and a length mark count for the vowel, and a space for the m.
    assert lengths(line, 1) == pytest.approx([0.1, 0.3, 0.2, 0.3])
    assert lengths(line, 0.8) == pytest.approx([0.125, 0.375, 0.25, 0.375])
    stressed = [replace(line[0], stretch=2), line[1]]
    assert lengths(stressed, 1) == pytest.approx([0.15, 0.6, 0.2, 0.3])


def test_the_style_vector_is_that_for_the_length_of_the_line(folder):
    engine = Kokoro(add_voice(folder / "af_heart.bin", np.arange(510)))
    symbols = len("sˈiː.")
    assert len(engine.say([Said("see", ".")], 1).audio) == (symbols + 2) * symbols * 600


def test_a_long_line_is_said_in_breaths_and_an_endless_word_is_refused(folder):
    speaker = load_voice(add_voice(folder / "ef_dora.bin", 1))
    text = "Mi amigo tiene 1234 manzanas, " * 12
    assert_well_timed(speaker.speak(read_script(text), VoiceStyle()), text)
    with pytest.raises(InputError, match="too long for Kokoro"):
        Kokoro(folder / "ef_dora.bin").say([Said("manzana " * 80)], 1)


def test_the_real_voice_is_timed_and_follows_emotion_and_stress():
    text = "Maybe *we* both remember."
    calm, angry = (voice("kokoro").speak(marked(text), style_of({"anger": n})) for n in (0, 0.9))
    assert_well_timed(angry, text)
    assert sounds_of(calm, 2) == "b oʊ θ"
    assert list(closures_on_dips(calm)).count(True) >= 2
    assert pitch(calm, calm.words[1]).max() > pitch(calm, *calm.words[2:]).max() + 2
    step = measure(angry).above(measure(calm))
    assert (step.pitch >= 1.5, step.speech_level >= 3, step.word_rate >= 8) == (True,) * 3
