"""Action Units that are asked for by number and side, outside the algebra of signals."""

from collections.abc import Iterator, Mapping

from mien.timeline import Array, Envelope, Levels, Timeline

Unit = tuple[str, int]
"""An Action Unit's name, and 0 for the left side or 1 for the right."""


class Direct:
    def __init__(self, units: tuple[str, ...], fps: float) -> None:
        self._fps = fps
        self._units = {f"{name} {side}": (name, side) for name in units for side in (0, 1)}
        self._timeline = Timeline(list(self._units), fps)
        self._until = -1.0
        self._resting = Levels[Unit]()
        self._rested: set[Unit] = set()

    def pulse(self, amounts: Mapping[Unit, float], envelope: Envelope, tag: str) -> None:
        self._until = max(self._until, envelope.end)
        named = {f"{name} {side}": amount for (name, side), amount in amounts.items()}
        self._timeline.pulse(named, envelope, tag)

    def rest(self, amounts: Mapping[Unit, float], start: float, seconds: float) -> None:
        """Go to a face that stays, in place of the last such."""
        self._resting.glide(dict.fromkeys(sorted(self._rested), 0.0) | {**amounts}, start, seconds)
        self._rested |= set(amounts)

    def cancel(self, tag: str, now: float) -> None:
        self._timeline.cancel(tag, now)

    def take(self, frames: range, times: Array) -> Iterator[tuple[Unit, Array]]:
        """Yield curves for the next frames, which add up."""
        yield from self._resting.take(times).items()
        if frames.start / self._fps <= self._until:
            for name, curve in self._timeline.take(frames).items():
                yield self._units[name], curve
