"""Pictures and audio into an MP4 that browsers play. The only user of x264, which is GPL."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from mien.export.flac import audio_frame
from mien.performance import SAMPLE_RATE, Samples

Picture = NDArray[np.uint8]

_BT709 = 1
"""Its number among the primaries, the transfer curves and the matrices of ITU-T H.273 alike."""
_X264 = {"preset": "veryfast", "crf": "18", "profile": "high"}


def encode_mp4(
    path: Path, pictures: Iterable[Picture], size: tuple[int, int], fps: float, audio: Samples
) -> None:
    """Write RGB pictures, whose sides are even, with the audio starting on the first of them.

    The muxer's edit list hides the AAC encoder's lead-in, so no sample is shifted.
    """
    rate = Fraction(fps).limit_denominator(1001)
    options = {"movflags": "+faststart", "fflags": "+bitexact"}
    # Absolute, so that FFmpeg never takes the start of a name such as "a:b/c.mp4" for a protocol.
    with av.open(str(path.absolute()), "w", format="mp4", options=options) as container:
        video = container.add_stream("libx264", rate=rate, options=_X264)
        video.width, video.height = size
        video.pix_fmt = "yuv420p"
        codec = video.codec_context
        codec.color_primaries = codec.color_trc = codec.colorspace = _BT709
        codec.color_range = ColorRange.MPEG
        codec.gop_size = max(1, round(2 * fps))
        sound = container.add_stream("aac", rate=SAMPLE_RATE, layout="mono")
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
                av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), format="rgb24"),
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
                interpolation=Interpolation.BILINEAR,
            )
            frame.pts, frame.time_base = index, 1 / rate
            container.mux(video.encode(frame))
            send_audio(round((index + 1) / rate * SAMPLE_RATE))
        send_audio(len(audio))
        container.mux(video.encode(None))
        container.mux(sound.encode(None))
