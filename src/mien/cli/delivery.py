"""What `say` and `render` share: checking the outputs before the work, and writing them after."""

import os
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from mien import export
from mien.cli.console import announce
from mien.errors import InputError, SetupError

if TYPE_CHECKING:
    from mien.performance import Performance


class Delivery:
    """The files that a command was asked for. Making it refuses whatever can be foreseen."""

    def __init__(self, arguments: Namespace, inputs: Iterable[str | None]) -> None:
        self._arguments = arguments
        sources = [source for source in inputs if source]
        for output in arguments.outputs:
            export.check_output(output)
            if any(same_file(output, source) for source in sources):
                raise InputError(
                    f"{output}: this is also an input of the command, and would be overwritten. "
                    "Give the output another name."
                )
        if arguments.size is not None:
            export.check_size(arguments.size)
        if arguments.shot is not None:
            export.check_shot(arguments.shot)
        outputs = list({Path(output): output for output in arguments.outputs}.values())
        self._plain = [output for output in outputs if not export.is_drawn(output)]
        self._drawn = [output for output in outputs if export.is_drawn(output)]
        self._no_opengl = _opengl_fault(self._drawn) if self._drawn else None
        if self._no_opengl and not self._plain:
            raise self._no_opengl

    def write(self, performance: "Performance") -> None:
        """Write the quick files first, and print each name as its file appears."""
        arguments = self._arguments
        if arguments.range is not None:
            performance = performance.cut(*arguments.range)
        performance = replace(
            performance,
            shot=arguments.shot or performance.shot,
            size=arguments.size or performance.size,
        )
        for output in self._plain + ([] if self._no_opengl else self._drawn):
            export.save(performance, output)
            announce(output)
        if self._no_opengl:
            raise self._no_opengl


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
