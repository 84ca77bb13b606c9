"""The times of one gesture."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Phases:
    """Preparation runs to `ready`, the stroke lands at `stroke`, and the hold lasts to `relax`."""

    start: float
    ready: float
    stroke: float
    relax: float
    end: float
