"""`mien doctor`: what is installed, cached and missing, and the fix. It downloads nothing."""

import platform
import re
from argparse import Namespace
from collections.abc import Callable, Iterator
from importlib import import_module, metadata
from typing import NamedTuple

from mien.errors import MienError

_REINSTALL = "Install Mien again, in a new virtual environment."
_NATIVE = ("numpy", "av", "PIL.ImageFont", "onnxruntime", "piper", "pocketsphinx", "ctranslate2")
"""Libraries with compiled parts, which can be installed and still fail to load."""


class Finding(NamedTuple):
    state: str
    """Either "ok", "later" (it is downloaded on first use) or "missing"."""
    part: str
    detail: str


def run(arguments: Namespace) -> int:
    """Print the findings. The report is the result, so the status is 0 whatever it says."""
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "Mien": _system,
        "Libraries": _libraries,
        "OpenGL": _opengl,
        "Video": _encoders,
        "Actors": _actors,
        "Voices": _voices,
        "Recognition": _recognition,
        "Folders": _folders,
    }
    missing = 0
    for part, check in checks.items():
        for finding in _tried(part, check):
            missing += finding.state == "missing"
            print(f"{finding.state:8}{finding.part:13}{finding.detail}", flush=True)
    print(f"\nTo mend: {missing}, marked 'missing'." if missing else "\nNothing needs mending.")
    return 0


def _tried(part: str, check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except MienError as error:
        yield Finding("missing", part, str(error))
    except Exception as error:  # A broken installation can raise anything, and the rest must run.
        yield Finding("missing", part, f"{type(error).__name__}: {error}. {_REINSTALL}")


def _system() -> Iterator[Finding]:
    where = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    yield Finding("ok", "Mien", f"{metadata.version('mien')} on {where}")


def _libraries() -> Iterator[Finding]:
    needed = (line for line in metadata.requires("mien") or () if "extra ==" not in line)
    found, faults = [], []
    for name in dict.fromkeys(re.split(r"[^\w.-]", line)[0] for line in needed):
        try:
            found.append(f"{name} {metadata.version(name)}")
        except metadata.PackageNotFoundError:
            faults.append(f"{name} is not installed. {_REINSTALL}")
    for module in _NATIVE:
        try:
            import_module(module)
        except (ImportError, OSError) as error:
            runtime = "DLL" in str(error)
            fix = "Install the Microsoft Visual C++ Redistributable." if runtime else _REINSTALL
            faults.append(f"{module} does not load ({error}). {fix}")
    yield Finding("ok", "Libraries", ", ".join(found))
    yield from (Finding("missing", "Libraries", fault) for fault in faults)


def _opengl() -> Iterator[Finding]:
    from mien.render import opengl_name

    yield Finding("ok", "OpenGL", opengl_name())


def _encoders() -> Iterator[Finding]:
    import av

    names = (av.Codec(codec, "w").name for codec in ("libx264", "aac", "flac"))
    yield Finding("ok", "Video", f"FFmpeg {av.ffmpeg_version_info} with {', '.join(names)}")


def _actors() -> Iterator[Finding]:
    from mien.avatar.cast import list_cast, member

    for actor in (member(entry["name"]) for entry in list_cast()):
        if actor.glb.is_file():
            yield Finding("ok", "Actor", actor.name)
        else:
            yield Finding("missing", "Actor", f"{actor.glb} is not there. {_REINSTALL}")


def _voices() -> Iterator[Finding]:
    from mien.avatar.cast import list_cast
    from mien.speech.voices import list_voices, load_voice

    cached = [str(each["name"]) for each in list_voices() if each["cached"]]
    speakers = {actor["voice"]: actor["name"] for actor in list_cast()}
    for voice, actor in speakers.items():
        if voice not in cached:
            fix = f'mien say "Hello." --actor {actor} -o hello.wav'
            yield Finding("later", "Voice", f"{voice} is downloaded on first use: {fix}")
    load_voice("espeak")
    kokoro = [name.partition(":")[2] for name in cached if name.startswith("kokoro:")]
    yield from (Finding("ok", "Voice", name) for name in cached if not name.startswith("kokoro"))
    if kokoro:
        yield Finding("ok", "Voice", f"kokoro, with {', '.join(kokoro)}")
    else:
        fix = 'mien say "Hello." --voice kokoro -o hello.wav'
        yield Finding("later", "Voice", f"kokoro (326 MB) is downloaded if it is chosen: {fix}")


def _recognition() -> Iterator[Finding]:
    from mien.speech.recordings import whisper_cached

    if whisper_cached():
        yield Finding("ok", "Recognition", "Whisper is cached")
    else:
        use = "mien say --audio FILE -o FILE.srt"
        yield Finding("later", "Recognition", f"Whisper is downloaded on first use: {use}")


def _folders() -> Iterator[Finding]:
    from huggingface_hub import constants

    from mien.models import cache_dir, own_folder

    yield Finding("ok", "Downloads", f"{constants.HF_HUB_CACHE} (HF_HOME moves it)")
    if (own := own_folder()) and own.is_dir():
        yield Finding("ok", "MIEN_MODELS", str(own))
    elif own:
        yield Finding("missing", "MIEN_MODELS", f"{own} is not a folder. Mend or unset it.")
    yield Finding("ok", "Cache", f"{cache_dir()} (MIEN_CACHE moves it)")
