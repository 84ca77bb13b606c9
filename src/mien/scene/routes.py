"""Ways across the floor: A* over the places from which a body just clears an obstacle's corner.

Places are (x, z) in metres. A route keeps the body's radius clear of every obstacle, and takes
a wider berth where the detour is short, since a walk rounds its corners and the arms swing.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mien.limits import SCENE_METRES
from mien.scene.things import HEADROOM, Array, Scene

_SPARE = 0.2
"""The metres beyond the radius that a route likes to keep."""
_BERTHS = (0.001, 0.09, _SPARE)
_SQUEEZE, _CORNER = 1.2, 0.05
"""The metres of detour that are better than a stretch with nothing to spare, and than a corner."""
_BACK_TURNED, _CRAMPED, _SCREENED, _HIDDEN = 2.4, 0.8, 6.0, 1.0
"""The same for a place where the actor has their back to the audience, has nothing to spare,
has something between them and the site, and has something between them and the audience."""
_SHOULDER = 1.35
_BEARINGS, _RINGS = 72, 7
_GRAZING = np.sin(np.pi / 8) + 0.06
_TINY = 1e-9


def route(scene: Scene, start: ArrayLike, goal: ArrayLike, radius: float) -> Array | None:
    """Return the corners after `start`, the last being `goal`, or None if there is no way."""
    goals = np.asarray(goal, np.float64).reshape(1, 2)
    plan = _footprints(scene)
    if _gaps(goals, plan).min(initial=np.inf) < radius - _TINY:
        return None
    return _best(plan, np.asarray(start, np.float64), goals, np.zeros(1), radius)


def approach(
    scene: Scene, start: ArrayLike, site: Array, nearest: float, furthest: float, radius: float
) -> Array | None:
    """Return the route to a free place from `nearest` to `furthest` metres from a site.

    It is empty if `start` is such a place, and None if none can be walked to.
    """
    here, plan = np.asarray(start, np.float64), _footprints(scene)
    if nearest <= np.hypot(*(site[::2] - here)) <= furthest:
        return np.empty((0, 2))
    if furthest < nearest:
        return None
    bearings = np.linspace(0, 2 * np.pi, _BEARINGS, endpoint=False)
    inset = min(0.005, (furthest - nearest) / 2)
    rings = np.linspace(nearest + inset, min(furthest, nearest + 20) - inset, _RINGS)
    facing = np.tile(np.stack([np.sin(bearings), np.cos(bearings)], axis=1), (_RINGS, 1))
    goals = site[::2] - facing * np.repeat(rings, _BEARINGS)[:, None]
    spare = _gaps(goals, plan).min(axis=1, initial=np.inf) - radius
    goals, facing, spare = (values[spare >= 0] for values in (goals, facing, spare))

    shoulders = np.insert(goals, 1, _SHOULDER, axis=1)
    # A site may lie on an object's surface, or inside it.
    solid = scene.boxes + np.array([[0.02], [-0.02]])
    solid = solid[(solid[:, 0] < solid[:, 1]).all(axis=1)]
    others = solid[~((solid[:, 0] <= site) & (site <= solid[:, 1])).all(axis=1)]
    hips, broad = shoulders * (1, 0.6, 1), solid + np.outer((-1, 1), (0.8 * radius, 0, 0))
    costs = (
        _BACK_TURNED * ((1 - facing[:, 1]) / 2) ** 2
        + _CRAMPED * np.clip(1 - spare / _SPARE, 0, 1)
        + _SCREENED * _crosses(shoulders[:, None], site, others).any(axis=1)
        + _HIDDEN * _crosses(hips[:, None], hips[:, None] + (0, 0.5, 4), broad).any(axis=1)
    )
    return _best(plan, here, goals, costs, radius)


def clearance(scene: Scene, place: ArrayLike) -> float:
    """Return the metres from a place to the nearest obstacle."""
    gaps = _gaps(np.asarray(place, np.float64).reshape(1, 2), _footprints(scene))
    return float(gaps.min(initial=np.inf))


def _footprints(scene: Scene) -> Array:
    boxes = scene.boxes
    return boxes[(boxes[:, 0, 1] < HEADROOM) & (boxes[:, 1, 1] > 0)][:, :, ::2]


def _corners(plan: Array) -> Array:
    """Return (n, 4, 2), in the order of `_OUTWARD`."""
    return np.where(_OUTWARD > 0, plan[:, None, 1], plan[:, None, 0])


_OUTWARD = np.array([(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)])


def _gap(points: Array, plan: Array) -> Array:
    outside = np.maximum(np.maximum(plan[..., 0, :] - points, points - plan[..., 1, :]), 0)
    return np.hypot(outside[..., 0], outside[..., 1])


def _gaps(points: Array, plan: Array) -> Array:
    """Return the distance from each point to each footprint."""
    return _gap(points[:, None], plan)


def _crosses(start: Array, end: Array, boxes: Array) -> NDArray[np.bool_]:
    """Return whether segments meet boxes, in any number of dimensions. The arguments broadcast."""
    along = np.where(np.abs(end - start) < _TINY, _TINY, end - start)
    one, other = (boxes[:, 0] - start) / along, (boxes[:, 1] - start) / along
    enters, leaves = np.minimum(one, other).max(axis=-1), np.maximum(one, other).min(axis=-1)
    return np.asarray(np.maximum(enters, 0) <= np.minimum(leaves, 1))


def _passing(start: Array, ends: Array, plan: Array, within: float) -> Array:
    """Return how near each segment comes to each footprint, or infinity if not `within` that."""
    along = ends - start
    squared = np.maximum((along**2).sum(axis=1), _TINY)
    middles, halves = plan.mean(axis=1) - start, (plan[:, 1] - plan[:, 0]) / 2 + within
    across = along[:, ::-1] * (1, -1)
    near = np.abs(across @ middles.T) <= np.abs(across) @ halves.T
    for axis in (0, 1):
        half = along[:, axis, None] / 2
        near &= np.abs(middles[:, axis] - half) <= halves[:, axis] + np.abs(half)
    line, box = np.nonzero(near)
    corners = _corners(plan[box]) - start
    share = np.clip((corners * along[line, None]).sum(axis=2) / squared[line, None], 0, 1)
    gaps = np.linalg.norm(corners - share[..., None] * along[line, None], axis=2).min(axis=1)
    gaps = np.minimum(gaps, np.minimum(_gap(start, plan[box]), _gap(ends[line], plan[box])))
    passing = np.full(near.shape, np.inf)
    passing[line, box] = np.where(_crosses(start, ends[line], plan[box]), 0, gaps)
    return passing


def _waypoints(plan: Array, radius: float, berths: Sequence[float]) -> tuple[Array, Array]:
    """Return the free corners of octagons round each footprint, and the way that each juts."""
    slant = np.tan(np.pi / 8)
    ways = [((1, slant), (slant, 1))] * len(berths)
    offsets = _OUTWARD[:, None] * np.reshape(ways, (-1, 2))
    reach = np.repeat(np.add(berths, radius + 1e-6), 2)[:, None]
    points = (_corners(plan)[:, :, None] + offsets * reach).reshape(-1, 2)
    juts = np.tile(offsets.reshape(-1, 2) / np.hypot(1, slant), (len(plan), 1))
    free = _gaps(points, plan).min(axis=1, initial=np.inf) >= radius
    # The walls end far out of the scene.
    free &= np.abs(points).max(axis=1, initial=0) < 2 * SCENE_METRES
    return points[free], juts[free]


def _best(plan: Array, start: Array, goals: Array, costs: Array, radius: float) -> Array | None:
    """Return the cheapest route to any goal, where ending at each has a cost in metres."""
    # To find that there is none, every waypoint is visited, so that is tried with the fewest.
    if not len(goals) or _search(plan, start, goals, 0 * costs, radius, _BERTHS[:1]) is None:
        return None
    return _search(plan, start, goals, costs, radius, _BERTHS)


def _search(
    plan: Array, start: Array, goals: Array, costs: Array, radius: float, berths: Sequence[float]
) -> Array | None:
    waypoints, juts = _waypoints(plan, radius, berths)
    places = np.concatenate([[start], waypoints, goals])
    juts = np.pad(juts, ((1, len(goals)), (0, 0)))
    first_goal = len(places) - len(goals)
    ahead = (np.linalg.norm(places[:, None] - goals, axis=2) + costs).min(axis=1)
    ahead[first_goal:] = costs
    gaps = _gaps(places, plan)
    spent, before = np.full(len(places), np.inf), np.zeros(len(places), np.intp)
    waiting = np.ones(len(places), bool)
    spent[0] = 0
    while True:
        hopes = np.where(waiting, spent + ahead, np.inf)
        at = int(hopes.argmin())
        if hopes[at] == np.inf:
            return None
        if at >= first_goal:
            break
        waiting[at] = False
        along = places - places[at]
        lengths = np.hypot(*along.T)
        direct = spent[at] + lengths + _CORNER
        best = (spent[first_goal:] + costs).min()
        to = np.flatnonzero(waiting & (direct < spent) & (direct + ahead < best))
        if at:
            # A shortest route only grazes a corner; short steps pass between berths.
            into = np.maximum(
                np.abs(along[to] @ juts[at]), np.abs((along[to] * juts[to]).sum(axis=1))
            )
            to = to[(into <= _GRAZING * lengths[to]) | (lengths[to] < 2 * radius)]
        passing = _passing(places[at], places[to], plan, radius + _SPARE)
        # One who starts too near to something may leave it, but come no nearer.
        clear = (passing >= np.clip(gaps[at], 2 * _TINY, radius) - _TINY).all(axis=1)
        # The start and the goal are as tight as they are; the squeeze is what comes on top.
        wanted = np.full(passing.shape, radius + _SPARE)
        wanted = np.minimum(wanted, gaps[0]) if at == 0 else wanted
        wanted = np.where((to >= first_goal)[:, None], np.minimum(wanted, gaps[to]), wanted)
        cost = direct[to] + _SQUEEZE * (wanted - passing).max(axis=1, initial=0) / _SPARE
        better = clear & (cost < spent[to])
        spent[to[better]], before[to[better]] = cost[better], at
    steps = []
    while at:
        steps.append(at)
        at = int(before[at])
    return places[steps[::-1]]
