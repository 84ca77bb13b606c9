"""What one impulse does to one dimension over time: equations 4.1 to 4.6 of Tanguy's thesis."""

import math
from dataclasses import dataclass, field

from mien.errors import InputError


@dataclass(frozen=True, slots=True)
class Stimulus:
    """Rises as `a·ln(t + 1)`, stays at `peak`, and decays as `peak·exp(-c·t)` to `precision`.

    A negative peak inhibits. A peak no larger than the precision is nothing at all.
    """

    start: float
    peak: float
    attack: float
    sustain: float
    decay: float
    precision: float = 1e-4
    a: float = field(init=False)
    c: float = field(init=False)
    end: float = field(init=False)

    def __post_init__(self) -> None:
        if not (min(self.attack, self.sustain, self.decay) >= 0 and self.precision > 0):
            raise InputError("A stimulus needs durations of 0 or more, and a precision above 0.")
        felt = abs(self.peak) > self.precision
        a = self.peak / math.log1p(self.attack) if self.attack else 0.0
        c = math.log(abs(self.peak) / self.precision) / self.decay if felt and self.decay else 0.0
        end = self.start + self.attack + self.sustain + self.decay if felt else self.start
        for name, value in (("a", a), ("c", c), ("end", end)):
            object.__setattr__(self, name, value)

    def at(self, time: float) -> float:
        if not self.start <= time < self.end:
            return 0.0
        age = time - self.start
        if age < self.attack:
            return self.a * math.log1p(age)
        fading = age - (self.attack + self.sustain)
        return self.peak * math.exp(-self.c * fading) if fading > 0 else self.peak
