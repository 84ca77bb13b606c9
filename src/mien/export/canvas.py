"""Smooth lines and text for the contact sheet, in the font that ships beside this module.

The font holds Latin, IPA, Greek and Cyrillic, so a sheet is the same on every system. Letters of
other scripts are drawn as dots.
"""

import io
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

PAPER = "#fbfaf7"
INK = "#22262e"
FAINT = "#737a86"
RULE = "#e2e0da"

_SCALE = 2
"""Everything is drawn this much larger and then reduced, which smooths its edges."""

Points = Iterable[tuple[float, float]]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    data = (files("mien.export") / "font" / "sheet.ttf").read_bytes()
    return ImageFont.truetype(io.BytesIO(data), size * _SCALE, layout_engine=ImageFont.Layout.BASIC)


@cache
def has_glyph(letter: str) -> bool:
    def ink(text: str) -> bytes:
        patch = Image.new("L", (64, 64))
        ImageDraw.Draw(patch).text((20, 10), text, 255, _font(12))
        return patch.tobytes()

    return ink(letter) != ink("\U0010ffff")


def _drawable(text: str) -> str:
    return "".join(letter if has_glyph(letter) else "·" for letter in text.replace("\n", " "))


class Canvas:
    """Measures are pixels of the finished picture, from its top left corner."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * _SCALE, height * _SCALE), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def image(self) -> Image.Image:
        return self._image.reduce(_SCALE)

    def width_of(self, text: str, size: int) -> float:
        return _font(size).getlength(_drawable(text)) / _SCALE

    def shortened(self, text: str, size: int, room: float) -> str:
        """Return as many of the text's first words as fit, with "…" if some do not."""
        if self.width_of(text, size) <= room:
            return text
        kept = ""
        for word in text.split():
            if self.width_of(f"{kept}{word}…", size) > room:
                break
            kept += f"{word} "
        return f"{kept.rstrip(' ,.;:')}…" if kept else ""

    def text(self, x: float, y: float, text: str, size: int, colour: str, anchor: str) -> None:
        place = (x * _SCALE, y * _SCALE)
        self._draw.text(place, _drawable(text), colour, _font(size), anchor)

    def line(self, points: Points, colour: str, width: float = 1.0) -> None:
        self._draw.line(_scaled(points), colour, round(width * _SCALE), joint="curve")

    def polygon(self, points: Points, colour: str) -> None:
        self._draw.polygon(_scaled(points), colour)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        right = max(right, left + 1)
        corners = [round(value * _SCALE) for value in (left, top, right, bottom)]
        self._draw.rounded_rectangle(corners, 3 * _SCALE if right - left > 8 else 0, colour)


def _scaled(points: Points) -> list[tuple[float, float]]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]
