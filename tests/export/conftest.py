import numpy as np
import pytest

from mien.avatar.rig import MORPHS
from mien.avatar.rotation import about
from mien.performance import SAMPLE_RATE, Event, Performance, Phone, Word, frame_at


@pytest.fixture
def make_take():
    """Return a function that makes a small performance without an actor."""

    def make(seconds=1.0, fps=30.0, **fields):
        frames = frame_at(seconds, fps)
        time = np.arange(frames) / fps
        curves = {name: np.zeros(frames, np.float32) for name in MORPHS}
        curves["jawOpen"] = curves["AU26"] = (0.3 + 0.3 * np.sin(9 * time)).astype(np.float32)
        tone = np.sin(np.arange(round(seconds * SAMPLE_RATE)) * 0.06)
        made = {
            "audio": (8000 * tone).astype(np.int16),
            "curves": curves,
            "rotations": {
                "Head": about((0, 1, 0), 0.4 * time).astype(np.float32),
                "LeftArm": about((0, 0, 1), np.full(frames, -1.2)).astype(np.float32),
            },
            "root": np.outer(np.sin(time), (0.01, 0, 0.02)).astype(np.float32),
            "targets": {"gaze": np.tile(np.float32([0, 1.6, 2]), (frames, 1))},
            "words": (Word("Café", 0.1, 0.4, "H*", None, "“Café,"), Word("Joe", 0.45, 0.8)),
            "phones": (Phone("dʒ", 0.45, 0.55), Phone("oʊ", 0.55, 0.8, 1)),
            "events": (Event("blink", "blink", 0.2, 0.28, 0.46),),
            "actor": "maya",
            "size": (96, 64),
        }
        return Performance(fps=fps, **(made | fields))

    return make
