"""Reading sound files, and changing the rate of samples. FFmpeg does both, through PyAV."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mien.errors import InputError, warn
from mien.files import PathLike, existing
from mien.limits import AUDIO_SECONDS
from mien.performance import SAMPLE_RATE, Floats, Samples
from mien.progress import progress
from mien.speech.riff import Header, read_header

if TYPE_CHECKING:
    from av import AudioFrame

_BLOCK = 1 << 15
_REMEDY = "Export it again as WAV, FLAC or MP3."


def resample(samples: Floats, from_rate: int, to_rate: int) -> Floats:
    """Return mono samples at another rate, unshifted: `round(len * to / from)` of them."""
    samples = np.asarray(samples, np.float32)
    if from_rate == to_rate:
        return samples
    result = np.zeros(round(len(samples) * to_rate / from_rate), np.float32)
    blocks = (samples[at : at + _BLOCK] for at in range(0, len(samples), _BLOCK))
    at = 0
    for block in _resampled(blocks, from_rate, to_rate):
        result[at : at + len(block)] = block
        at += len(block)
    return result


def read_audio(path: PathLike) -> Samples:
    """Return the whole sound of an audio or video file: mono, 16-bit, at `SAMPLE_RATE`.

    The file is decoded twice, first to measure it, so that only the result is ever in memory.
    """
    file = existing(path, "audio")
    survey = _survey(file)
    result = np.zeros(round(survey.seconds * SAMPLE_RATE), np.int16)
    at = 0
    with progress("Reading the audio", len(result)) as advance:
        for rate, run in groupby(_blocks(file, []), key=lambda item: item[0]):
            mono = (block @ survey.weights[block.shape[1]] for _, block in run)
            for block in _resampled(mono, rate, SAMPLE_RATE):
                block = np.clip(block[: len(result) - at], -1, 32767 / 32768)
                result[at : at + len(block)] = np.rint(block * 32768)
                at += len(block)
                advance(len(block))
    return result


@dataclass(frozen=True, slots=True)
class _Survey:
    seconds: float
    weights: dict[int, Floats]
    """How to mix down, for each count of channels: a joined file may have several."""


def _survey(file: Path) -> _Survey:
    seconds = 0.0
    products: dict[int, np.ndarray] = {}
    peaks = []
    damage: list[float] = []
    for rate, block in _blocks(file, damage):
        seconds += len(block) / rate
        _check_length(file, seconds)
        wide = block.astype(np.float64)
        products[block.shape[1]] = products.get(block.shape[1], 0.0) + wide.T @ wide
        peaks.append(float(np.abs(block).max()))
    if round(seconds * SAMPLE_RATE) == 0:
        raise _empty(file)
    if damage:
        warn(f"{file}: the audio is damaged near {damage[0]:.1f} s, and some of it is left out.")
    # Sound above full scale is turned down, but a stray spike is clipped instead.
    sounding = sorted(peak for peak in peaks if peak > 0) or [0.0]
    gain = 1 / max(1.0, min(sounding[-1], 30 * sounding[(len(sounding) - 1) * 3 // 4]))
    return _Survey(seconds, {count: _mix(each, gain) for count, each in products.items()})


def _mix(products: np.ndarray, gain: float) -> Floats:
    """Return weights that average the live channels, turning over any in opposite phase."""
    power = np.diag(products)
    loudest = int(power.argmax())
    opposed = products[loudest] < -0.5 * np.sqrt(power[loudest] * power)
    live = np.count_nonzero(power >= power[loudest] / 100)
    return (np.where(opposed, -gain, gain) / live).astype(np.float32)


def _empty(file: Path) -> InputError:
    return InputError(f"{file}: the audio is empty: it has no samples. Record or export it again.")


def _check_length(file: Path, seconds: float) -> None:
    if seconds > AUDIO_SECONDS + 0.5:
        raise InputError(
            f"{file}: the audio is longer than the limit of {AUDIO_SECONDS / 3600:g} hours. "
            "Split it into parts."
        )


def _blocks(file: Path, damage: list[float]) -> Iterator[tuple[int, Floats]]:
    """Yield the rate, and finite samples as rows of channels. Note damaged times in `damage`."""
    import av

    def form(frame: "AudioFrame") -> tuple[int, str, str, int]:
        return frame.sample_rate, frame.format.name, frame.layout.name, frame.layout.nb_channels

    header = None
    try:
        header = read_header(file)
        left = header.samples if header and header.big_endian_format else sys.maxsize
        for (rate, _, _, channels), frames in groupby(_frames(file, header, damage), key=form):
            convert = av.AudioResampler(format="flt", frame_size=_BLOCK)
            for frame in chain(frames, [None]):
                for packed in convert.resample(frame):
                    block = packed.to_ndarray().reshape(-1, channels)[:left].astype(np.float32)
                    left -= len(block)
                    if len(block):
                        yield rate, np.nan_to_num(block, copy=False, nan=0, posinf=0, neginf=0)
    except (av.FFmpegError, OSError) as error:
        if file.stat().st_size == 0 or (header and header.size == 0):
            raise _empty(file) from None
        raise InputError(
            f"{file}: this cannot be read as audio ({error.strerror}). {_REMEDY}"
        ) from None


def _frames(file: Path, header: Header | None, damage: list[float]) -> Iterator["AudioFrame"]:
    import av

    # An absolute path cannot be taken for a URL, and a playlist may not name one.
    options = {"protocol_whitelist": "file"}
    raw = header.big_endian_format if header else None
    if header and raw:
        options["skip_initial_bytes"] = str(header.offset)
        options["sample_rate"] = str(header.rate)
        options["ch_layout"] = f"{header.channels}C"
    name = str(file.absolute())
    with av.open(name, "r", raw, options, metadata_errors="ignore") as container:
        stream = container.streams.best("audio")
        if not isinstance(stream, av.AudioStream):
            raise InputError(f"{file}: there is no sound in this file. Give one that has audio.")
        if stream.codec_context is None:
            raise InputError(f"{file}: the audio is in an unknown encoding. {_REMEDY}")
        if stream.duration and stream.time_base:
            _check_length(file, float(stream.duration * stream.time_base))
        elif container.duration:
            _check_length(file, container.duration / av.time_base)
        seconds = 0.0
        decoded = 0
        try:
            for packet in container.demux(stream):
                try:
                    frames = packet.decode()
                except av.InvalidDataError:
                    damage.append(seconds)
                    continue
                for frame in frames:
                    seconds += frame.samples / frame.sample_rate
                    decoded += 1
                    frame.pts = None
                    yield frame
        except av.FFmpegError:
            damage.append(seconds)
        if len(damage) > decoded:
            raise InputError(
                f"{file}: its {stream.codec_context.name} audio cannot be decoded: it is damaged, "
                f"or does not belong in a {container.format.name} file. {_REMEDY}"
            )


def _resampled(blocks: Iterable[Floats], from_rate: int, to_rate: int) -> Iterator[Floats]:
    """Yield a stream of mono samples at another rate, unshifted and of the exact length."""
    if from_rate == to_rate:
        yield from blocks
        return
    import av

    resampler = av.AudioResampler(format="flt", layout="mono", rate=to_rate)

    def push(block: Floats) -> Floats:
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(block)[None], "flt", "mono")
        frame.sample_rate = from_rate
        done = [out.to_ndarray()[0] for out in resampler.resample(frame)]
        return np.concatenate([np.zeros(0, np.float32), *done], dtype=np.float32)

    taken = given = 0
    for block in blocks:
        out = push(block)
        taken += len(block)
        given += len(out)
        yield out
    # Silence pushes out what the filter still holds, however short the input was.
    silence = np.zeros(256 * (1 + from_rate // to_rate), np.float32)
    yield push(silence)[: max(0, round(taken * to_rate / from_rate) - given)]
