"""A Piper voice's network (VITS), opened at the point where it decides how long each phone is."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime  # type: ignore[import-untyped,unused-ignore]
from numpy.typing import NDArray

from mien.errors import InputError
from mien.performance import Floats

_WISHED, _GIVEN = "mien_wished_lengths", "mien_given_lengths"


class Network:
    """Runs without noise, so the same input gives the same samples. Threads may share it."""

    def __init__(self, model: Path, speaker: int) -> None:
        options = onnxruntime.SessionOptions()
        options.enable_cpu_mem_arena = False  # An arena grows with each new length of sentence.
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self.session = onnxruntime.InferenceSession(
                _opened(model), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Neither protobuf's errors nor the runtime's have a base.
            raise InputError(
                f"{model}: this is not a Piper voice, or it is damaged ({str(error)[:120]}). "
                "Delete it and download it again."
            ) from None
        self.session._model_bytes = None  # A second copy of the weights, kept only for reloading.
        inputs = {each.name for each in self.session.get_inputs()}
        self._speaker = {"sid": np.array([speaker], np.int64)} if "sid" in inputs else {}
        self._model = model

    def lengths(self, ids: Sequence[int], scale: float) -> NDArray[np.float64]:
        """Return the frames that the network would give each id."""
        one_frame = np.arange(len(ids)) == 0  # The runtime cannot skip making sound: make little.
        return np.asarray(self._run(_WISHED, ids, one_frame, scale), np.float64)

    def sound(self, ids: Sequence[int], frames: NDArray[np.int64]) -> Floats:
        """Return the samples, with so many frames for each id."""
        return np.asarray(self._run(self.session.get_outputs()[0].name, ids, frames, 1), np.float32)

    def _run(self, output: str, ids: Sequence[int], frames: NDArray[Any], scale: float) -> Any:
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array([0, scale, 0], np.float32),
            _GIVEN: frames.astype(np.float32).reshape(1, 1, -1),
        }
        try:
            return self.session.run([output], inputs | self._speaker)[0].reshape(-1)
        except Exception as error:
            raise InputError(
                f"{self._model}: the voice cannot speak ({str(error)[:120]}). "
                "Check that the .onnx.json file beside it is its own."
            ) from error


def _opened(file: Path) -> bytes:
    """Return the model with its rounded lengths as an output, and an input in their place."""
    model = onnx.load_model_from_string(file.read_bytes())
    roundings = [node for node in model.graph.node if node.op_type == "Ceil"]
    if len(roundings) != 1:
        raise ValueError("it has no step that sets the lengths of phones")
    lengths, roundings[0].output[0] = roundings[0].output[0], _WISHED
    for node in model.graph.node:
        for at, name in enumerate(node.input):
            if name == lengths:
                node.input[at] = _GIVEN
    del model.graph.output[1:]
    for ends, name in ((model.graph.input, _GIVEN), (model.graph.output, _WISHED)):
        ends.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None] * 3))
    return bytes(model.SerializeToString())
