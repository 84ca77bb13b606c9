"""Kokoro's voices by name: which there are, and where their files and the network's lie."""

import json
import re
from pathlib import Path

from mien import models
from mien.errors import InputError, suggest
from mien.files import existing, read_text

REPO = "onnx-community/Kokoro-82M-v1.0-ONNX"
DEFAULT = "af_heart"

_MODEL, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
_LANGUAGES = {
    "a": "en-US",
    "b": "en-GB",
    "e": "es",
    "f": "fr-FR",
    "h": "hi",
    "i": "it",
    "p": "pt-BR",
}
"""By the first letter of a voice's name. The second is f for a woman and m for a man."""
_UNREAD = {"j": "Japanese", "z": "Chinese"}
"""Kokoro learnt these from other readers than eSpeak."""
_SPEAKERS = {
    "af": "heart alloy aoede bella jessica kore nicole nova river sarah sky",
    "am": "adam echo eric fenrir liam michael onyx puck santa",
    "bf": "alice emma isabella lily",
    "bm": "daniel fable george lewis",
    "ef": "dora",
    "em": "alex santa",
    "ff": "siwis",
    "hf": "alpha beta",
    "hm": "omega psi",
    "if": "sara",
    "im": "nicola",
    "pf": "dora",
    "pm": "alex santa",
}
_NAMES = [f"{kind}_{name}" for kind, names in _SPEAKERS.items() for name in names.split()]
_NAME = re.compile(r"([a-z])[fm]_\w{1,60}")


def list_voices() -> list[dict[str, object]]:
    """Return the default as `kokoro`, and each voice as `kokoro:NAME`. Works offline."""
    whole = all(models.cached(REPO, name) for name in (_MODEL, _TOKENIZER))
    names = {"kokoro": DEFAULT} | {f"kokoro:{name}": name for name in _NAMES}
    return [
        {"name": full, "language": _LANGUAGES[name[0]], "cached": whole and bool(_cached(name))}
        for full, name in names.items()
    ]


def voice(name: str) -> Path:
    """Return the file of a voice, given by its name or its path. A name may be downloaded."""
    if name.lower().endswith(".bin"):
        return existing(name, "voice")
    name = name.strip().lower() or DEFAULT
    if _NAME.fullmatch(name):
        language(name)
        if found := _cached(name):
            return found
    if name not in _NAMES:
        named = [each for each in _NAMES if each[3:] == name]
        hint = f" Did you mean '{named[0]}'?" if named else suggest(name, _NAMES)
        raise InputError(f"Kokoro has no voice '{name}'.{hint} `mien list voices` shows them all.")
    return models.fetch(REPO, f"voices/{name}.bin")


def language(name: str) -> str:
    """Return the tag of a voice's language. One that is named in another way is American."""
    letter = found[1] if (found := _NAME.fullmatch(name)) else "a"
    if letter in _UNREAD:
        raise InputError(
            f"{name}: Mien cannot read {_UNREAD[letter]} for Kokoro. Use a Piper voice or eSpeak."
        )
    return _LANGUAGES.get(letter, _LANGUAGES["a"]).lower()


def model() -> Path:
    return models.fetch(REPO, _MODEL)


def vocabulary() -> dict[str, int]:
    """Return the network's number for each symbol."""
    file = models.fetch(REPO, _TOKENIZER)
    text = read_text(file, "tokenizer", 1_000_000)
    try:
        return {symbol: int(n) for symbol, n in json.loads(text)["model"]["vocab"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(
            f"{file}: this is not Kokoro's tokenizer. Delete it and download it again."
        ) from None


def _cached(name: str) -> Path | None:
    own = models.own_folder()
    loose = (own / f"{name}.bin", own / "voices" / f"{name}.bin") if own else ()
    found = next((file for file in loose if file.is_file()), None)
    return found or models.cached(REPO, f"voices/{name}.bin")
