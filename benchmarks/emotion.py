"""What the emotion model costs in the first and the last hour of a day, and in a dense burst.

python benchmarks/emotion.py
"""

import argparse
import random
from collections.abc import Callable
from time import process_time

import numpy as np

from mien.emotion import Feelings, Impulse
from mien.names import EMOTIONS

SECOND = np.arange(30) / 30


def timed(function: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    function(*arguments)
    return process_time() - start


def costs(count: int, gap: float) -> np.ndarray:
    """Return the microseconds of `feel`, `emotions` and `curves` at each impulse."""
    feelings, draw, rows = Feelings(), random.Random(0), []
    for time in np.arange(count) * gap:
        impulse = Impulse(draw.choice(EMOTIONS), draw.random())
        felt = timed(feelings.feel, impulse, time)
        read = timed(feelings.emotions, time + 0.1)
        rows.append((felt, read, timed(feelings.curves, time + SECOND)))
        feelings.forget(time)
    return np.array(rows) * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--gap", type=float, default=5, help="seconds between the day's impulses")
    gap = parser.parse_args().gap
    print(f"{'mean µs':28}{'feel':>8}{'emotions':>10}{'curves':>8}")
    for title, rows in (
        ("a day", costs(round(86400 / gap), gap)),
        ("a burst", costs(12000, 0.001)),
    ):
        first, *_, last = (part.mean(axis=0) for part in np.array_split(rows, 24))
        for name, row, digits in (
            ("first", first, 0),
            ("last", last, 0),
            ("ratio", last / first, 2),
        ):
            cells = (f"{value:{w}.{digits}f}" for value, w in zip(row, (8, 10, 8), strict=True))
            print(f"{f'{title}, {name}':28}{''.join(cells)}")


if __name__ == "__main__":
    main()
