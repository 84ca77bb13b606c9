"""python -m tools.presenter_picture: draws docs/pictures/presenter.jpg again."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mien.actor import portrait
from mien.render import Renderer

_ROOT = Path(__file__).resolve().parents[1]
_FONT = _ROOT / "src" / "mien" / "export" / "font" / "sheet.ttf"
_SIZE = (480, 270)
_POINTS = ("Keep your distance", "Listen first", "Name the feeling", "Offer a choice")


def _slide() -> bytes:
    slide = Image.new("RGB", (1280, 720), "#f7f4ec")
    pen = ImageDraw.Draw(slide)
    pen.text((80, 70), "Calming a conflict", "#1d3557", ImageFont.truetype(_FONT, 80))
    pen.rectangle((84, 185, 300, 195), "#e07a5f")
    for row, point in enumerate(_POINTS):
        pen.text((80, 260 + 95 * row), f"{row + 1}  {point}", "#333", ImageFont.truetype(_FONT, 54))
    stream = io.BytesIO()
    slide.save(stream, "PNG")
    return stream.getvalue()


def _still(actor: str, shot: str, place: tuple[str, float], background: str | bytes) -> Image.Image:
    take = replace(portrait(actor, {6: 0.2, 12: 0.35}), background=background)
    with Renderer(actor, (2 * _SIZE[0], 2 * _SIZE[1]), shot, place) as renderer:
        return Image.fromarray(renderer.draw(take, 0)).convert("RGBA").reduce(2)


def presenter() -> None:
    rows, columns = np.indices(_SIZE[::-1]) // 15
    checks = Image.fromarray((255 - (rows + columns) % 2 * 40).astype(np.uint8)).convert("RGBA")
    panels = (
        _still("maya", "bust", ("right", 0.75), _slide()),
        Image.alpha_composite(checks, _still("nia", "bust", ("centre", 1), "transparent")),
        _still("theo", "full", ("left", 1), ""),
    )
    picture = Image.fromarray(np.hstack(panels)[..., :3])
    picture.save(_ROOT / "docs" / "pictures" / "presenter.jpg", quality=88, subsampling=0)


if __name__ == "__main__":
    presenter()
