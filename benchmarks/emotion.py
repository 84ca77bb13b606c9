"""What the emotion model costs after an hour and after a day, and early and late in a burst.

python benchmarks/emotion.py

The young and the old model are timed in turn on the same impulses, so other work on the machine
slows both alike.
"""

import random
from collections.abc import Callable, Iterator
from itertools import count, islice
from time import perf_counter

import numpy as np

from mien.emotion import Feelings, Impulse
from mien.names import EMOTIONS

SECOND = np.arange(30) / 30
TIMED = 1000
CASES = {
    "every 5 s": (5, {"after an hour": 720, "after a day": 17280}),
    "every 1 ms": (0.001, {"after 0.5 s": 500, "after 20 s": 20000}),
}


def microseconds(function: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    function(*arguments)
    return (perf_counter() - start) * 1e6


def impulses(seed: int) -> Iterator[Impulse]:
    draw = random.Random(seed)
    while True:
        yield Impulse(draw.choice(EMOTIONS), draw.random())


def costs(gap: float, age: int) -> Iterator[tuple[float, float, float]]:
    """After `age` impulses, yield the cost of `feel`, `emotions` and `curves` at each next one."""
    feelings = Feelings()
    for i, impulse in enumerate(islice(impulses(0), age)):
        feelings.feel(impulse, i * gap)
        feelings.forget(i * gap)
    for i, impulse in zip(count(age), impulses(1)):
        yield (
            microseconds(feelings.feel, impulse, i * gap),
            microseconds(feelings.emotions, i * gap + 0.1),
            microseconds(feelings.curves, i * gap + SECOND),
        )
        feelings.forget(i * gap)


def main() -> None:
    print(f"{'median µs':28}{'feel':>10}{'emotions':>10}{'curves':>10}")
    for title, (gap, ages) in CASES.items():
        turns = zip(*(costs(gap, age) for age in ages.values()), strict=True)
        medians = np.median(list(islice(turns, TIMED)), axis=0)
        for name, row in zip(ages, medians, strict=True):
            print(f"{f'{title}, {name}':28}", *(f"{value:10.0f}" for value in row), sep="")
        print(f"{'ratio':28}", *(f"{value:10.2f}" for value in medians[1] / medians[0]), sep="")


if __name__ == "__main__":
    main()
