"""Mien, an open virtual actor.

    from mien import Actor

    Actor().perform("Maybe we both need a moment.").save("take.mp4")

The public interface is `__all__` here, in `mien.emotion`, `mien.messages` and `mien.nets`. Every
other submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mien.errors import InputError, MienError, MienWarning, SetupError

if TYPE_CHECKING:
    from mien.actor import Actor
    from mien.performance import Performance

__all__ = ["Actor", "InputError", "MienError", "MienWarning", "Performance", "SetupError"]

_HEAVY = {"Actor": "mien.actor", "Performance": "mien.performance"}


def __getattr__(name: str) -> object:
    if name in _HEAVY:
        return getattr(import_module(_HEAVY[name]), name)
    raise AttributeError(f"module 'mien' has no attribute {name!r}")
