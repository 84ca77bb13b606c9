"""Voices: from a phrase of a script to an `Utterance`, with every word and phone timed.

An engine (`piper`, `espeak`) only says plain words. `speaker` does the rest for all of them:

    styles    turns the actor's emotions into a `VoiceStyle`
    delivery  decides, from markup and style, what is done to each word
    timing    times the engine's phones for the lips
    pacing    changes the lengths of words and pauses
    melody    changes the pitch, to the targets of `tones`, through `praat`
    timbre    and `level` set the colour and the loudness

Importing this package loads no engine.
"""

import os
import re
from pathlib import Path

from mien.errors import InputError, SetupError, warn
from mien.files import PathLike, existing
from mien.speech.voices import catalogue
from mien.speech.voices.base import Voice, VoiceStyle
from mien.speech.voices.catalogue import list_voices
from mien.speech.voices.styles import read_styles, style_of

__all__ = ["Voice", "VoiceStyle", "list_voices", "load_voice", "read_styles", "style_of"]

_ESPEAK = re.compile(r"espeak(?:-ng)?(?::([^+]*))?(\+.*)?", re.IGNORECASE)


def load_voice(name: PathLike, *, fallback: str | None = None) -> Voice:
    """Return a Piper voice by name or by its `.onnx` file, or `espeak[:LANGUAGE[+VARIANT]]`.

    `fallback` names the voice to use, with a warning, where a Piper voice cannot be downloaded.
    """
    from mien.speech.voices.speaker import Speaker

    text = os.fspath(name).strip()
    if found := _ESPEAK.fullmatch(text):
        from mien.speech.voices.espeak import Espeak

        return Speaker(Espeak((found[1] or "en-us") + (found[2] or "")))
    if text.lower().endswith((".onnx", ".json")) or re.search(r"[/\\]", text):
        model, config = _own_files(text)
    else:
        try:
            model, config = catalogue.files(text)
        except SetupError as error:
            if fallback is None:
                raise SetupError(f"{error} The voice 'espeak' needs no download.") from error
            warn(f"{error} Until then the voice is eSpeak NG ({fallback}), which sounds robotic.")
            return load_voice(fallback)
    from mien.speech.voices.piper import load

    return Speaker(load(model, config))


def _own_files(name: str) -> tuple[Path, Path]:
    model = existing(re.sub(r"(?i)(?<=\.onnx)\.json$", "", name), "voice")
    configs = (model.with_name(model.name + ".json"), model.with_suffix(".json"))
    for config in configs:
        if config != model and config.is_file():
            return model, config
    raise InputError(
        f"{model}: a Piper voice is a .onnx file with its settings beside it, and "
        f"{configs[0].name} is missing. Put both files in one folder, and name the .onnx."
    )
