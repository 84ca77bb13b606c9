"""The cost of drawing a 720p frame, against the floor: one textured pass over it with read-back."""

import time
from collections.abc import Callable

import numpy as np

from mien import Actor
from mien.avatar.cast import list_cast
from mien.render import Renderer, opengl_name
from mien.render.context import open_context
from mien.render.programs import source
from mien.scene.camera import SHOTS

SIZE = (1280, 720)
FRAMES = 30
_TEXTURED = """#version 330
uniform sampler2D picture; in vec2 vUv; out vec4 colour;
void main() { colour = texture(picture, vUv); }"""


def seconds_a_frame(draw: Callable[[int], object]) -> float:
    draw(0)
    start = time.perf_counter()
    for frame in range(FRAMES):
        draw(frame)
    return (time.perf_counter() - start) / FRAMES


def floor() -> float:
    context = open_context()
    target = context.simple_framebuffer(SIZE)
    target.use()
    context.texture((1024, 1024), 4, np.random.default_rng(0).bytes(4 << 20)).use()
    corners = context.buffer(np.array([-1, -1, 3, -1, -1, 3], "f4").tobytes())
    program = context.program(source("screen.vert"), _TEXTURED)
    screen = context.vertex_array(program, [(corners, "2f", "corner")])
    seconds = seconds_a_frame(lambda _: (screen.render(), target.read()))
    context.release()
    return seconds


def main() -> None:
    least = floor()
    print(f"{opengl_name()}\nfloor: {1 / least:.0f} frames a second")
    for member in list_cast():
        take = Actor(member["name"], voice="espeak").perform("Maybe we both need a moment.")
        for shot in SHOTS:
            with Renderer(take.actor, SIZE, shot) as renderer:
                seconds = seconds_a_frame(lambda i, take=take: renderer.draw(take, i))
            print(f"{take.actor} {shot}: {1 / seconds:.1f} a second, {seconds / least:.1f} floors")


if __name__ == "__main__":
    main()
