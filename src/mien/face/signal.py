"""A facial signal as the dictionary describes it, before it meets those already on the face."""

import math
from dataclasses import dataclass

from mien.errors import InputError
from mien.face.actions import actions_named

BLENDS = ("add", "average", "overwrite")


@dataclass(frozen=True, slots=True)
class Action:
    """One movement of one component, such as "left_eyebrow" and "raise". Times are in seconds."""

    component: str
    name: str
    intensity: float = 1.0
    delay: float = 0.0
    attack: float = 0.2
    sustain: float = 0.5
    decay: float = 0.4
    weight: float = 2.0
    """Of two actions that cannot both stay, the heavier does; of equals, the newer."""
    single: bool = False
    """Whether it wants its component to itself."""
    blend: str = "overwrite"
    """What it does with the same action where that is already on the face: one of `BLENDS`."""

    def __post_init__(self) -> None:
        actions_named(self.component, self.name)
        numbers = (self.intensity, self.delay, self.attack, self.sustain, self.decay, self.weight)
        if self.blend not in BLENDS or not all(0 <= n < math.inf for n in numbers):
            raise InputError(
                f"{self} cannot be shown. Give numbers of 0 or more, and one of these blends: "
                f"{', '.join(BLENDS)}."
            )


@dataclass(frozen=True, slots=True)
class Signal:
    """Actions that together carry a meaning, from `start` on the actor's clock, or at once."""

    name: str
    actions: tuple[Action, ...]
    start: float = 0.0
    categorical: bool = False
    """Whether it means nothing unless all of its actions are shown."""
    priority: int = 4
    """From 1, which clears the face, to 8, which leaves it as it is."""
    hides: tuple[str, ...] = ()
    """Where it covers up the lasting emotion: the "upper" face, the "lower", or both."""

    def __post_init__(self) -> None:
        if self.priority not in range(1, 9) or not math.isfinite(self.start):
            raise InputError(f"The signal {self.name!r} needs a start, and a priority from 1 to 8.")
