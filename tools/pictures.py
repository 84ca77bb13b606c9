"""python -m tools.pictures: draws the pictures in docs/pictures again."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mien import Actor, Performance
from mien.render import Renderer

_FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
_LINE = "Maybe we both need a moment."

Picture = NDArray[np.uint8]


def _frames(
    take: Performance, shot: str, size: tuple[int, int], times: list[float]
) -> list[Picture]:
    with Renderer(take.actor, size, shot) as renderer:
        return [renderer.draw(take, round(time * take.fps)) for time in times]


def _middle(take: Performance, phone: str) -> float:
    found = next(p for p in take.phones if p.phone.startswith(tuple(phone.split())))
    return (found.start + found.end) / 2


def _save(name: str, picture: Picture) -> None:
    Image.fromarray(picture).save(_FOLDER / name, quality=88, subsampling=0)


def cast() -> None:
    maya, theo = (Actor(name).perform(_LINE) for name in ("maya", "theo"))
    panels = [
        *_frames(maya, "face", (470, 600), [_middle(maya, "e")]),
        *_frames(maya, "full", (300, 600), [0]),
        *_frames(theo, "full", (300, 600), [0]),
        *_frames(theo, "face", (470, 600), [_middle(theo, "i")]),
    ]
    _save("cast.jpg", np.hstack(panels))


def lips() -> None:
    take = Actor().perform("Me, father, who? Both.")
    times = [_middle(take, phone) for phone in ("m", "i", "f", "ɑ", "u", "θ")]
    faces = _frames(take, "face", (700, 900), times)
    _save("lips.jpg", np.hstack([face[450:690, 230:470] for face in faces]))


if __name__ == "__main__":
    cast()
    lips()
