"""A take's audio to FLAC and back, without loss."""

import io

import av
import numpy as np

from mien.performance import SAMPLE_RATE, Samples


def audio_frame(audio: Samples, start: int, end: int) -> av.AudioFrame:
    """Return the samples between two indices as a frame that knows its time."""
    samples = np.ascontiguousarray(audio[None, start:end], np.int16)
    frame = av.AudioFrame.from_ndarray(samples, format="s16", layout="mono")
    frame.sample_rate = SAMPLE_RATE
    frame.pts = start
    return frame


def encode_flac(audio: Samples) -> bytes:
    """Return the same bytes for the same samples, and no bytes for none."""
    if not len(audio):
        return b""
    file = io.BytesIO()
    options = {"fflags": "+bitexact", "metadata_header_padding": "0"}
    with av.open(file, "w", format="flac", options=options) as container:
        stream = container.add_stream("flac", rate=SAMPLE_RATE, layout="mono", format="s16")
        assert isinstance(stream, av.AudioStream)
        for start in range(0, len(audio), SAMPLE_RATE):
            container.mux(stream.encode(audio_frame(audio, start, start + SAMPLE_RATE)))
        container.mux(stream.encode(None))
    return file.getvalue()


def decode_flac(data: bytes, length: int) -> Samples:
    """Return exactly `length` samples, or raise ValueError with the reason in a user's words."""
    blocks = [np.zeros(0, np.int16)]
    count = 0
    try:
        if data:
            with av.open(io.BytesIO(data), "r", format="flac", metadata_errors="ignore") as file:
                file.streams.audio[0].codec_context.options = {"err_detect": "crccheck+explode"}
                for frame in file.decode(audio=0):
                    form = (frame.sample_rate, frame.layout.nb_channels, frame.format.name)
                    if form != (SAMPLE_RATE, 1, "s16"):
                        raise ValueError(f"is not 16-bit mono at {SAMPLE_RATE} Hz")
                    blocks.append(frame.to_ndarray()[0].astype(np.int16))
                    count += frame.samples
                    if count > length:
                        break
    except (av.FFmpegError, IndexError):
        raise ValueError("is not whole FLAC") from None
    if count != length:
        raise ValueError(f'does not last the {length / SAMPLE_RATE:g} s that "duration" gives')
    return np.concatenate(blocks)
