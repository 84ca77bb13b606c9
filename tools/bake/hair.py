"""Hair: a ribbon along each lock of the haircut, painted with single strands."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import ndimage

from mien.avatar.rotation import unit
from tools.bake.groom import gather, grow
from tools.bake.paint import colour, noise, srgb
from tools.bake.part import Part
from tools.bake.scalp import Scalp
from tools.bake.surface import Array, Indices, Surface, joined, sheet, smoothstep

_KINDS = 8
"""The picture holds this many ribbons side by side, from the fullest to the wispiest."""
_WIDTH, _LENGTH = 96, 768


@dataclass(frozen=True)
class _Locks:
    paths: Array
    """(lock, point, 3), in the scalp's frame."""
    out: Array
    """The way that each point of a lock faces."""
    width: Array
    kind: Indices
    layer: Array


def hair_part(scalp: Scalp, look: dict[str, Any]) -> Part:
    random = np.random.default_rng(0)
    ribbons, normals, light = _ribbons(_locks(scalp, look, random), random)
    return Part(
        "Hair",
        ribbons.moved(scalp.centre),
        "hair",
        look["roughness"],
        _strands(look, random),
        normals=normals,
        occlusion=light,
    )


def _locks(scalp: Scalp, look: dict[str, Any], random: np.random.Generator) -> _Locks:
    count = look["locks"]
    # Full locks cover the head, finer ones soften the hairline, and a few stray from the rest.
    groups = [
        (scalp.scatter(count, random), 1.0, (0, 5), 0.0),
        (scalp.scatter(count // 4, random, band=0.008), 0.6, (4, 7), 0.0),
        (scalp.scatter(count // 10, random), 0.8, (6, 8), 0.3),
    ]
    if "hem" in look:
        groups = [(p[(p[:, 1] > 0.03) | (p[:, 2] < -0.035)], *rest) for p, *rest in groups]
    if look["points"] > 5:
        # Long hair is seen mostly from its parting, which these locks fill.
        crown = scalp.scatter(count * 3, random)
        crown = crown[(np.abs(crown[:, 0] - look["parting"]) < 0.011) & (crown[:, 1] > 0.06)]
        crown[:, 0] += 0.95 * (look["parting"] - crown[:, 0])
        groups.append((unit(crown) * scalp.radius(crown)[:, None], 0.9, (1, 5), 0.1))
    roots = np.concatenate([points for points, *_ in groups])
    width = np.concatenate([np.full(len(g[0]), g[1] * look["width"]) for g in groups])
    kind = np.concatenate([random.integers(*g[2], len(g[0])) for g in groups])
    kind = np.maximum(kind, 4 * (scalp.inside(roots) < 0.004))
    layer = 0.55 * smoothstep(-0.03, 0.1, roots[:, 1]) + 0.45 * random.random(len(roots))
    layer += np.concatenate([np.full(len(g[0]), g[3]) for g in groups])

    paths = (gather if "tie" in look else grow)(scalp, roots, layer, look, look["points"])
    out = unit(paths * np.where(paths < 0, (1, 0.25, 1), 1))
    return _Locks(paths, out, width, kind, layer)


def _ribbons(locks: _Locks, random: np.random.Generator) -> tuple[Surface, Array, Array]:
    """Return the ribbons, innermost first, and the normal and the light at each vertex."""
    paths, layer = locks.paths, locks.layer
    along = unit(np.gradient(paths, axis=1))
    across = unit(np.cross(locks.out, along))
    out = np.cross(along, across)
    run = np.linspace(0, 1, paths.shape[1])
    grown = np.linalg.norm(np.diff(paths, axis=1, prepend=paths[:, :1]), axis=-1).cumsum(axis=1)
    # Stray locks stand on edge, so that they show at the outline and soften it.
    lean = np.where((locks.kind >= 6) & (layer > 0.85), 0.8, 0.35)[:, None, None]
    twist = lean * random.normal(size=lean.shape) * smoothstep(0, 0.35, run)[:, None]
    half = (across + out * twist) * (
        locks.width[:, None] * (0.5 - 0.15 * run**2) * (0.35 + 0.65 * smoothstep(0, 0.025, grown))
    )[..., None]
    edges = np.stack([paths - half, paths + half], axis=2)

    order = np.argsort(layer, kind="stable")
    ribbons = []
    for lock in order:
        u = (locks.kind[lock] + np.array([0.0, 1.0])) / _KINDS
        ribbons.append(sheet(edges[lock], np.stack(np.meshgrid(u, run), axis=-1), "Head"))

    # What lies deep in the hair, and its roots, get less light.
    depth = smoothstep(0.1, 0.9, layer)[:, None] * (0.75 + 0.25 * smoothstep(0, 0.25, run))
    light = (0.4 + 0.5 * depth) * np.exp(0.16 * noise(paths[:, 0], 0.009, 7))[:, None]
    normals = unit(out - 0.3 * across * twist)[order].reshape(-1, 3)
    return joined(*ribbons), np.repeat(normals, 2, axis=0), np.repeat(light[order].ravel(), 2)


def _strands(look: dict[str, Any], random: np.random.Generator) -> Array:
    x, y = np.meshgrid(np.linspace(-1, 1, _WIDTH), np.linspace(0, 1, _LENGTH))
    base, sunlit = colour(look["colour"]), colour(look["highlights"])
    ribbons = []
    for strands in np.geomspace(150, 7, _KINDS).astype(int):
        paint, alpha = np.zeros((*x.shape, 3)), np.zeros_like(x)
        # Single strands blur together on screen; the wisps that they cling in do not.
        wisps = np.linspace(-0.66, 0.66, 5) + random.normal(0, 0.06, 5)
        shades = random.permutation(np.geomspace(0.62, 1.4, len(wisps)))
        ends = 1 - random.uniform(0, 0.7 * look["ragged"], len(wisps))
        for _ in range(strands):
            middle = (
                random.triangular(-0.92, 0, 0.92) if strands > 30 else random.uniform(-0.8, 0.8)
            )
            wisp = np.abs(wisps - middle).argmin()
            middle = middle + (wisps[wisp] - middle) * look["clump"] * y
            middle += 0.06 * np.sin(random.uniform(2, 8) * y + random.uniform(0, 7))
            middle += look["crimp"] * np.sin(110 * y + 2 * wisp + random.uniform(0, 1.5))
            begin = random.uniform(0, look["ragged"] ** 2 * 0.7)
            end = ends[wisp] - random.uniform(0, 0.5 * look["ragged"])
            cover = np.exp(-(((x - middle) / look["strand"]) ** 2))
            cover *= smoothstep(begin, begin + look["ragged"] ** 2 / 2, y) * smoothstep(
                end, end - 0.12, y
            )
            tint = (
                base
                + (sunlit - base) * random.beta(0.7, 1.8) * smoothstep(-0.1, 0.45, y)[..., None]
            )
            tint *= shades[wisp] * random.lognormal(0, 0.3) if strands > 30 else 1
            paint += (tint - paint) * cover[..., None]
            alpha += (1 - alpha) * cover
        rgb = (paint + base * 1e-3) / (alpha[..., None] + 1e-3)
        alpha *= smoothstep(1, 0.92, np.abs(x))
        ribbons.append(np.dstack([srgb(ndimage.gaussian_filter1d(rgb, 2, axis=0)), alpha]))
    # Fewer levels make a much smaller file, and no visible difference.
    return np.round(np.hstack(ribbons) * 85) / 85
