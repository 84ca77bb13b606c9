"""Progress bars on stderr for long work. They are off until the command line turns them on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_shown = False


def show_progress(shown: bool = True) -> None:
    global _shown
    _shown = shown


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], object]]:
    """Yield a function that adds to the work done. A bar appears once the work has taken 1 s."""
    if not _shown:
        yield lambda amount: None
        return
    from tqdm import tqdm

    shape = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"
    with tqdm(
        desc=label,
        total=total,
        delay=1.0,
        mininterval=0.2 if sys.stderr.isatty() else 5.0,
        bar_format=shape if total else "{desc}: {elapsed}",
    ) as bar:
        yield lambda amount: bar.update(min(amount, total - bar.n) if total else amount)
