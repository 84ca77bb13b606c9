import struct
import tracemalloc
import wave

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import wavfile
from scipy.signal import correlate, resample_poly

from mien.errors import InputError, MienWarning
from mien.speech.audio import read_audio, resample

RATES = st.sampled_from([1234, 8000, 16000, 22050, 44100, 48000, 192000])
REFUSED = {
    "zero-frames-audition.wav": "empty",
    "zero-frames-ffmpeg.wav": "empty",
    "sine-triangle-vorbis-ffmpeg.wav": "vorbis audio cannot be decoded",
}


def sweep(rate, seconds=1.0):
    time = np.arange(round(rate * seconds)) / rate
    return (0.5 * np.sin(2 * np.pi * (100 + 150 * time) * time)).astype(np.float32)


def encode(path, codec, rate, video=False):
    with av.open(str(path), "w") as container:
        if video:
            picture = container.add_stream("mpeg4", 25, width=32, height=32)
        stream = container.add_stream(codec, rate, layout="stereo")
        if video:
            container.mux(picture.encode(av.VideoFrame(32, 32, "yuv420p")) + picture.encode())
        frame = av.AudioFrame.from_ndarray(np.stack([sweep(rate)] * 2), "fltp", "stereo")
        frame.sample_rate, frame.pts = rate, 0
        container.mux(stream.encode(frame) + stream.encode())
    return path


@given(RATES, RATES, st.integers(0, 70_000))
def test_resampling_gives_the_exact_length(old, new, count):
    result = resample(np.ones(count, np.float32), old, new)
    assert (len(result), result.dtype) == (round(count * new / old), np.float32)


@given(RATES, RATES)
def test_resampling_does_not_shift(old, new):
    error = resample(sweep(old), old, new) - sweep(new)
    assert np.abs(error[new // 20 : -new // 20]).max() < 2e-3


def test_resampling_does_not_alias():
    whistle = np.sin(2 * np.pi * 12_000 * np.arange(48_000) / 48_000).astype(np.float32)
    assert np.abs(resample(whistle, 48_000, 16_000)[100:-100]).max() < 1e-3


@pytest.mark.parametrize(
    ("name", "codec", "rate"),
    [
        ("a.mp3", "libmp3lame", 44100),
        ("a.m4a", "aac", 44100),
        ("a.opus", "libopus", 48000),
        ("a.ogg", "libopus", 24000),
        ("a.webm", "libopus", 48000),
        ("a.flac", "flac", 96000),
        ("a.aiff", "pcm_s16be", 8000),
        ("film.mp4", "aac", 48000),
    ],
)
def test_common_formats_are_not_shifted(tmp_path, name, codec, rate):
    audio = read_audio(encode(tmp_path / name, codec, rate, video="film" in name)) / 32768
    assert len(audio) == pytest.approx(48_000, abs=1200)
    assert abs(correlate(audio, sweep(48_000)).argmax() - 47_999) <= 2
    assert audio.std() == pytest.approx(sweep(48_000).std(), rel=0.1)


@pytest.mark.parametrize(
    "gains", [(1, 1), (0, 1), (1, -1), (0, 0, 1, 0, 0, 0), (1,) * 8, (0,) * 9 + (1,)]
)
def test_channels_mix_to_the_full_level(tmp_path, gains):
    wavfile.write(tmp_path / "a.wav", 48_000, np.outer(sweep(48_000), gains).astype(np.float32))
    assert np.abs(read_audio(tmp_path / "a.wav") / 32768 - sweep(48_000)).max() < 1e-4


def test_two_people_on_two_channels_are_both_kept(tmp_path):
    both = np.kron(np.diag([1, 0.5]), sweep(48_000)[:, None]).astype(np.float32)
    wavfile.write(tmp_path / "a.wav", 48_000, both)
    first, second = read_audio(tmp_path / "a.wav").reshape(2, -1).std(axis=1)
    assert first == pytest.approx(2 * second, rel=0.01)
    assert second > 2000


def test_float_above_full_scale_is_turned_down_and_nan_is_silence(tmp_path):
    samples = sweep(48_000) * 40
    samples[[5, 6]] = np.nan, np.inf
    wavfile.write(tmp_path / "a.wav", 48_000, samples)
    audio = read_audio(tmp_path / "a.wav") / 32768
    assert list(audio[5:7]) == [0, 0]
    assert np.abs(audio - 2 * sweep(48_000))[7:].max() < 1e-3


def test_a_file_whose_rate_changes_is_read_whole(tmp_path):
    parts = [encode(tmp_path / f"{rate}.aac", "aac", rate) for rate in (44100, 22050)]
    (tmp_path / "both.aac").write_bytes(b"".join(part.read_bytes() for part in parts))
    apart = sum(len(read_audio(part)) for part in parts)
    assert len(read_audio(tmp_path / "both.aac")) == pytest.approx(apart, abs=2)


def test_a_file_that_is_cut_short_gives_what_it_has(tmp_path):
    file = encode(tmp_path / "a.flac", "flac", 48_000)
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 3 // 4])
    with pytest.warns(MienWarning, match="damaged near 0"):
        audio = read_audio(file) / 32768
    assert np.abs(audio[:20_000] - sweep(48_000)[:20_000]).max() < 1e-3


def test_memory_stays_near_the_size_of_the_result(tmp_path):
    wavfile.write(tmp_path / "a.wav", 8000, np.ones((8000 * 120, 2), np.int16))
    tracemalloc.start()
    audio = read_audio(tmp_path / "a.wav")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.5 * audio.nbytes


def test_over_two_hours_is_refused(tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "wb") as stream:
        stream.setparams((1, 1, 100, 0, "NONE", ""))
        stream.writeframes(bytes(100 * 7300))
    with pytest.raises(InputError, match=r"a\.wav.*limit of 2 hours"):
        read_audio(tmp_path / "a.wav")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Hello there.\n", "cannot be read as audio"),
        (b"RIFX" + struct.pack(">I", 4) + b"WAVE", "cannot be read as audio"),
    ],
)
def test_what_is_not_audio_is_named(tmp_path, content, cause):
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(InputError, match=rf"a\.wav.*{cause}"):
        read_audio(tmp_path / "a.wav")


def test_a_picture_has_no_sound(tmp_path):
    (tmp_path / "a.pgm").write_bytes(b"P5 1 1 255 x")
    with pytest.raises(InputError, match="no sound"):
        read_audio(tmp_path / "a.pgm")


@pytest.mark.filterwarnings("ignore::scipy.io.wavfile.WavFileWarning")
def test_every_public_wav_agrees_with_scipy_or_is_named(data):
    files = sorted((data / "audio-formats").iterdir())
    assert len(files) > 30
    for file in files:
        if file.name in REFUSED:
            with pytest.raises(InputError, match=REFUSED[file.name]):
                read_audio(file)
            continue
        audio = read_audio(file) / 32768
        if "ulaw" in file.name:
            assert (len(audio), bool(audio.any())) == (9 * 6, True)
            continue
        rate, samples = wavfile.read(file)
        assert len(audio) == round(len(samples) * 48_000 / rate), file.name
        if len(samples) > 100:
            full = 2.0 ** (8 * samples.itemsize - 1) if samples.dtype.kind in "iu" else 1.0
            mono = samples.reshape(len(samples), -1).mean(axis=1) / full
            expected = resample_poly(mono - (samples.dtype.kind == "u"), 48_000, rate)
            assert np.abs(audio - expected[: len(audio)])[100:-100].max() < 0.02, file.name
