"""What is behind the actor in each frame: the studio, a colour, a picture, a slide or nothing."""

from bisect import bisect_right
from collections.abc import Callable

import numpy as np
from PIL import Image

from mien.performance import Performance, frame_at
from mien.render.pixels import Pixels, channels, packed
from mien.scene.pictures import decode
from mien.scene.setting import STUDIO, TRANSPARENT

Size = tuple[int, int]

_SLIDE_ALIGNMENT = {"left": 1.0, "centre": 0.5, "right": 0.0}
"""A slide that is narrower than the frame moves away from the actor's side."""
_PLAIN_SHARE = 0.7
"""A picture with this much of its border in one colour is a slide or chart, not a photograph."""


class Backdrop:
    """Keeps only the picture that is showing, so memory does not grow with the slides."""

    def __init__(self, size: Size, side: str, studio: Callable[[], Pixels]) -> None:
        self._size, self._alignment, self._studio = size, _SLIDE_ALIGNMENT[side], studio
        self._showing: tuple[str | bytes, bytes | None] | None = None
        self._pixels: Pixels

    def pixels(self, background: str | bytes, slide: bytes | None) -> Pixels:
        """Return it with straight alpha. The caller must not change it."""
        if (background, slide) != self._showing:
            picture = self._background(background)
            if slide is not None:
                picture = Image.alpha_composite(picture, self._whole(decode(slide)))
            self._showing, self._pixels = (background, slide), packed(np.asarray(picture))
        return self._pixels

    def _background(self, background: str | bytes) -> Image.Image:
        if background == STUDIO:
            return Image.fromarray(channels(self._studio()))
        if isinstance(background, str):
            return Image.new("RGBA", self._size, 0 if background == TRANSPARENT else background)
        picture = decode(background)
        is_plain = _border(picture)[1] >= _PLAIN_SHARE
        fitted = self._whole(picture) if is_plain else _filling(picture, self._size)
        return Image.alpha_composite(Image.new("RGBA", self._size, "white"), fitted)

    def _whole(self, picture: Image.Image) -> Image.Image:
        """Return all of a picture, as large as fits, between bars of its border's colour."""
        width, height = self._size
        scale = min(width / picture.width, height / picture.height)
        size = (max(round(picture.width * scale), 1), max(round(picture.height * scale), 1))
        framed = Image.new("RGBA", self._size, _border(picture)[0])
        corner = (round((width - size[0]) * self._alignment), (height - size[1]) // 2)
        framed.paste(picture.resize(size, Image.Resampling.LANCZOS), corner)
        return framed


def slides_by_frame(performance: Performance) -> Callable[[int], bytes | None]:
    """Return a function that gives the picture of the slide that a frame shows, if it shows one."""
    slides, fps = performance.slides, performance.fps
    starts = [frame_at(slide.start, fps) - frame_at(performance.start, fps) for slide in slides]
    pictures = [None, *(performance.pictures.get(slide.name) for slide in slides)]
    return lambda frame: pictures[bisect_right(starts, frame)]


def _filling(picture: Image.Image, size: Size) -> Image.Image:
    """Return the middle of a picture, scaled to fill the frame."""
    scale = min(picture.width / size[0], picture.height / size[1])
    left, top = (
        max(own - side * scale, 0) / 2 for own, side in zip(picture.size, size, strict=True)
    )
    box = (left, top, picture.width - left, picture.height - top)
    return picture.resize(size, Image.Resampling.LANCZOS, box).convert("RGBA")


def _border(picture: Image.Image) -> tuple[tuple[int, ...], float]:
    """Return the commonest RGBA colour of a picture's outermost pixels, and its share of them."""
    width, height = picture.size
    boxes = [(0, y, width, y + 1) for y in (0, height - 1)]
    boxes += [(x, 0, x + 1, height) for x in (0, width - 1)]
    rim = np.concatenate(
        [np.asarray(picture.crop(b).convert("RGBA")).reshape(-1, 4) for b in boxes]
    )
    colours, counts = np.unique(packed(rim), return_counts=True)
    colour = channels(colours)[counts.argmax()].astype(int)
    # JPEG leaves a flat colour a few levels out.
    return tuple(colour.tolist()), float((np.abs(rim - colour).max(axis=1) <= 4).mean())
