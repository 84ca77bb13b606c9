"""The lip clusters and constants, read from `data/lips.toml` and a user's changes to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mien.face.facs import UNITS
from mien.files import PathLike
from mien.rules import Rules
from mien.timeline import Array

JAW = "AU26"
TONGUE = "AU19"

_CONSTANTS: dict[str, dict[str, tuple[float, float]]] = {
    "timing": {
        "lead": (0, 0.1),
        "pause": (0.01, 1),
        "rest": (0.2, 2),
        "contact_onset": (0.01, 0.15),
        "contact_offset": (0.01, 0.15),
    },
    "coarticulation": {"reach": (0, 20), "carry": (0, 1)},
    "effort": {
        "usual_phone": (0.01, 1),
        "fast_speech": (0, 3),
        "least": (0, 1),
        "stressed": (0, 3),
        "unstressed": (0, 3),
        "loudness": (0, 0.1),
    },
}
_CLUSTER_KEYS = ("phones", "vowel", "deformable", "free_jaw", "shape", "contact", "neighbours")


@dataclass(frozen=True, eq=False)
class Cluster:
    """Phones that look alike. Its arrays have an entry for each of `LipRules.units`."""

    name: str
    vowel: bool
    deformable: float
    free_jaw: float
    shape: Array
    neighbours: Array
    contact: Mapping[str, float]


@dataclass(frozen=True)
class LipRules:
    constants: Mapping[str, float]
    units: tuple[str, ...]
    contraction: Array
    relaxation: Array
    spline_weights: Array
    clusters: Mapping[str, Cluster]
    by_phone: Mapping[str, Cluster]
    under_speech: Mapping[str, float]
    under_rounding: Mapping[str, float]


def read_lip_rules(changes: PathLike | None = None) -> LipRules:
    rules = Rules.read(Path(__file__).with_name("data") / "lips.toml", "lips file")
    if changes is not None:
        rules = Rules.read(changes, "lips file").over(rules)
    rules.only([*_CONSTANTS, "regions", "units", "under_speech", "under_rounding", "clusters"])
    constants = {
        key: rules.table(section).only(ranges).number(key, *ranges[key])
        for section, ranges in _CONSTANTS.items()
        for key in ranges
    }
    regions = rules.table("regions").numbers(("high", "medium", "low"), 0.01, 100)
    units = tuple(rules.table("units").only(UNITS))
    muscles = [
        rules.table("units").table(unit).only(("region", "contraction", "relaxation"))
        for unit in units
    ]
    clusters: dict[str, Cluster] = {}
    by_phone: dict[str, Cluster] = {}
    for name in rules.table("clusters"):
        table = rules.table("clusters").table(name).only(_CLUSTER_KEYS)
        clusters[name] = _cluster(name, table, units)
        by_phone |= dict.fromkeys(table.text("phones").split(), clusters[name])
    return LipRules(
        constants,
        units,
        np.array([muscle.number("contraction", 0.001) for muscle in muscles]),
        np.array([muscle.number("relaxation", 0.001) for muscle in muscles]),
        np.array([regions[muscle.text("region", regions)] for muscle in muscles]),
        clusters,
        by_phone,
        rules.table("under_speech").numbers(UNITS),
        rules.table("under_rounding").numbers(UNITS),
    )


def _cluster(name: str, table: Rules, units: tuple[str, ...]) -> Cluster:
    shape = table.table("shape").numbers(units)
    factors = table.table("neighbours").numbers(units, 0, 2)
    vowel = table.flag("vowel")
    return Cluster(
        name,
        vowel,
        table.number("deformable"),
        0.5 if vowel and "free_jaw" not in table else table.number("free_jaw"),
        np.array([shape.get(unit, 0.0) for unit in units]),
        np.array([factors.get(unit, 1.0) for unit in units]),
        table.table("contact").numbers(UNITS),
    )
