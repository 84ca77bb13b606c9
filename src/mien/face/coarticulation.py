"""Pelachaud's passes (sections 6.1 and 6.2), from a run of mouth shapes to Action Units for each.

Every pass takes and returns an array with a row for each shape and a column for each lip unit.
"""

from collections.abc import Sequence

import numpy as np

from mien.face.lip_rules import JAW, TONGUE, LipRules
from mien.face.mouth_track import MouthShape
from mien.timeline import Array

Run = Sequence[MouthShape]


def articulate(run: Run, rules: LipRules) -> Array:
    targets = with_effort(run, rules)
    for step in (coarticulated, given_time, rescaled):
        targets = step(targets, run, rules)
    return np.clip(targets, 0, 1)


def with_effort(run: Run, rules: LipRules) -> Array:
    """Return each cluster's own shape: less of it in fast speech, more jaw under stress."""
    constants = rules.constants
    targets: Array = np.array([shape.cluster.shape for shape in run])
    targets[:, rules.units.index(JAW)] *= [shape.jaw for shape in run]
    lengths = np.array([min(shape.end - shape.start, 0.2) for shape in run])
    local = np.convolve(np.pad(lengths, 3, mode="reflect"), np.ones(7) / 7, mode="valid")
    # A long sound amid fast speech still has the time to reach its shape.
    pace = np.maximum(local, 0.75 * lengths) / constants["usual_phone"]
    effort = np.clip(pace ** constants["fast_speech"], constants["least"], 1.05)
    rigid = np.array([shape.cluster.deformable == 0 for shape in run])
    targets *= np.where(rigid, 1, effort)[:, None]
    return targets


def coarticulated(targets: Array, run: Run, rules: LipRules) -> Array:
    """Give each consonant the lips of the less deformable of the vowels before and after it."""
    result = targets.copy()
    on_lips = np.array([unit not in (JAW, TONGUE) for unit in rules.units])
    for index, shape in enumerate(run):
        cluster = shape.cluster
        if cluster.vowel or not cluster.deformable:
            continue
        found = [_vowel(run, index, way, int(rules.constants["reach"])) for way in (1, -1)]
        sources = [i for i in found if i is not None]
        if sources:
            source = min(sources, key=lambda i: run[i].cluster.deformable)
            taken = targets[source] * rules.constants["carry"] ** abs(source - index)
            result[index] += on_lips * cluster.deformable * (taken - targets[index])
    return result


def _vowel(run: Run, index: int, way: int, reach: int) -> int | None:
    """Return the nearest vowel in one direction, unless a highly visible consonant is nearer."""
    for other in range(index + way, index + way * (reach + 1), way):
        if not 0 <= other < len(run) or not run[other].cluster.deformable:
            break
        if run[other].cluster.vowel:
            return other
    return None


def given_time(targets: Array, run: Run, rules: LipRules) -> Array:
    """Let a muscle start early where it has no time to contract, and linger where none to relax."""
    result = targets.copy()
    gaps = np.diff([(shape.start + shape.end) / 2 for shape in run])[:, None]
    gives = np.ones_like(targets)
    gives[:, rules.units.index(JAW)] = [shape.cluster.free_jaw for shape in run]
    early = np.maximum(1 - gaps / rules.contraction, 0) * gives[:-1]
    late = np.maximum(1 - gaps / rules.relaxation, 0) * gives[1:]
    for i in reversed(range(len(gaps))):
        result[i] += early[i] * np.maximum(result[i + 1] - result[i], 0)
    for i in range(len(gaps)):
        result[i + 1] += late[i] * np.maximum(result[i] - result[i + 1], 0)
    return result


def rescaled(targets: Array, run: Run, rules: LipRules) -> Array:
    """Shrink the actions that are hard to reach from the shapes on either side."""
    factors = np.array([shape.cluster.neighbours for shape in run])
    result = targets.copy()
    result[1:] *= factors[:-1]
    result[:-1] *= factors[1:]
    return result
