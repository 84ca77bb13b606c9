"""Files from a `Performance`, one small module a format, chosen by the file's extension.

Every writer is given the take exactly as `.json` stores it, so a take that is saved and loaded
again gives the same files. Nothing heavy is imported until a format needs it.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mien.errors import InputError
from mien.export.checks import (
    FORMATS,
    check_background,
    check_output,
    check_shot,
    check_size,
    is_drawn,
)
from mien.files import PathLike, writing

if TYPE_CHECKING:
    from mien.performance import Performance

__all__ = [
    "FORMATS",
    "check_background",
    "check_output",
    "check_shot",
    "check_size",
    "is_drawn",
    "load",
    "picture_fields",
    "save",
    "save_picture",
]


def picture_fields(
    shot: str | None = None,
    size: tuple[int, int] | None = None,
    background: PathLike | None = None,
    place: str | tuple[str, float] | None = None,
) -> dict[str, Any]:
    """Read the picture options that are given, as the fields of a `Performance` that they set."""
    from mien.scene.setting import read_background, read_place

    fields = {
        "shot": shot,
        "size": size,
        "background": None if background is None else read_background(background),
        "place": None if place is None else read_place(place),
    }
    return {name: value for name, value in fields.items() if value is not None}


def save(performance: "Performance", path: PathLike) -> None:
    """Write the file that the extension names. It appears whole or not at all."""
    from mien.export.stored import as_stored

    kind = FORMATS[check_output(path)]
    check_size(performance.size)
    check_background(performance.background, path)
    if kind.has_camera:
        check_shot(performance.shot)
    if kind.needs_frames and not performance.frames:
        raise InputError(f"{path}: the performance holds no frame. Save a longer piece.")
    write = getattr(import_module(f"{__name__}.{kind.module}"), kind.function)
    with writing(path) as scratch:
        write(as_stored(performance), scratch)


def save_picture(performance: "Performance", path: PathLike) -> None:
    """Write the first frame alone as a PNG."""
    from PIL import Image

    from mien.render import Renderer

    check_output(path, (".png",))
    check_size(performance.size)
    view = performance.actor, performance.size, performance.shot, performance.place
    with Renderer(*view) as renderer:
        picture = Image.fromarray(renderer.draw(performance, 0))
    with writing(path) as scratch:
        picture.save(scratch, "PNG")


def load(path: PathLike) -> "Performance":
    """Read a take that was saved as `.json`."""
    from mien.export.take_reader import read_take

    return read_take(Path(path))
