"""Pictures and audio into a video file. The only user of x264, which is GPL."""

import os
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from mien.export.flac import audio_frame
from mien.performance import SAMPLE_RATE, Samples

Picture = NDArray[np.uint8]

_BT709 = 1
"""Its number among the primaries, the transfer curves and the matrices of ITU-T H.273 alike."""
_MOST_THREADS = 4
"""Each holds frames in memory."""


class _Codecs(NamedTuple):
    video: str
    pixels: str
    options: dict[str, str]
    audio: str


_X264 = {"preset": "veryfast", "crf": "18", "profile": "high"}
_VP9 = {"crf": "18", "b": "0", "deadline": "realtime", "cpu-used": "7", "row-mt": "1"}
_VP9["lag-in-frames"] = "0"  # Looking ahead holds over 100 MB of frames at 720p.
_CODECS = {
    # By container, and whether there is alpha.
    ("mp4", False): _Codecs("libx264", "yuv420p", _X264, "aac"),
    ("mov", False): _Codecs("prores_aw", "yuv422p10le", {"profile": "2"}, "pcm_s16le"),
    ("mov", True): _Codecs("prores_aw", "yuva444p10le", {"profile": "4"}, "pcm_s16le"),
    ("webm", False): _Codecs("libvpx-vp9", "yuv420p", _VP9, "libopus"),
    ("webm", True): _Codecs("libvpx-vp9", "yuva420p", _VP9, "libopus"),
}


def encode_video(
    path: Path,
    pictures: Iterable[Picture],
    size: tuple[int, int],
    fps: float,
    audio: Samples,
    alpha: bool = False,
) -> None:
    """Write RGBA pictures, whose sides are even, with the audio starting on the first of them.

    The extension chooses the codecs. The container hides an audio encoder's lead-in, so no sample
    is shifted.
    """
    kind = path.suffix.lower().removeprefix(".")
    codecs = _CODECS[kind, alpha]
    rate = Fraction(fps).limit_denominator(1001)
    options = {"fflags": "+bitexact"} | ({"movflags": "+faststart"} if kind == "mp4" else {})
    # Absolute, so that FFmpeg never takes the start of a name such as "a:b/c.mp4" for a protocol.
    with av.open(str(path.absolute()), "w", format=kind, options=options) as container:
        video = container.add_stream(codecs.video, rate=rate, options=dict(codecs.options))
        sound = container.add_stream(codecs.audio, rate=SAMPLE_RATE, layout="mono")
        assert isinstance(video, av.VideoStream)
        assert isinstance(sound, av.AudioStream)
        video.width, video.height = size
        video.pix_fmt = codecs.pixels
        codec = video.codec_context
        codec.color_primaries = codec.color_trc = codec.colorspace = _BT709
        codec.color_range = ColorRange.MPEG
        codec.gop_size = max(1, round(2 * fps))
        # Half the cores are left for drawing. Slices would cost a sixth more than whole frames.
        codec.thread_count = min(max((os.cpu_count() or 1) // 2, 1), _MOST_THREADS)
        codec.thread_type = "FRAME"
        sound.bit_rate = 128_000
        converter = VideoReformatter()
        sent = 0

        def send_audio(until: int) -> None:
            nonlocal sent
            until = min(until, len(audio))
            if until > sent:
                container.mux(sound.encode(audio_frame(audio, sent, until)))
                sent = until

        for index, picture in enumerate(pictures):
            frame = converter.reformat(
                av.VideoFrame.from_numpy_buffer(picture, format="rgba"),
                format=codecs.pixels,
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
                interpolation=Interpolation.BILINEAR,
                threads=1,
            )
            frame.pts, frame.time_base = index, 1 / rate
            container.mux(video.encode(frame))
            send_audio(round((index + 1) / rate * SAMPLE_RATE))
        send_audio(len(audio))
        container.mux(video.encode(None))
        container.mux(sound.encode(None))
