"""Errors and warnings that are meant for users. Anything else that is raised is our fault."""

import difflib
import warnings
from collections.abc import Iterable


class MienError(Exception):
    """Something that the user can mend. The message names the place and the fix."""


class InputError(MienError, ValueError):
    """A text, file or option is wrong."""


class SetupError(MienError, RuntimeError):
    """The machine lacks something: OpenGL, or a model that cannot be downloaded."""


class MienWarning(UserWarning):
    """The work goes on, but not quite as it was asked for."""


def warn(message: str) -> None:
    warnings.warn(message, MienWarning, stacklevel=2)


def suggest(name: str, known: Iterable[str]) -> str:
    """Return " Did you mean 'x'?" for the nearest known name, or "" where none is near."""
    by_folded = {k.casefold(): k for k in known}
    near = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean '{by_folded[near[0]]}'?" if near else ""
