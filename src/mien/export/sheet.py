"""A contact sheet: frames of the take above its timeline, in rows like the systems of a score.

A long take gets more rows, and then more seconds to a row, so the picture never grows past a page.
"""

import math
from pathlib import Path

from PIL import Image

from mien.export.canvas import FAINT, INK, PAPER, Canvas
from mien.export.timeline import Span, Timeline, clock
from mien.performance import Performance
from mien.progress import progress
from mien.scene.setting import CENTRE

WIDTH = 1600
ROW_SECONDS = 5.0
"""Up to this many seconds in a row, a phone has room for its name."""
MOST_ROWS = 6

_LEFT, _RIGHT = 124, WIDTH - 30
_TILES = 6
_GAP = 6
_TILE = (_RIGHT - _LEFT + _GAP) // _TILES - _GAP


def write_sheet(take: Performance, path: Path) -> None:
    from mien.render import Renderer

    count = min(max(math.ceil(take.duration / ROW_SECONDS), 1), MOST_ROWS)
    seconds = max(take.duration, 0.01) / count
    timeline = Timeline(take, seconds / (_RIGHT - _LEFT))
    parts = [_heading(take)]
    with (
        Renderer(take.actor, _tile_size(take), take.shot, take.place) as renderer,
        progress("Contact sheet", count) as done,
    ):
        for row in range(count):
            span = Span(row * seconds, (row + 1) * seconds, _LEFT, _RIGHT)
            frames = _frames_shown(take, span)
            tiles = [Image.fromarray(renderer.draw(take, frame)) for frame in frames]
            if tiles:
                parts.append(_strip(tiles, [frame / take.fps for frame in frames], span))
            parts.append(timeline.draw(span, WIDTH))
            done(1)
    sheet = Image.new("RGB", (WIDTH, sum(part.height for part in parts)), PAPER)
    top = 0
    for part in parts:
        sheet.paste(part, (0, top))
        top += part.height
    sheet.save(path, "PNG")


def _tile_size(take: Performance) -> tuple[int, int]:
    """A square shows the actor largest, but only the video's shape shows what they cover."""
    width, height = take.size
    is_laid_out = take.slides or take.place != CENTRE or isinstance(take.background, bytes)
    return _TILE, min(max(round(_TILE * height / width), 1), _TILE) if is_laid_out else _TILE


def _frames_shown(take: Performance, span: Span) -> list[int]:
    """Return the frame under the middle of each tile."""
    times = (span.start + span.seconds * (tile + 0.5) / _TILES for tile in range(_TILES))
    return [min(round(time * take.fps), take.frames - 1) for time in times if take.frames]


def _heading(take: Performance) -> Image.Image:
    canvas = Canvas(WIDTH, 64)
    words = f"{len(take.words):,} word{'' if len(take.words) == 1 else 's'}"
    facts = f"{take.actor}  ·  {clock(take.duration, 2)}  ·  {take.fps:.5g} fps  ·  {words}"
    canvas.text(_RIGHT, 34, facts, 14, FAINT, "rm")
    opening = " ".join(word.caption or word.text for word in take.words[:60])
    room = _RIGHT - _LEFT - canvas.width_of(facts, 14) - 40
    canvas.text(_LEFT, 34, canvas.shortened(opening, 22, room), 22, INK, "lm")
    return canvas.image()


def _strip(tiles: list[Image.Image], times: list[float], span: Span) -> Image.Image:
    """Return the tiles in a line, each with a pointer to its moment on the timeline below."""
    bottom = tiles[0].height
    canvas = Canvas(WIDTH, bottom + 14)
    lefts = [_LEFT + index * (_TILE + _GAP) for index in range(len(tiles))]
    for left, time in zip(lefts, times, strict=True):
        middle = left + _TILE / 2
        corners = [(middle - 7, bottom), (middle + 7, bottom), (span.x(time), bottom + 13)]
        canvas.polygon(corners, FAINT)
    strip = canvas.image()
    for left, tile in zip(lefts, tiles, strict=True):
        strip.paste(tile, (left, 0), tile if tile.mode == "RGBA" else None)
    return strip
