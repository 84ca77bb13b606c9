"""Opens OpenGL without a window, or says how to install it."""

import sys
from typing import TYPE_CHECKING, Any

from mien.errors import SetupError

if TYPE_CHECKING:
    import moderngl

_FIXES = {
    "linux": "Install it with: sudo apt-get install libegl1 libgl1 libegl-mesa0 libgl1-mesa-dri "
    "(on Fedora: sudo dnf install mesa-libEGL mesa-libGL mesa-dri-drivers).",
    "win32": "Install your graphics card's driver. Without a card, put Mesa's opengl32.dll "
    "beside python.exe.",
    "darwin": "It is part of macOS: run Mien from a logged-in desktop session.",
}
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


def open_context() -> "moderngl.Context":
    """Return a new current context: EGL where there is no desktop, else the system's own."""
    choices: list[dict[str, Any]] = [{}]
    if sys.platform == "linux":
        choices.insert(0, {"backend": "egl"})
    reasons = []
    for choice in choices:
        try:
            import moderngl

            return moderngl.create_context(require=330, standalone=True, **choice)
        except Exception as error:  # The loaders raise nothing more specific.
            reasons.append(str(error))
    raise SetupError(
        f"Pictures and video need OpenGL 3.3, which could not be started ({reasons[0]}). "
        f"{_FIXES.get(sys.platform, _FIXES['linux'])} Other outputs work without it."
    )


def is_software(context: "moderngl.Context") -> bool:
    """Return whether it draws on the CPU."""
    return any(name in context.info["GL_RENDERER"].lower() for name in _SOFTWARE)


def opengl_name() -> str:
    context = open_context()
    try:
        return f"{context.info['GL_RENDERER']}, OpenGL {context.info['GL_VERSION']}"
    finally:
        context.release()
