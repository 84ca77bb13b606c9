"""OpenAI's published Whisper weights, converted once to CTranslate2's 8-bit format."""

import json
import shutil
import struct
import tempfile
from pathlib import Path
from typing import Any

from mien import models
from mien.errors import SetupError

REPO = "openai/whisper-base"

_SOURCES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_TYPES = {"F32": "<f4", "F16": "<f2"}


def is_cached() -> bool:
    """Return whether a recording can be transcribed by Whisper without a download."""
    try:
        return _is_whole(_folder()) or all(models.cached(REPO, name) for name in _SOURCES)
    except SetupError:
        return False


def whisper_folder() -> Path:
    """Return the converted model, downloading and converting it first if need be."""
    folder = _folder()
    if _is_whole(folder):
        return folder
    sources = [models.fetch(REPO, name) for name in _SOURCES]
    try:
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            _convert(sources, Path(scratch))
            folder.mkdir(exist_ok=True)
            # The weights come last, so that another process never sees half a model.
            for file in sorted(Path(scratch).iterdir(), key=lambda f: f.name == "model.bin"):
                file.replace(folder / file.name)
    except (OSError, ValueError, KeyError, struct.error) as error:
        if not _is_whole(folder):
            raise SetupError(
                f"{sources[-1]} cannot be converted into {folder} ({error}). Check that there is "
                "room on the disk, or delete that file so that it is downloaded again."
            ) from error
    return folder


def _folder() -> Path:
    return models.cache_dir() / f"{REPO.partition('/')[2]}-int8"


def _is_whole(folder: Path) -> bool:
    return all((folder / name).is_file() for name in ("model.bin", "tokenizer.json"))


def _convert(sources: list[Path], folder: Path) -> None:
    from ctranslate2.specs import WhisperSpec  # type: ignore[import-untyped,unused-ignore]

    config, generation, tokenizer = (json.loads(file.read_bytes()) for file in sources[:3])
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(spec, _read_tensors(sources[3]))
    numbers = tokenizer["model"]["vocab"] | {
        token["content"]: token["id"] for token in tokenizer["added_tokens"]
    }
    vocabulary = sorted(numbers, key=numbers.__getitem__)
    vocabulary += [f"<|{n * 0.02:.2f}|>" for n in range(config["vocab_size"] - len(vocabulary))]
    spec.register_vocabulary(vocabulary)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8_float32")
    spec.save(str(folder))
    shutil.copyfile(sources[2], folder / "tokenizer.json")


def _read_tensors(file: Path) -> dict[str, Any]:
    """Read a safetensors file in half precision, which is how Whisper was trained."""
    import numpy as np

    tensors = {}
    with file.open("rb") as stream:
        (size,) = struct.unpack("<Q", stream.read(8))
        header = json.loads(stream.read(min(size, file.stat().st_size)))
        header.pop("__metadata__", None)
        for name, entry in header.items():
            start, end = entry["data_offsets"]
            stream.seek(8 + size + start)
            values = np.frombuffer(stream.read(end - start), _TYPES[entry["dtype"]])
            tensors[name.removeprefix("model.")] = values.reshape(entry["shape"]).astype(np.float16)
    return tensors


def _fill(spec: Any, tensors: dict[str, Any]) -> None:
    import numpy as np

    def linear(target: Any, *names: str) -> None:
        """Stack several layers into one. Whisper's keys have no bias."""
        weights = [tensors.pop(f"{name}.weight") for name in names]
        biases = [
            tensors.get(f"{name}.bias", np.zeros(len(weight), weight.dtype))
            for name, weight in zip(names, weights, strict=True)
        ]
        target.weight, target.bias = np.concatenate(weights), np.concatenate(biases)

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]

    def attention(target: Any, name: str, groups: tuple[str, ...]) -> None:
        norm(target.layer_norm, f"{name}_layer_norm")
        for layer, group in zip(target.linear, groups, strict=True):
            linear(layer, *(f"{name}.{part}_proj" for part in group.split()))

    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = tensors[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", ("q k v", "out"))
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", ("q", "k v", "out"))
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = tensors["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
