"""A voice's ONNX network, opened at the point where it decides how long each phone is."""

from pathlib import Path
from typing import Any

import onnx
import onnxruntime  # type: ignore[import-untyped,unused-ignore]

from mien.errors import InputError

WISHED, GIVEN = "mien_wished_lengths", "mien_given_lengths"
"""An output with the lengths that the network would choose, and an input that takes their place."""


def opened(file: Path, kind: str, rounding: str) -> Any:
    """Return a session, which threads may share. `rounding` is the operator that sets lengths."""
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # An arena grows with each new length of sentence.
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        session = onnxruntime.InferenceSession(
            _edited(file, rounding), options, providers=["CPUExecutionProvider"]
        )
    except Exception as error:  # Neither protobuf's errors nor the runtime's have a base.
        raise InputError(
            f"{file}: this is not a {kind}, or it is damaged ({str(error)[:120]}). "
            "Delete it and download it again."
        ) from None
    session._model_bytes = None  # A second copy of the weights, kept only for reloading.
    return session


def _edited(file: Path, rounding: str) -> bytes:
    model = onnx.load_model_from_string(file.read_bytes())
    roundings = [node for node in model.graph.node if node.op_type == rounding]
    if len(roundings) != 1:
        raise ValueError("it has no step that sets the lengths of phones")
    lengths, roundings[0].output[0] = roundings[0].output[0], WISHED
    for node in model.graph.node:
        for at, name in enumerate(node.input):
            if name == lengths:
                node.input[at] = GIVEN
    del model.graph.output[1:]
    for ends, name in ((model.graph.input, GIVEN), (model.graph.output, WISHED)):
        ends.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))
    return bytes(model.SerializeToString())
