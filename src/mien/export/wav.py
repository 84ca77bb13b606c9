"""The voice as a 16-bit mono WAV."""

import wave
from pathlib import Path

import numpy as np

from mien.performance import SAMPLE_RATE, Performance


def write_wav(take: Performance, path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, len(take.audio), "NONE", ""))
        if len(take.audio):
            file.writeframes(np.ascontiguousarray(take.audio, np.int16).data)
