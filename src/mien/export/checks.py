"""What can be asked of the writers. The checks are cheap, so doors make them before any work."""

import os
import tempfile
from collections.abc import Collection
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

from mien.errors import InputError, suggest
from mien.files import PathLike
from mien.limits import PICTURE_SIDE


class Format(NamedTuple):
    """A kind of file, and the `function(take, path)` in this package that writes it."""

    module: str
    function: str
    has_camera: bool = False
    drawn: bool = False
    needs_frames: bool = False


_VIDEO = Format("video", "write_video", has_camera=True, drawn=True, needs_frames=True)
FORMATS = {
    ".mp4": _VIDEO,
    ".mov": _VIDEO,
    ".webm": _VIDEO,
    ".glb": Format("animation", "write_glb"),
    ".csv": Format("livelink", "write_csv"),
    ".json": Format("take_writer", "write_take", has_camera=True),
    ".wav": Format("wav", "write_wav"),
    ".png": Format("sheet", "write_sheet", has_camera=True, drawn=True),
    ".srt": Format("captions", "write_srt"),
    ".vtt": Format("captions", "write_vtt"),
}


def is_drawn(path: PathLike) -> bool:
    """Return whether the file needs OpenGL."""
    return FORMATS[Path(path).suffix.lower()].drawn


def check_output(path: PathLike, allowed: Collection[str] = FORMATS) -> str:
    """Return the extension, in lower case, of a file that can be written. It leaves no trace."""
    try:
        file = Path(path).expanduser()
        is_folder = os.fspath(path).endswith(("/", os.sep)) or _is_folder(file)
        folder = next((p for p in file.absolute().parents if p.exists()), file.parent)
        if not is_folder:
            tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError, ValueError) as error:  # The last two: "~typo", and a NUL.
        cause = str(error.strerror if isinstance(error, OSError) else error).rstrip(".")
        raise InputError(
            f"{path}: it cannot be written: {cause}. Choose another name or folder."
        ) from None
    if is_folder:
        raise InputError(f"{path}: this is a folder. Give the name of the file to write.")
    extension = file.suffix.lower()
    if extension not in allowed:
        fault = f"{extension} cannot be written" if extension else "it has no extension"
        raise InputError(
            f"{path}: {fault}.{suggest(extension, allowed)} "
            f"End the name with {' or '.join(allowed)}."
        )
    return extension


def _is_folder(file: Path) -> bool:
    """Unlike `Path.is_dir`, this raises for a name that the system refuses."""
    try:
        file.stat()
    except FileNotFoundError:
        return False
    return file.is_dir()


def check_size(size: object) -> None:
    if not (
        isinstance(size, tuple | list)
        and len(size) == 2
        and all(isinstance(side, Integral) and not isinstance(side, bool) for side in size)
    ):
        raise InputError(f"The size {size!r} is not a width and a height, such as (1280, 720).")
    if not all(1 <= side <= PICTURE_SIDE for side in size):
        raise InputError(
            f"The size {size[0]}x{size[1]} cannot be drawn. "
            f"Keep each side from 1 to the limit of {PICTURE_SIDE:,} pixels."
        )


def check_background(background: str | bytes, path: PathLike) -> None:
    from mien.scene.setting import TRANSPARENT

    if background == TRANSPARENT and Path(path).suffix.lower() == ".mp4":
        raise InputError(
            f"{path}: an .mp4 cannot have a transparent background. "
            "End the name with .mov or .webm, or give a colour or a picture as the background."
        )


def check_shot(shot: object) -> None:
    from mien.scene.camera import SHOTS

    if shot not in SHOTS:
        raise InputError(
            f"There is no shot {shot!r}.{suggest(str(shot), SHOTS)} "
            f"The shots are {', '.join(SHOTS)}."
        )
