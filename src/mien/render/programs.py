"""Compiles the GLSL ES 3.00 sources in `shaders/` for desktop OpenGL, and sets their uniforms."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    import moderngl

_FOLDER = Path(__file__).with_name("shaders")

_SAMPLERS = ("albedoMap", "normalMap", "roughnessMap", "shadowMap", "source", "contactMap")
_SKIN_SAMPLERS = ("reliefSheet", "waterSheet", "decal", "secondDecal")
UNITS = {name: unit for unit, name in enumerate((*_SAMPLERS, *_SKIN_SAMPLERS, "daylight"))}
"""The texture unit that each sampler reads."""


def source(name: str, defines: Iterable[str] = (), version: str = "330") -> str:
    """Return a shader with its includes in place. macOS takes no ES version line."""
    text = (_FOLDER / name).read_text(encoding="utf-8")
    text = re.sub(r'#include "(.+)"', lambda found: source(found[1]), text)
    head = "\n".join([f"#version {version}", *(f"#define {define}" for define in defines)])
    return text.replace("#version 300 es", head)


class Programs:
    """The programs of one context. A uniform is set by name in all that have it."""

    def __init__(self, context: "moderngl.Context") -> None:
        self._context = context
        self._compiled: dict[tuple[str, ...], moderngl.Program] = {}

    def get(self, vertex: str, fragment: str, *defines: str) -> "moderngl.Program":
        key = (vertex, fragment, *defines)
        if key not in self._compiled:
            program = self._context.program(source(vertex, defines), source(fragment, defines))
            for name in set(program) & set(UNITS):
                program[name] = UNITS[name]
            self._compiled[key] = program
        return self._compiled[key]

    def set(self, **uniforms: ArrayLike) -> None:
        """Set float uniforms. Matrices act on column vectors."""
        for name, value in uniforms.items():
            array = np.asarray(value, np.float32)
            data = (array.swapaxes(-1, -2) if array.shape[-2:] == (4, 4) else array).tobytes()
            for program in self._compiled.values():
                if uniform := program.get(name, None):
                    cast("moderngl.Uniform", uniform).write(data)
