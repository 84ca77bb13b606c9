"""Piper voices by name: which there are, and where their files lie."""

import json
import re
from pathlib import Path

from mien import models
from mien.errors import InputError, SetupError, suggest
from mien.speech.voices import kokoro_catalogue

REPO = "rhasspy/piper-voices"

_NAME = re.compile(r"([a-z]{2,3})[_-]([a-z]{2})-(\w+)-(x_low|low|medium|high)", re.IGNORECASE)
_LISTED = (
    "en_US-ljspeech-medium",
    "en_US-john-medium",
    "en_GB-cori-high",
    "en_GB-alan-medium",
    "en_GB-alba-medium",
    "en_GB-cori-medium",
    "en_US-amy-medium",
    "en_US-joe-medium",
    "en_US-kristin-medium",
    "en_US-lessac-medium",
    "en_US-norman-medium",
    "en_US-ryan-medium",
    "de_DE-thorsten-medium",
    "es_ES-davefx-medium",
    "fr_FR-siwis-medium",
    "it_IT-paola-medium",
    "pt_BR-faber-medium",
)
"""A choice from Piper's catalogue, for when the whole one has not been downloaded."""


def list_voices() -> list[dict[str, object]]:
    """Return some of Piper's voices, all on this machine, Kokoro's and eSpeak. Works offline."""
    own = models.own_folder()
    names = [*_LISTED, *sorted(file.stem for file in (own.glob("*.onnx") if own else ()))]
    names += sorted(file.stem for file in models.all_cached(REPO, "*/*/*/*/*.onnx"))
    piper = [
        {"name": name, "language": _language(name), "cached": _cached(name) is not None}
        for name in dict.fromkeys(names)
    ]
    espeak = {"name": "espeak", "language": "en-US", "cached": True}
    return [*piper, *kokoro_catalogue.list_voices(), espeak]


def files(name: str) -> tuple[Path, Path]:
    """Return a voice's model and settings, downloading them the first time."""
    if found := _cached(name):
        return found
    path = _path(name)
    if path is None:
        raise _unknown(name, _known())
    try:
        config = models.fetch(REPO, path + ".json")
        return models.fetch(REPO, path), config
    except models.NoSuchModelError:
        known = _known(download=True)
        if Path(path).stem in known:
            raise
        raise _unknown(name, known) from None
    except SetupError as error:
        known = _known()
        hint = "" if Path(path).stem in known else suggest(name, known)
        raise SetupError(f"{error}{hint}") from error


def _path(name: str) -> str | None:
    if not (found := _NAME.fullmatch(name)):
        return None
    family, region, speaker, quality = (part.lower() for part in found.groups())
    language = f"{family}_{region.upper()}"
    return f"{family}/{language}/{speaker}/{quality}/{language}-{speaker}-{quality}.onnx"


def _language(name: str) -> str:
    found = _NAME.fullmatch(name)
    return f"{found[1]}-{found[2]}" if found else ""


def _cached(name: str) -> tuple[Path, Path] | None:
    if own := models.own_folder():
        loose = own / f"{name}.onnx", own / f"{name}.onnx.json"
        if len(name) < 200 and all(file.is_file() for file in loose):
            return loose
    if path := _path(name):
        model, config = models.cached(REPO, path), models.cached(REPO, path + ".json")
        if model and config:
            return model, config
    return None


def _known(*, download: bool = False) -> list[str]:
    names = [str(voice["name"]) for voice in list_voices()]
    try:
        index = (models.fetch if download else models.cached)(REPO, "voices.json")
        return [*names, *(json.loads(index.read_bytes()) if index else ())]
    except (SetupError, ValueError):
        return names


def _unknown(name: str, known: list[str]) -> InputError:
    part = f"-{name.lower()}-"
    holding = [each for each in known if part in f"-{each.lower()}-".replace(":", "-")]
    hint = f" Did you mean '{holding[0]}'?" if holding else suggest(name, known)
    return InputError(
        f"There is no voice '{name}'.{hint} Give a Piper voice's name or .onnx file, kokoro or "
        "espeak; `mien list voices` shows some."
    )
