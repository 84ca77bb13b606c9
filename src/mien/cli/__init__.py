"""The `mien` command: a door, which turns words into calls and faults into exit statuses.

`parser` imports nothing heavy, so `mien --help` answers at once; each command imports what it uses.
"""

from collections.abc import Sequence
from importlib import import_module

from mien.cli.console import run_guarded
from mien.cli.parser import build_parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Return 0 if it is done, 2 for bad input, and 1 for a fault of ours."""

    def command() -> int:
        arguments = build_parser().parse_args(argv)
        status: int = import_module(f"{__name__}.{arguments.module}").run(arguments)
        return status

    return run_guarded(command)
