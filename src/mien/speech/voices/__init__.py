"""Voices: from a phrase of a script to an `Utterance`, with every word and phone timed.

An engine (`piper`, `kokoro`, `espeak`) only says plain words. `speaker` does the rest for each:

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
from typing import TYPE_CHECKING

from mien.errors import InputError, SetupError, warn
from mien.files import PathLike, existing
from mien.speech.voices import catalogue, kokoro_catalogue
from mien.speech.voices.base import Voice, VoiceStyle
from mien.speech.voices.catalogue import list_voices
from mien.speech.voices.styles import read_styles, style_of

if TYPE_CHECKING:
    from mien.speech.voices.engine import Engine

__all__ = ["Voice", "VoiceStyle", "list_voices", "load_voice", "read_styles", "style_of"]

_ESPEAK = re.compile(r"espeak(?:-ng)?(?::([^+]*))?(\+.*)?", re.IGNORECASE)
_KOKORO = re.compile(r"kokoro(?::(.*))?|(.+\.bin)", re.IGNORECASE)


def load_voice(
    name: PathLike, *, fallback: str | None = None, pitch: float = 0.0, formants: float = 1.0
) -> Voice:
    """Return a voice: Piper's by name or file, `kokoro[:NAME]` or `espeak[:LANGUAGE[+VARIANT]]`.

    `fallback` names the voice to use, with a warning, where the first cannot be downloaded.
    Either is raised by `pitch` semitones, and its formants are scaled by `formants`: above 1, the
    speaker sounds smaller. Neither changes the rate.
    """
    from mien.speech.voices.speaker import Speaker

    VoiceStyle(pitch=pitch, formants=formants)  # Refuses a bad shift before anything is downloaded.
    name = os.fspath(name).strip()
    try:
        engine = _engine(name)
    except SetupError as error:
        if _ESPEAK.fullmatch(name):
            raise
        if fallback is None:
            raise SetupError(f"{error} The voice 'espeak' needs no download.") from error
        warn(f"{error} Until then the voice is eSpeak NG ({fallback}), which sounds robotic.")
        engine = _engine(fallback)
    return Speaker(engine, pitch, formants)


def _engine(name: str) -> "Engine":
    if found := _ESPEAK.fullmatch(name):
        from mien.speech.voices.espeak import Espeak

        return Espeak((found[1] or "en-us") + (found[2] or ""))
    if found := _KOKORO.fullmatch(name):
        from mien.speech.voices.kokoro import Kokoro

        return Kokoro(kokoro_catalogue.voice(found[1] or found[2] or ""))
    is_file = name.lower().endswith((".onnx", ".json")) or re.search(r"[/\\]", name)
    model, config = _own_files(name) if is_file else catalogue.files(name)
    from mien.speech.voices.piper import load

    return load(model, config)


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
