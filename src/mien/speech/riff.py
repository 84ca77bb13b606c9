"""The header of a WAV file, for the two kinds that FFmpeg refuses: big-endian, and empty."""

import struct
from dataclasses import dataclass
from pathlib import Path

_PCM, _FLOAT, _ALAW, _MULAW, _EXTENSIBLE = 1, 3, 6, 7, 0xFFFE
_RAW_FORMATS = {
    (_PCM, 1): "u8",
    (_PCM, 2): "s16be",
    (_PCM, 3): "s24be",
    (_PCM, 4): "s32be",
    (_FLOAT, 4): "f32be",
    (_FLOAT, 8): "f64be",
    (_ALAW, 1): "alaw",
    (_MULAW, 1): "mulaw",
}


@dataclass(frozen=True, slots=True)
class Header:
    rate: int
    channels: int
    offset: int
    """Where the samples start, in bytes."""
    size: int
    """How many bytes of samples the header claims."""
    samples: int
    """The same, in samples of each channel."""
    big_endian_format: str | None
    """FFmpeg's name for the raw samples of a RIFX file."""


def read_header(file: Path) -> Header | None:
    """Return the header, or None where this is not a WAV file with a sound header."""
    with file.open("rb") as stream:
        order = {b"RIFF": "<", b"RIFX": ">"}.get(stream.read(12)[:4])
        form = b""
        while order and len(head := stream.read(8)) == 8:
            name, size = struct.unpack(order + "4sI", head)
            body = stream.tell()
            if name == b"fmt ":
                form = stream.read(min(size, 28)).ljust(28, b"\0")
            elif name == b"data" and form:
                kind, channels, rate, _, stride, inner = struct.unpack(order + "HHIIH10xI", form)
                if not (channels and stride):
                    return None
                kind = inner if kind == _EXTENSIBLE else kind
                raw = _RAW_FORMATS.get((kind, stride // channels)) if order == ">" else None
                return Header(rate, channels, body, size, size // stride, raw)
            elif not name.strip(b"\0"):
                break
            stream.seek(body + size + size % 2)
    # Some editors leave the data chunk out of a file that has no samples.
    return Header(0, 0, 0, 0, 0, None) if form else None
