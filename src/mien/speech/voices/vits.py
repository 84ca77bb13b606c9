"""A Piper voice's network (VITS), with the length of each phone given from outside."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mien.errors import InputError
from mien.performance import Floats
from mien.speech.voices.graph import GIVEN, WISHED, opened


class Network:
    """Runs without noise, so the same input gives the same samples. Threads may share it."""

    def __init__(self, model: Path, speaker: int) -> None:
        self.session = opened(model, "Piper voice", "Ceil")
        inputs = {each.name for each in self.session.get_inputs()}
        self._speaker = {"sid": np.array([speaker], np.int64)} if "sid" in inputs else {}
        self._model = model

    def lengths(self, ids: Sequence[int], scale: float) -> NDArray[np.float64]:
        """Return the frames that the network would give each id."""
        one_frame = np.arange(len(ids)) == 0  # The runtime cannot skip making sound: make little.
        return np.asarray(self._run(WISHED, ids, one_frame, scale), np.float64)

    def sound(self, ids: Sequence[int], frames: NDArray[np.int64]) -> Floats:
        """Return the samples, with so many frames for each id."""
        return np.asarray(self._run(self.session.get_outputs()[0].name, ids, frames, 1), np.float32)

    def _run(self, output: str, ids: Sequence[int], frames: NDArray[Any], scale: float) -> Any:
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array([0, scale, 0], np.float32),
            GIVEN: frames.astype(np.float32).reshape(1, 1, -1),
        }
        try:
            return self.session.run([output], inputs | self._speaker)[0].reshape(-1)
        except Exception as error:
            raise InputError(
                f"{self._model}: the voice cannot speak ({str(error)[:120]}). "
                "Check that the .onnx.json file beside it is its own."
            ) from error
