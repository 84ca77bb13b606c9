"""Alters a garment to fit: its shoulders, its neckline, and its place in the texture."""

from dataclasses import replace

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from mien.avatar.rig import BONES
from tools.bake.figure import Figure
from tools.bake.surface import Array, Surface, smoothstep

_GUTTER = 0.008
"""The share of the texture's width that is left between two panels."""


def taken_in(top: Surface, figure: Figure, slack: float) -> Surface:
    """Keep only `slack` of the room at the shoulders and cuffs, where cloth lies on the body."""
    body = figure.body()
    near = KDTree(body.positions).query(top.positions, 4)[1]
    normals = body.normals()[near].mean(axis=1)
    room = ((top.positions - body.positions[near].mean(axis=1)) * normals).sum(axis=1)
    shoulder, elbow, wrist = (figure.joints[f"Left{b}"] for b in ("Arm", "ForeArm", "Hand"))
    high = smoothstep(elbow[1] - 0.03, shoulder[1] - 0.03, top.positions[:, 1])
    # An arm that comes down from the bind pose pushes its cap of muscle outwards.
    from_cap = folded(top.positions) - (0.72 * shoulder + 0.28 * elbow)
    reach = np.linalg.norm(elbow - shoulder)
    cap = np.exp(-((np.linalg.norm(from_cap, axis=1) / (0.45 * reach)) ** 2))
    cap *= smoothstep(-0.5, 0.6, folded_normals(top) @ (0.7, 0.7, 0))
    cuff = smoothstep(0.14, 0.03, np.linalg.norm(folded(top.positions) - wrist, axis=1))
    inward = np.maximum(room - 0.002, 0) * (1 - slack) * np.maximum(high, 1.3 * cuff)
    inward += (0.05 - 0.035 * slack) * reach * cap
    return top.moved(top.blurred(-normals * inward[:, None], 12))


def draped(top: Surface, figure: Figure) -> Surface:
    """Let the front hang from the chest; the source's cloth clings to the body under it."""
    x, y, z = top.positions.T
    front = smoothstep(0.1, 0.6, top.blurred(top.normals(), 20)[:, 2]) * (1 - on_arms(top))
    front *= smoothstep(0.03, 0.08, figure.joints["LeftArm"][1] - y)
    own = np.flatnonzero(front > 0.01)
    drop, aside = y[own] - y[own, None], x[own] - x[own, None]
    held = np.where(drop >= 0, z[own] - 0.22 * drop - 9 * aside**2, -np.inf).max(axis=1)
    forward = np.zeros(len(z))
    forward[own] = (held - z[own]) * front[own]
    return top.moved(top.blurred(forward, 10)[:, None] * (0, 0, 1))


def let_down(garment: Surface, metres: float) -> Surface:
    """Lower the hem, and flare it over what it now covers."""
    body = 1 - on_arms(garment)
    hem = garment.positions[body > 0.9, 1].min()
    share = smoothstep(hem + 0.16, hem, garment.positions[:, 1]) * body * metres
    return garment.moved((0.3 * garment.normals() * (1, 0, 1) - (0, 1, 0)) * share[:, None])


def buttoned_up(top: Surface, depth: float) -> Surface:
    """Draw the two fronts of a shirt together, up to `depth` metres below its collar's top."""
    x, y, z = top.positions.T
    front = smoothstep(0, 0.03, z - np.median(z[np.abs(x) < 0.06]))
    heights = y.max() - np.linspace(0.3, depth - 0.06, 60)
    gaps = [np.abs(x[(front > 0.9) & (np.abs(y - at) < 0.007)]).min(initial=1) for at in heights]
    gap = np.interp(y, heights, ndimage.gaussian_filter1d(np.minimum(gaps, 0.04), 3))
    shut = np.clip((y.max() - y - depth) / 0.06 + 1, 0, 1) * front * (y > heights[0])
    pull = np.minimum(gap * smoothstep(0.1, 0.02, np.abs(x)), np.abs(x)) * shut
    return top.moved(-(np.sign(x) * pull)[:, None] * (1, 0, 0))


def repacked(surface: Surface) -> Surface:
    """Lay the panels out in rows, as large as fits: the source shares its texture with others."""
    island = np.empty(len(surface.uvs), int)
    island[surface.uv_quads] = surface.islands()[:, None]
    panels = [surface.uvs[island == number] for number in range(island.max() + 1)]
    corners = np.array([panel.min(axis=0) for panel in panels])
    sizes = np.array([np.ptp(panel, axis=0) for panel in panels])
    for scale in np.geomspace(4, 0.2, 150):
        places = _shelved(sizes * scale + _GUTTER)
        if (places + sizes * scale + _GUTTER).max() <= 1:
            break
    uvs = (surface.uvs - corners[island]) * scale + places[island] + _GUTTER / 2
    return replace(surface, uvs=uvs)


def folded(points: Array) -> Array:
    """Return the points with the right side mirrored onto the left."""
    return np.column_stack([np.abs(points[:, 0]), points[:, 1:]])


def folded_normals(surface: Surface) -> Array:
    normals = surface.normals()
    normals[:, 0] *= np.sign(surface.positions[:, 0])
    return normals


def on_arms(surface: Surface) -> Array:
    """Return how much each vertex follows an arm."""
    arms = [index for index, bone in enumerate(BONES) if "Arm" in bone or "Hand" in bone]
    share: Array = surface.weights[:, arms].sum(axis=1)
    return share


def _shelved(sizes: Array) -> Array:
    places = np.zeros_like(sizes)
    x = y = shelf = 0.0
    for index in np.argsort(-sizes[:, 1], kind="stable"):
        width, height = sizes[index]
        if x + width > 1:
            x, y, shelf = 0.0, y + shelf, 0.0
        places[index] = x, y
        x, shelf = x + width, max(shelf, height)
    return places
