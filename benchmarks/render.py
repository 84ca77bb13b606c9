"""What a frame of 720p video costs, drawn, anti-aliased and encoded, in floors. The limit is 14.

    python benchmarks/render.py [--actor NAME]... [--shot NAME]... [--format mp4] [--rounds 3]

The floor is one textured pass over the picture, with read-back. Each round times it before and
after `Performance.save`. A video of one frame is timed too, and taken off as the cost of starting.
The figures are the medians of the rounds. On a busy machine, those in CPU time are the steadier.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mien import Actor, Performance
from mien.avatar.cast import list_cast
from mien.render import opengl_name
from mien.render.context import open_context
from mien.render.programs import source

SIZE = (1280, 720)
LINE = "Maybe we both need a moment, before we say any more."
FLOOR_FRAMES = 100
_TEXTURED = """#version 330
uniform sampler2D picture; in vec2 vUv; out vec4 colour;
void main() { colour = texture(picture, vUv); }"""

Times = NDArray[np.float64]
"""Seconds on the clock, and seconds of CPU on all threads."""


def timed(work: Callable[[], object]) -> Times:
    start = np.array([time.perf_counter(), time.process_time()])
    work()
    return np.array([time.perf_counter(), time.process_time()]) - start


def floor() -> Times:
    context = open_context()
    target = context.simple_framebuffer(SIZE)
    target.use()
    context.texture((1024, 1024), 4, np.random.default_rng(0).bytes(4 << 20)).use()
    corners = context.buffer(np.array([-1, -1, 3, -1, -1, 3], "f4").tobytes())
    program = context.program(source("screen.vert"), _TEXTURED)
    screen = context.vertex_array(program, [(corners, "2f", "corner")])

    def draw(frames: int) -> None:
        for _ in range(frames):
            screen.render()
            target.read()

    draw(1)
    times = timed(lambda: draw(FLOOR_FRAMES)) / FLOOR_FRAMES
    context.release()
    return times


def measure(take: Performance, video: Path, rounds: int) -> str:
    first = take.cut(0, 1 / take.fps)
    first.save(video)
    rows = []
    for _ in range(rounds):
        before = floor()
        whole = timed(lambda: take.save(video))
        least = (before + floor()) / 2
        start = timed(lambda: first.save(video))
        frame = (whole - start) / (take.frames - 1)
        rows.append([*(frame / least), 1 / frame[0], 1000 * frame[1], 1 / least[0], start[0]])
    return "| {:.1f} | {:.1f} | {:.1f} | {:.0f} | {:.0f} | {:.1f} |".format(
        *np.median(rows, axis=0)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--actor", action="append", help="default: the whole cast")
    parser.add_argument("--shot", action="append", help="default: bust")
    parser.add_argument("--skin", action="append", default=[], help="an effect, at full strength")
    parser.add_argument("--format", default="mp4", choices=("mp4", "mov", "webm"))
    parser.add_argument("--transparent", action="store_true")
    parser.add_argument("--scene", help="default: the studio")
    parser.add_argument("--walk", metavar="SITE", help="walk there, so that the camera moves")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    background = "transparent" if options.transparent else ""
    print(f"{opengl_name()}\n")
    print("| Take | Floors | Floors, CPU | Frames/s | CPU ms | Floor, frames/s | Start, s |")
    print("|---" * 7 + "|")
    for name in options.actor or [member["name"] for member in list_cast()]:
        skin = dict.fromkeys(options.skin, 1.0)
        actor = Actor(name, voice="espeak", skin=skin, scene=options.scene)
        take = actor.perform(f"[walk {options.walk}] {LINE}" if options.walk else LINE)
        for shot in options.shot or ["bust"]:
            with tempfile.TemporaryDirectory() as folder:
                video = Path(folder, f"take.{options.format}")
                framed = replace(take, shot=shot, size=SIZE, background=background)
                print(f"| {name}, {shot} {measure(framed, video, options.rounds)}", flush=True)


if __name__ == "__main__":
    main()
