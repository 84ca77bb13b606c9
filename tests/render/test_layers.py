"""The edge filter, compositing and backdrops, none of which needs OpenGL."""

import io

import numpy as np
import pytest
from PIL import Image

from mien.render.backdrop import Backdrop
from mien.render.edges import smooth_edges
from mien.render.pixels import bleed, bounds, channels, lay_over, packed

RED, BLUE, WHITE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (255,) * 4, (0,) * 4


def png(picture):
    stream = io.BytesIO()
    picture.save(stream, "PNG")
    return stream.getvalue()


def shown(background, slide=None, side="centre"):
    return channels(Backdrop((160, 90), side, None).pixels(background, slide))


def extent(mask):
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize("colour", [(0, 0, 0, 255), WHITE])
@pytest.mark.parametrize("degrees", [3, 20, 37, 65, 86, 110, 172])
def test_the_edge_filter_restores_the_coverage_of_a_slanting_edge(degrees, colour):
    def inside(samples):
        y, x = (np.mgrid[: 64 * samples, : 64 * samples] + 0.5) / samples - 32.2
        turn = np.radians(degrees)
        return (y * np.cos(turn) > x * np.sin(turn)).reshape(64, samples, 64, -1).mean(axis=(1, 3))

    hard, true = inside(1), inside(16)
    smooth = channels(smooth_edges(packed(hard[..., None] * colour)))[..., 3] / 255
    assert ((smooth - true) ** 2).sum() < 0.35 * ((hard - true) ** 2).sum()


def test_the_edge_filter_leaves_soft_and_level_edges_alone():
    y, x = np.mgrid[:40, :40]
    for alpha in (np.clip(40 * (y - 20 + x / 7), 0, 255), 255 * (y > 20), np.zeros((1, 1))):
        layer = packed(np.repeat(alpha[..., None], 4, axis=2))
        assert np.array_equal(smooth_edges(layer), layer)


def test_a_layer_goes_over_solid_and_clear_pictures():
    layer = packed([[CLEAR, (100, 50, 0, 128), RED]])
    solid, clear = packed([[BLUE] * 3]), packed([[CLEAR] * 3])
    lay_over(solid, layer)
    lay_over(clear, layer)
    assert np.array_equal(channels(solid), [[BLUE, (100, 50, 127, 255), RED]])
    assert np.array_equal(channels(clear), [[CLEAR, (199, 100, 0, 128), RED]])


def test_colour_bleeds_past_the_outline_but_alpha_does_not():
    picture = packed(np.zeros((20, 20, 4)))
    assert bounds(picture) is None
    picture[8:10, 8:10] = packed(RED)
    bleed(picture[bounds(picture)])
    assert extent(channels(picture)[..., 0] == 255) == (6, 6, 12, 12)
    assert extent(channels(picture)[..., 3]) == (8, 8, 10, 10)


@pytest.mark.parametrize(("side", "left"), [("centre", 35), ("right", 0), ("left", 70)])
def test_a_square_slide_is_whole_square_and_away_from_the_actor(side, left):
    slide = Image.new("RGBA", (900, 900), BLUE)
    slide.paste(RED, (50, 50, 850, 850))
    picture = shown("#ffffff", png(slide), side)
    assert extent(picture[..., 0] > 127) == (left + 5, 5, left + 85, 85)
    assert tuple(picture[45, left + 45]) == RED
    assert tuple(picture[0, 0]) == tuple(picture[-1, -1]) == BLUE


@pytest.mark.parametrize(("background", "behind"), [("#ffffff", WHITE), ("transparent", CLEAR)])
def test_the_background_shows_through_a_clear_slide(background, behind):
    slide = Image.new("RGBA", (90, 90))
    slide.paste(RED, (30, 30, 60, 60))
    picture = shown(background, png(slide))
    assert [tuple(picture[45, x]) for x in (0, 40, 80)] == [behind, behind, RED]


def test_a_photograph_fills_the_frame_and_a_chart_stays_whole():
    photograph = np.random.default_rng(0).integers(0, 256, (160, 160, 3), np.uint8)
    assert np.array_equal(shown(png(Image.fromarray(photograph)))[..., :3], photograph[35:125])
    chart = Image.new("RGB", (90, 90), "white")
    chart.paste("red", (2, 2, 88, 88))
    assert extent(shown(png(chart))[..., 1] == 0) == (37, 2, 123, 88)
