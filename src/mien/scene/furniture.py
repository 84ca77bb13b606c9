"""The models that objects are drawn as.

Each is built at a usual size, standing on the origin with its front to +Z, and is then stretched
to fill its object's box exactly, so that what is seen is what the actor keeps clear of.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise, product

import numpy as np

from mien.scene.shapes import (
    Colour,
    Shape,
    block,
    disc,
    drum,
    joined,
    lathe,
    leaf,
    mixed,
    rod,
    sheet,
)
from mien.scene.things import Thing, turned

Parts = Iterator[Shape]

_OAK, _WALNUT, _BRASS, _STEEL = "#b98d5f", "#6b4a34", "#c9a55c", "#3b3f45"
_WHITE, _PAPER = "#ece8df", "#f1ead9"
_BOOKS = ("#9c4a3c", "#35566b", "#d9b65f", "#e3dccb", "#4f6f5a", "#2f3640", "#c47d4e")
_BOXES = ("#b9a58a", "#7f9aa6", "#b5806b", "#8fa382", "#c9b172", "#93879f")
_THINNEST = 0.004
_SIDES = (-1, 1)


def shape_of(thing: Thing) -> Shape:
    """Return an object's triangles, in the world."""
    size = np.maximum(thing.size, _THINNEST)
    if thing.model == "box":
        colour = thing.colour or _BOXES[sum(map(ord, thing.name)) % len(_BOXES)]
        shape = block(size, (0, 0, 0), colour, min(0.016, size.min() / 6))
    else:
        build, usual = _BUILT[thing.model]
        shape = joined(build(thing.colour or usual))
        low, high = shape.points.min(axis=0), shape.points.max(axis=0)
        shape = shape.moved(*-(low + (high - low) * (0.5, 0, 0.5)))
        shape = shape.mapped(np.diag(size / (high - low)))
    return shape.mapped(turned(thing.turn)).moved(*thing.position)


def _table(colour: Colour) -> Parts:
    yield block((1.3, 0.04, 0.75), (0, 0.71, 0), colour, 0.014)
    yield block((1.1, 0.07, 0.57), (0, 0.64, 0), mixed(colour, "#000000", 0.15))
    for x, z in product(_SIDES, _SIDES):
        yield rod((0.58 * x, 0, 0.31 * z), (0.52 * x, 0.7, 0.26 * z), (0.017, 0.03), colour)


def _chair(colour: Colour) -> Parts:
    yield block((0.48, 0.08, 0.46), (0, 0.4, 0.02), colour, 0.035)
    yield block((0.42, 0.035, 0.4), (0, 0.375, 0.02), _OAK)
    yield block((0.46, 0.3, 0.06), (0, 0, 0), colour, 0.028).spun("x", -9).moved(0, 0.56, -0.19)
    for x in _SIDES:
        yield rod((0.21 * x, 0, 0.23), (0.18 * x, 0.39, 0.18), (0.013, 0.021), _OAK)
        yield rod((0.2 * x, 0, -0.26), (0.17 * x, 0.41, -0.19), (0.013, 0.021), _OAK)
        yield rod((0.17 * x, 0.39, -0.19), (0.17 * x, 0.78, -0.262), (0.02, 0.014), _OAK)


def _chairs(colour: Colour) -> Parts:
    for number in range(4):
        yield joined(_chair(colour)).moved(x=0.56 * number)


def _door(colour: Colour) -> Parts:
    yield block((0.86, 2.03, 0.04), (0, 0.005, 0.02), colour)
    yield block((1.02, 0.08, 0.06), (0, 2.04, 0.03), _WHITE)
    for x in _SIDES:
        yield block((0.08, 2.04, 0.06), (0.47 * x, 0, 0.03), _WHITE)
        for bottom, height in ((0.2, 0.62), (1.02, 0.86)):
            groove = mixed(colour, "#000000", 0.22)
            yield block((0.27, height, 0.006), (0.185 * x, bottom, 0.04), groove)
            yield block(
                (0.23, height - 0.04, 0.024), (0.185 * x, bottom + 0.02, 0.04), colour, 0.012
            )
    yield disc(0.028, 0.012, _BRASS).moved(-0.365, 0.96, 0.04)
    yield rod((-0.365, 0.96, 0.04), (-0.365, 0.96, 0.09), (0.009, 0.009), _BRASS)
    yield rod((-0.375, 0.96, 0.09), (-0.25, 0.96, 0.09), (0.01, 0.008), _BRASS)


def _stand(colour: Colour) -> Parts:
    foot = [(0, 0), (0.17, 0), (0.17, 0), (0.17, 0.02), (0.15, 0.035), (0.06, 0.06), (0.035, 0.12)]
    stem = [(0.026, 0.3), (0.04, 0.5), (0.026, 0.7), (0.03, 0.9), (0.07, 0.97)]
    yield lathe(foot + stem, colour)
    yield block((0.4, 0.035, 0.36), (0, 0.965, 0), colour, 0.012)


def _desk(colour: Colour) -> Parts:
    yield block((1.62, 0.09, 0.52), (0, 0, 0), _STEEL)
    yield block((1.7, 0.93, 0.58), (0, 0.08, 0), mixed(colour, "#000000", 0.45))
    for x in np.linspace(-0.815, 0.815, 21):
        yield block((0.062, 0.92, 0.025), (x, 0.085, 0.295), colour)
    for x in _SIDES:
        yield block((0.025, 0.93, 0.6), (0.855 * x, 0.08, 0), colour)
    yield block((1.8, 0.045, 0.7), (0, 1.005, 0.01), _WHITE, 0.014)


def _shelves(colour: Colour) -> Parts:
    random = np.random.default_rng(3)
    yield block((0.86, 1.5, 0.012), (0, 0.08, -0.145), mixed(colour, "#000000", 0.2))
    for x in _SIDES:
        yield block((0.028, 1.6, 0.3), (0.436 * x, 0, 0), colour)
    for level, y in enumerate(np.linspace(0.07, 1.572, 5)):
        yield block((0.85, 0.028, 0.3), (0, y, 0), colour)
        side, used = _SIDES[level % 2], 0.0
        while level < 4 and used < (0.7, 0.5, 0.62, 0.42)[level]:
            width, height = random.uniform(0.028, 0.055), random.uniform(0.2, 0.29)
            base = (side * (0.415 - used - width / 2), y + 0.028, 0.02)
            yield block((width, height, 0.2), base, _BOOKS[random.integers(len(_BOOKS))], 0.003)
            used += width + 0.002


def _lamp(colour: Colour) -> Parts:
    yield lathe([(0, 0), (0.15, 0), (0.15, 0), (0.145, 0.02), (0.02, 0.035), (0, 0.035)], _STEEL)
    yield rod((0, 0.03, 0), (0, 1.42, 0), (0.011, 0.011), _BRASS)
    yield drum(0.21, 0.14, 0.3, colour, 28).glowing(0.8).moved(y=1.38)


def _plant(colour: Colour) -> Parts:
    random = np.random.default_rng(5)
    pot = [(0, 0), (0.12, 0), (0.12, 0), (0.165, 0.14), (0.175, 0.32), (0.175, 0.32), (0.155, 0.32)]
    yield lathe(pot, colour)
    yield drum(0.156, 0.156, 0.01, "#33261d").moved(y=0.305)
    for number in range(34):
        rise, bearing = number / 33, number * 137.5
        top = turned(bearing) @ (0, 0.55 + 0.62 * rise, 0.12 - 0.08 * rise)
        green = mixed("#2c5a35", "#6a9a4c", 0.5 * rise + random.uniform(0, 0.5))
        blade = leaf(random.uniform(0.24, 0.32), 0.15, green).spun("z", random.uniform(-35, 35))
        yield blade.spun("x", -15 - 50 * rise).spun("y", bearing).moved(*top)
        yield rod(top * (0.2, 0, 0.2) + (0, 0.31, 0), top, (0.005, 0.003), "#4a6b38")


def _vase(colour: Colour) -> Parts:
    belly = [(0.05, 0), (0.08, 0.05), (0.09, 0.11), (0.07, 0.18), (0.035, 0.23), (0.03, 0.27)]
    yield lathe([(0, 0), (0.05, 0), *belly, (0.042, 0.3), (0.042, 0.3), (0, 0.29)], colour)


def _books(colour: Colour) -> Parts:
    for level, cover in enumerate((colour, _BOOKS[2], _BOOKS[0])):
        width = 0.28 - 0.025 * level
        book = [block((width - 0.01, 0.026, 0.19), (0, 0.005, 0), _PAPER, 0.002)]
        book += [block((width, 0.005, 0.2), (0, y, 0), cover, 0.002) for y in (0, 0.031)]
        book += [block((width, 0.036, 0.008), (0, 0, 0.098), cover, 0.003)]
        yield joined(book).spun("y", (0, 14, -8)[level]).moved(y=0.036 * level)


def _frame(width: float, height: float, bar: float, depth: float, colour: Colour) -> Parts:
    for side in _SIDES:
        yield block((bar, height, depth), (side * (width - bar) / 2, 0, depth / 2), colour)
        y = (height - bar) * (side + 1) / 2
        yield block((width - bar, bar, depth - 0.002), (0, y, depth / 2), colour)


def _picture(colour: Colour) -> Parts:
    yield from _frame(0.9, 0.66, 0.028, 0.035, _WALNUT)
    yield block((0.86, 0.62, 0.01), (0, 0.02, 0.005), _PAPER)
    yield block((0.7, 0.46, 0.002), (0, 0.1, 0.011), mixed("#ecd3ac", colour, 0.12))
    yield disc(0.065, 0.002, "#d9773f").moved(0.15, 0.43, 0.012)
    across = np.linspace(-0.35, 0.35, 29)
    for layer in range(3):
        ridge = 0.34 - 0.075 * layer + 0.04 * np.sin(across * (9 - 2 * layer) + 3.6 + 2.1 * layer)
        depth = np.full_like(across, 0.015 + 0.002 * layer)
        rows = np.array([(across, 0 * across + 0.1, depth), (across, ridge, depth)])
        yield sheet(rows.swapaxes(1, 2), (0, 0, 1), mixed("#d8cdb4", colour, 0.4 + 0.3 * layer))


def _window(colour: Colour) -> Parts:
    yield from _frame(1.1, 1.25, 0.07, 0.05, colour)
    yield block((1.2, 0.035, 0.1), (0, -0.02, 0.05), colour)
    yield block((0.035, 1.15, 0.03), (0, 0.05, 0.02), colour)
    yield block((1.0, 0.03, 0.028), (0, 0.8, 0.02), colour)
    heights = np.linspace(0.05, 1.2, 17)
    for low, high in pairwise(heights):
        pane = np.array([[(x, y, 0.006) for x in (-0.5, 0.5)] for y in (low, high)])
        yield sheet(pane, (0, 0, 1), mixed("#f3f1e4", "#a9cdee", low / 1.2)).glowing(1)


def _clock(colour: Colour) -> Parts:
    rim = [(0.17, 0), (0.17, 0.035), (0.162, 0.045), (0.152, 0.035), (0.15, 0.02)]
    yield lathe(rim, colour, 36).spun("x", 90)
    yield disc(0.152, 0.022, _PAPER)
    for hour in range(12):
        yield block((0.008, 0.024, 0.003), (0, 0.112, 0.023), _STEEL).spun("z", 30 * hour)
    for length, degrees in ((0.095, 55), (0.135, -60)):
        yield block((0.011, length, 0.004), (0, -0.015, 0.028), _STEEL).spun("z", degrees)


def _rug(colour: Colour) -> Parts:
    pale = mixed(colour, _PAPER, 0.7)
    yield block((2.8, 0.004, 2.0), (0, 0, 0), colour)
    bands = ((0.1, pale), (0.14, colour), (0.3, mixed(colour, _PAPER, 0.22)))
    for level, (inset, shade) in enumerate(bands, 5):
        x, z = 1.4 - inset, 1.0 - inset
        corners = [[(x * a, level / 1000, z * b) for a in _SIDES] for b in _SIDES]
        yield sheet(np.array(corners), (0, 1, 0), shade)


_BUILT: dict[str, tuple[Callable[[Colour], Parts], str]] = {
    "table": (_table, _OAK),
    "chair": (_chair, "#4f7a86"),
    "chairs": (_chairs, "#2f6f7e"),
    "door": (_door, "#4d6b78"),
    "stand": (_stand, _WALNUT),
    "desk": (_desk, _OAK),
    "shelves": (_shelves, _WALNUT),
    "lamp": (_lamp, "#ffe3b3"),
    "plant": (_plant, "#b9704f"),
    "vase": (_vase, "#35566b"),
    "books": (_books, "#35566b"),
    "picture": (_picture, "#35566b"),
    "window": (_window, _WHITE),
    "clock": (_clock, _STEEL),
    "rug": (_rug, "#52677a"),
}
MODELS = ("box", *_BUILT)
