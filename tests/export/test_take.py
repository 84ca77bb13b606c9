import json
import wave
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mien import InputError, Performance
from mien.export.flac import decode_flac, encode_flac
from mien.performance import SAMPLE_RATE, Word


@pytest.fixture
def saved(make_take, tmp_path):
    make_take().save(tmp_path / "take.json")
    return tmp_path / "take.json"


def test_the_file_has_the_published_shape(saved):
    take = json.loads(saved.read_text("utf-8"))
    assert [take[key] for key in ("format", "version", "duration", "fps")] == [
        "mien-performance",
        1,
        1.0,
        30,
    ]
    word = {"text": "Café", "start": 0.1, "end": 0.4, "accent": "H*", "boundary": None}
    assert take["words"][0].items() >= word.items()
    assert take["phones"][0].items() >= {"phone": "dʒ", "start": 0.45, "end": 0.55}.items()
    assert {len(curve) for curve in take["curves"].values()} == {30}
    assert len(take["rotations"]["LeftArm"]) == 1


def test_everything_comes_back(make_take, saved):
    made, loaded = make_take(), Performance.load(saved)
    assert np.array_equal(loaded.audio, made.audio)
    assert (loaded.words, loaded.phones, loaded.events) == (made.words, made.phones, made.events)
    assert (loaded.actor, loaded.shot, loaded.size) == ("maya", "bust", (96, 64))
    np.testing.assert_allclose(loaded.root, made.root, atol=1e-5)
    for group in ("curves", "rotations", "targets"):
        for name, track in getattr(made, group).items():
            np.testing.assert_allclose(getattr(loaded, group)[name], track, atol=6e-5)


@pytest.mark.parametrize("kind", ["json", "csv", "glb", "wav", "srt", "vtt", "png", "mp4"])
def test_a_loaded_take_gives_the_same_bytes(make_take, tmp_path, kind):
    made = make_take(0.9, 29.97)
    made.save(tmp_path / "take.json")
    made.save(tmp_path / f"first.{kind}")
    Performance.load(tmp_path / "take.json").save(tmp_path / f"again.{kind.upper()}")
    first = (tmp_path / f"first.{kind}").read_bytes()
    assert first == (tmp_path / f"again.{kind.upper()}").read_bytes()


@pytest.mark.parametrize("length", [0, 1, 15, 16, 4607, 4609, 48_001])
def test_flac_keeps_every_sample(length):
    audio = np.random.default_rng(0).integers(-32768, 32768, length).astype(np.int16)
    assert np.array_equal(decode_flac(encode_flac(audio), length), audio)


def test_wav_holds_the_audio(make_take, tmp_path):
    make_take().save(tmp_path / "voice.wav")
    with wave.open(str(tmp_path / "voice.wav")) as file:
        assert file.getparams()[:3] == (1, 2, SAMPLE_RATE)
        assert file.readframes(SAMPLE_RATE + 1) == make_take().audio.astype("<i2").tobytes()


def test_a_piece_counts_from_its_own_start(make_take, tmp_path):
    make_take(start=5.0, words=(Word("late", 5.25, 5.5),)).save(tmp_path / "piece.json")
    loaded = Performance.load(tmp_path / "piece.json")
    assert (loaded.start, loaded.words) == (0, (Word("late", 0.25, 0.5),))


@pytest.mark.parametrize("samples", [0, 480])
def test_a_piece_without_a_frame_is_saved(make_take, tmp_path, samples):
    piece = replace(make_take(0), start=0.01, audio=np.ones(samples, np.int16))
    for kind in ("json", "csv", "glb", "wav", "srt", "vtt", "png"):
        piece.save(tmp_path / f"piece.{kind}")
    loaded = Performance.load(tmp_path / "piece.json")
    assert (loaded.frames, len(loaded.audio)) == (0, samples)
    with pytest.raises(InputError, match="no frame"):
        piece.save(tmp_path / "piece.mp4")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_take_saved_again_by_an_editor_is_read(saved, encoding):
    text = json.dumps(json.loads(saved.read_text("utf-8")), indent=4, ensure_ascii=False)
    saved.write_text(text, encoding, newline="\r\n")
    assert Performance.load(saved).words[0].text == "Café"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"[1, 2]", "not a Mien take"),
        (b'{"asset": {"version": "2.0"}}', "not a Mien take"),
        (b"[" * 100_000, "not a Mien take|not valid JSON"),
        (b'{"format": "mien-performance",\n"vers', "line 2"),
        (b'{"format": "mien-performance", "version": 2}', "Update Mien"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 200)), "not a text file"),
    ],
    ids=range(7),
)
def test_a_foreign_file_is_named(tmp_path, content, message):
    (tmp_path / "other.json").write_bytes(content)
    with pytest.raises(InputError, match=message) as error:
        Performance.load(tmp_path / "other.json")
    assert "other.json" in str(error.value)


def change(path, keys, value):
    take = holder = json.loads(path.read_text("utf-8"))
    for key in keys[:-1]:
        holder = holder[key]
    holder[keys[-1]] = value(holder[keys[-1]]) if callable(value) else value
    changed = path.with_name("changed.json")
    changed.write_text(json.dumps(take))
    return changed


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (["fps"], 0, '"fps" should be a number'),
        (["frames"], 10**12, "does not fit"),
        (["duration"], 1.02, "does not last"),
        (["curves", "jawOpen"], [0.1, 0.2], "2 entries for 30 frames"),
        (["curves", "jawOpen", 3], float("nan"), "NaN"),
        (["rotations", "Haed"], [[0, 0, 0, 1]], "Did you mean 'Head'"),
        (["rotations", "Head"], [[0, 0, 0, 0]], "length 1"),
        (["words", 1, "end"], "soon", r"words\[1\].end"),
        (["camera", "shot"], "wide", "no shot 'wide'"),
        (["camera", "size"], [9000, 10], "8,192"),
        (["audio", "base64"], lambda text: text[:2000], "audio.base64"),
        (["audio", "base64"], lambda text: text[:2000] + "AAAA" + text[2004:], "audio.base64"),
    ],
)
def test_damage_is_placed(saved, keys, value, message):
    with pytest.raises(InputError, match=message):
        Performance.load(change(saved, keys, value))


def places(value, keys=()):
    if isinstance(value, dict | list):
        for key in list(value)[:14] if isinstance(value, dict) else range(len(value[:1])):
            yield (*keys, key)
            yield from places(value[key], (*keys, key))


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_changed_value_is_refused_or_usable(saved, data):
    odd = [None, True, -1, 10**400, 1e300, "", "\ud800", [], [[]], [None], [[1], 2], {}, {"a": 1}]
    keys = data.draw(st.sampled_from(list(places(json.loads(saved.read_text("utf-8"))))))
    changed = change(saved, keys, data.draw(st.sampled_from(odd)))
    try:
        take = Performance.load(changed)
    except InputError as error:
        assert "changed.json" in str(error)
    else:
        for kind in ("csv", "srt", "json"):
            take.save(saved.with_name(f"out.{kind}"))
        assert Performance.load(saved.with_name("out.json")).frames == 30


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("take.mp3", "Did you mean '.mp4'"),
        ("take", "no extension"),
        ("folder.wav", "is a folder"),
        ("file/take.wav", "cannot be written"),
        ("n" * 300 + ".wav", "cannot be written"),
    ],
    ids=range(5),
)
def test_a_bad_output_is_refused(make_take, tmp_path, name, message):
    (tmp_path / "folder.wav").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=message):
        make_take().save(tmp_path / name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "folder.wav"]
