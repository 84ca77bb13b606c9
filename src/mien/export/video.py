"""A take as video: this thread draws while a second encodes, a few frames apart at most."""

import queue
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from mien.errors import warn
from mien.export.encoder import Picture, encode_video
from mien.performance import Performance
from mien.progress import progress
from mien.scene.setting import TRANSPARENT

Item = TypeVar("Item")

_WAITING = 3
_POLL_SECONDS = 0.05


def write_video(take: Performance, path: Path) -> None:
    from mien.render import Renderer

    width, height = take.size
    size = (width + width % 2, height + height % 2)
    if size != take.size:
        warn(f"Video needs even sides, so it is {size[0]}x{size[1]}, not {width}x{height}.")
    alpha = take.background == TRANSPARENT
    with (
        Renderer(take.actor, size, take.shot, take.place) as renderer,
        progress("Video", take.frames) as done,
    ):

        def pictures() -> Iterator[Picture]:
            for picture in renderer.frames(take):
                yield picture
                done(1)

        hand_over(
            pictures(), lambda drawn: encode_video(path, drawn, size, take.fps, take.audio, alpha)
        )


def hand_over(items: Iterable[Item], consume: Callable[[Iterator[Item]], None]) -> None:
    """Make `items` on this thread and `consume` them on another.

    A failure on either side stops both and is raised here, once the other thread has ended.
    """
    waiting: queue.Queue[Item] = queue.Queue(_WAITING)
    finished = False

    def received() -> Iterator[Item]:
        while not (finished and waiting.empty()):
            with suppress(queue.Empty):
                yield waiting.get(timeout=_POLL_SECONDS)

    with ThreadPoolExecutor(1, "mien-encoder") as pool:
        try:
            consumer = pool.submit(consume, received())
            for item in items:
                while not consumer.done():
                    with suppress(queue.Full):
                        waiting.put(item, timeout=_POLL_SECONDS)
                        break
                else:
                    break
        finally:
            finished = True
    consumer.result()
