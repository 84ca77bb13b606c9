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
_MOST_DEVICES = 4
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


def open_context() -> "moderngl.Context":
    """Return a new current context, on a GPU where there is one."""
    # EGL needs no desktop. It may list a software device, or one that fails, before the GPU.
    devices = range(_MOST_DEVICES if sys.platform == "linux" else 0)
    choices: list[dict[str, Any]] = [{"backend": "egl", "device_index": i} for i in devices]
    reasons, on_cpu = [], []
    for choice in choices:
        try:
            context = _create(choice)
        except Exception as error:  # The loaders raise nothing more specific.
            reasons.append(str(error))
            continue
        if not is_software(context):
            return context
        on_cpu.append(choice)
        context.release()
    try:
        return _create(on_cpu[0] if on_cpu else {})
    except Exception as error:
        reasons.append(str(error))
    raise SetupError(
        f"Pictures and video need OpenGL 3.3, which could not be started ({reasons[0]}). "
        f"{_FIXES.get(sys.platform, _FIXES['linux'])} Other outputs work without it."
    )


def _create(choice: dict[str, Any]) -> "moderngl.Context":
    import moderngl

    return moderngl.create_context(require=330, standalone=True, **choice)


def is_software(context: "moderngl.Context") -> bool:
    """Return whether it draws on the CPU."""
    return any(name in context.info["GL_RENDERER"].lower() for name in _SOFTWARE)


def opengl_name() -> str:
    context = open_context()
    try:
        return f"{context.info['GL_RENDERER']}, OpenGL {context.info['GL_VERSION']}"
    finally:
        context.release()
