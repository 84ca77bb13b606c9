import json

import pytest
from huggingface_hub import constants

from mien import models
from mien.errors import InputError, MienWarning, SetupError
from mien.script import read_script
from mien.speech.voices import VoiceStyle, catalogue, list_voices, load_voice


@pytest.fixture
def offline(monkeypatch, tmp_path):
    monkeypatch.delenv("MIEN_MODELS", raising=False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)


@pytest.fixture
def john():
    try:
        return catalogue.files("en_US-john-medium")
    except SetupError as error:
        pytest.skip(str(error))


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("espeak", "en-us"),
        ("eSpeak-NG", "en-us"),
        ("espeak:en-GB", "en-gb"),
        ("espeak+f3", "en-us"),
    ],
)
def test_espeak_needs_no_download(offline, name, language):
    assert load_voice(name).language == language


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("john", "Did you mean 'en_US-john-medium'"),
        ("en_US-john-meduim", "Did you mean 'en_US-john-medium'"),
        ("espeek", "Did you mean 'espeak'"),
        ("espeak:xx", "no language 'xx'"),
        ("espeak:en+f99", "no variant 'f99'"),
        ("", "no voice"),
        ("missing.onnx", "no such voice file"),
    ],
)
def test_a_wrong_name_is_an_error_even_with_a_fallback(offline, name, message):
    with pytest.raises(InputError, match=message):
        load_voice(name, fallback="espeak")


def test_a_name_that_the_hub_lacks_gets_a_suggestion(offline, monkeypatch):
    def refuse(repo, filename):
        raise models.NoSuchModelError(filename)

    monkeypatch.setattr(models, "fetch", refuse)
    with pytest.raises(InputError, match="Did you mean 'en_US-john-medium'"):
        load_voice("en_US-jon-medium")


def test_offline_a_named_voice_is_an_error_and_a_default_falls_back(offline):
    with pytest.raises(SetupError, match=r"MIEN_MODELS.*espeak"):
        load_voice("en_US-john-medium")
    with pytest.warns(MienWarning, match="eSpeak"):
        voice = load_voice("en_US-john-medium", fallback="espeak:en-us+m3")
    assert voice.speak(read_script("Hello."), VoiceStyle(), None).audio.any()


def test_the_list_says_what_is_on_this_machine(offline, monkeypatch, tmp_path):
    monkeypatch.setenv("MIEN_MODELS", str(tmp_path))
    for suffix in (".onnx", ".onnx.json"):
        (tmp_path / f"sv_SE-nst-medium{suffix}").touch()
    assert [voice for voice in list_voices() if voice["cached"]] == [
        {"name": "sv_SE-nst-medium", "language": "sv-SE", "cached": True},
        {"name": "espeak", "language": "en-US", "cached": True},
    ]


def test_a_voice_by_path_in_a_language_that_the_aligner_lacks(john, tmp_path):
    model = tmp_path / "my vöice.onnx"
    model.write_bytes(john[0].read_bytes())
    with pytest.raises(InputError, match=r"my vöice\.onnx\.json is missing"):
        load_voice(model)
    settings = json.loads(john[1].read_bytes())
    settings |= {"espeak": {"voice": "de"}, "language": {"code": "de_DE"}}
    (tmp_path / "my vöice.onnx.json").write_text(json.dumps(settings))
    utterance = load_voice(model).speak(read_script("Ich habe 2 Puppen."), VoiceStyle(), None)
    two = utterance.words[2]
    phones = [p.phone for p in utterance.phones if two.start <= p.start < two.end]
    assert phones == ["t", "s", "v", "aɪ"]


def test_damaged_files_are_named(john, tmp_path):
    model, config = tmp_path / "bad.onnx", tmp_path / "bad.onnx.json"
    model.write_bytes(b"not a network")
    for settings in ("{", "{}", "[]"):
        config.write_text(settings)
        with pytest.raises(InputError, match=r"bad\.onnx\.json: .*settings"):
            load_voice(model)
    config.write_bytes(john[1].read_bytes())
    with pytest.raises(InputError, match=r"bad\.onnx: .*damaged"):
        load_voice(model)
