"""What the commands that draw share: checking options before the work, and writing after it."""

import os
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mien import export
from mien.cli.console import announce
from mien.errors import InputError, SetupError

if TYPE_CHECKING:
    from mien.performance import Performance


class Delivery:
    """The files that a command was asked for. Making it refuses whatever can be foreseen."""

    def __init__(self, arguments: Namespace, inputs: Iterable[str | None]) -> None:
        self._arguments = arguments
        for output in arguments.outputs:
            export.check_output(output)
        refuse_overwriting(arguments, inputs)
        self._fields = picture_options(arguments)
        outputs = list({Path(output): output for output in arguments.outputs}.values())
        self._plain = [output for output in outputs if not export.is_drawn(output)]
        self._drawn = [output for output in outputs if export.is_drawn(output)]
        self._check_background(self._fields.get("background", ""))
        self._no_opengl = _opengl_fault(self._drawn) if self._drawn else None
        if self._no_opengl and not self._plain:
            raise self._no_opengl

    def write(self, performance: "Performance") -> None:
        """Write the quick files first, and print each name as its file appears."""
        arguments = self._arguments
        if arguments.range is not None:
            performance = performance.cut(*arguments.range)
        maps = {**performance.wrinkle_maps, **self._fields.get("wrinkle_maps", {})}
        performance = replace(replace(performance, **self._fields), wrinkle_maps=maps)
        self._check_background(performance.background)
        for output in self._plain + ([] if self._no_opengl else self._drawn):
            export.save(performance, output)
            announce(output)
        if self._no_opengl:
            raise self._no_opengl

    def _check_background(self, background: str | bytes) -> None:
        for output in self._drawn:
            export.check_background(background, output)


def picture_options(arguments: Namespace) -> dict[str, Any]:
    """Return the fields of a `Performance` that a command's picture options replace."""
    shot = getattr(arguments, "shot", None)
    if arguments.size is not None:
        export.check_size(arguments.size)
    if shot is not None:
        export.check_shot(shot)
    fields = export.picture_fields(shot, arguments.size, arguments.background, arguments.place)
    return fields | skin_files(arguments)


def skin_files(arguments: Namespace) -> dict[str, Any]:
    """Read `--masks` and `--wrinkle-map`, as the fields of a `Performance` that they set."""
    fields: dict[str, Any] = {}
    if arguments.masks is not None:
        from mien.avatar.masks import read_masks

        fields["masks"] = read_masks(arguments.masks)
    if arguments.wrinkle_maps:
        from mien.render.relief import check_pattern
        from mien.scene.pictures import as_png, read_picture

        fields["wrinkle_maps"] = {
            check_pattern(pattern): as_png(read_picture(file, "wrinkle map"))
            for pattern, file in arguments.wrinkle_maps
        }
    return fields


def refuse_overwriting(arguments: Namespace, inputs: Iterable[str | None]) -> None:
    """Refuse an output that is one of `inputs`, or a file that a picture option names."""
    maps = [file for _, file in arguments.wrinkle_maps]
    sources = [name for name in (*inputs, arguments.background, arguments.masks, *maps) if name]
    for output in arguments.outputs:
        if any(same_file(output, source) for source in sources):
            raise InputError(
                f"{output}: this is also an input of the command, and would be overwritten. "
                "Give the output another name."
            )


def same_file(one: str, other: str) -> bool:
    try:
        # Resolved first, since "new/../take.json" is the take although there is no "new" yet.
        return Path(os.path.realpath(Path(one).expanduser())).samefile(Path(other).expanduser())
    except (OSError, RuntimeError, ValueError):
        return False


def _opengl_fault(drawn: list[str]) -> SetupError | None:
    from mien.render import opengl_name

    try:
        opengl_name()
    except SetupError as error:
        return SetupError(f"{' and '.join(drawn)} cannot be drawn. {error}")
    return None
