"""After a deliberate change of look, run these with MIEN_NEW_REFERENCES=1 and look at the files."""

import io
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mien import InputError
from mien.actor import portrait
from mien.avatar.cast import list_cast
from mien.render import Renderer
from mien.render.relief import check_pattern

EFFECTS = ("wrinkles", "veins", "blush", "pallor", "sweat", "tears")
REFERENCES = Path(__file__).with_name("references")


@pytest.fixture(scope="module", params=[member["name"] for member in list_cast()])
def stills(request):
    name = request.param
    with Renderer(name, (512, 512), "portrait") as renderer:

        def still(**skin):
            return renderer.draw(portrait(name, {}, skin=skin), 0)[..., :3].astype(int)

        return name, still(), {e: [still(**{e: n}) for n in (0.3, 0.6, 1)] for e in EFFECTS}


@pytest.fixture(scope="module")
def change():
    """Returns what curves, or parts of a take, change in a picture of a face at rest."""
    rest = portrait("theo", {})
    with Renderer("theo", (300, 300), "portrait") as renderer:

        def draw(curves, **parts):
            curves = {**rest.curves, **{k: np.float32([v]) for k, v in curves.items()}}
            return renderer.draw(replace(rest, curves=curves, **parts), 0)[..., :3].astype(int)

        plain = draw({})
        yield lambda curves, **parts: draw(curves, **parts) - plain


def where(difference, least=8):
    return np.nonzero(np.abs(difference).max(axis=2) > least)


@pytest.mark.parametrize("effect", EFFECTS)
def test_an_effect_is_obvious_and_grows_with_its_amount(stills, effect):
    _, plain, shown = stills
    sizes = [np.abs(picture - plain).sum() for picture in shown[effect]]
    assert 0 < sizes[0] * 1.15 < sizes[1] < sizes[2] / 1.15
    assert len(where(shown[effect][2] - plain, 12)[0]) > 1000


def test_each_effect_matches_its_reference(stills):
    name, plain, shown = stills
    strip = np.hstack([p[48:, 96:416] for p in (plain, *(shown[e][2] for e in EFFECTS))])
    now, file = Image.fromarray(strip.astype(np.uint8)).reduce(2), REFERENCES / f"{name}.webp"
    if os.environ.get("MIEN_NEW_REFERENCES"):
        now.save(file, quality=97)
    with Image.open(file) as kept:
        new, old = (np.split(np.asarray(p.reduce(2), float), 7, axis=1) for p in (now, kept))
    assert np.abs(new[0] - old[0]).mean() < 3
    for effect, drawn, wanted in zip(EFFECTS, new[1:], old[1:], strict=True):
        drawn, wanted = drawn - new[0], wanted - old[0]
        assert np.linalg.norm(drawn - wanted) < 0.45 * np.linalg.norm(wanted), effect


def test_a_blush_is_redder_and_pallor_greyer_on_every_skin(stills):
    _, plain, shown = stills

    def redness(picture):
        red, green, _ = picture[250:330, 170:340].mean(axis=(0, 1))
        return red / green

    assert redness(shown["blush"][2]) > redness(plain) * 1.07
    assert redness(shown["pallor"][2]) < redness(plain) * 0.95


def test_each_pattern_lies_on_its_own_part_of_the_face(change):
    order = ("surprise", "anger", "crows_feet_left", "fold_left", "chin")
    rows = [where(change({f"wrinkle.{name}": 1}))[0].mean() for name in order]
    assert rows == sorted(rows)
    assert where(change({"wrinkle.fold_left": 1}))[1].min() > 150
    assert where(change({"wrinkle.fold_right": 1}))[1].max() < 150


def test_patterns_compose_and_creases_are_dark(change):
    one, other = change({"wrinkle.surprise": 1}), change({"wrinkle.nose": 1})
    both = change({"wrinkle.surprise": 1, "wrinkle.nose": 1})
    assert np.abs(both - one - other).sum() < 0.1 * np.abs(both).sum()
    assert both.sum() < 0


def test_tears_run_down_and_dry(change):
    def run(progress, wet=1):
        return change({"tears.progress": progress, "tears.wet": wet})

    lowest = [where(run(progress))[0].max() for progress in (0.15, 0.4, 0.65, 0.9)]
    assert np.diff(lowest).min() > 8
    assert np.abs(run(1, 0.3)).sum() < 0.6 * np.abs(run(1)).sum()
    assert not run(1, 0).any()
    assert len(where(change({"tears.progress": 1, "tears.wet": 1, "tears.drop": 0.5}) - run(1))[0])


def test_sweat_passes_smoothly_through_its_keyframes(change):
    frames = [change({"sweat.progress": p, "sweat.wet": 1}) for p in np.arange(0.05, 1.01, 0.05)]
    assert np.abs(np.diff(frames, axis=0)).sum(axis=(1, 2, 3)).max() < np.abs(frames[-1]).sum() / 3


def test_a_wide_pupil_darkens_the_eye_and_nothing_else(change):
    wider = change({"pupil": 0.95}) - change({"pupil": 0.1})
    assert wider.sum() < -1500
    assert np.ptp(where(wider)[0]) < 14


def test_a_users_mask_replaces_those_that_ship(change):
    green = """<masks><mask curve="blush.cheeks" colour="#80ff80" fadeoff="5">
        <spot x="-45" y="-35" width="20" height="20"/></mask></masks>"""
    tint = change({"blush.cheeks": 1}, masks=green)
    assert where(tint)[1].max() < 150
    assert tint[..., 1].sum() > 0 > tint[..., 0].sum()


def test_a_users_map_replaces_its_pattern(change):
    def png(green):
        file = io.BytesIO()
        Image.new("RGB", (9, 5), (128, green, 240)).save(file, "PNG")
        return {"surprise": file.getvalue()}

    assert not len(where(change({"wrinkle.surprise": 1}, wrinkle_maps=png(128)), 2)[0])
    assert change({"wrinkle.surprise": 1}, wrinkle_maps=png(70)).sum() < -10_000


def test_a_pattern_is_named_loosely_or_refused_with_the_nearest():
    assert check_pattern(" Crow's-Feet") == "crows_feet"
    with pytest.raises(InputError, match="Did you mean 'surprise'"):
        check_pattern("suprise")
