"""What every part of the director works with: the channels, chance, and the record of events."""

import zlib
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from mien.body.channel import Body
from mien.face.channel import Face
from mien.performance import Event, shifted
from mien.speech.channel import Speech
from mien.timeline import Envelope

SPEAKING = "speaking"
"""The tag of all that belongs to a line, and is cancelled with it."""


@dataclass
class Stage:
    speech: Speech
    face: Face
    body: Body
    seed: int
    liveliness: float
    _draws: Counter[str] = field(default_factory=Counter)
    _events: list[tuple[Event, str]] = field(default_factory=list)

    def chance(self, stream: str) -> np.random.Generator:
        """Return a generator for the next event of a stream, whatever the other streams drew."""
        self._draws[stream] += 1
        return np.random.default_rng([zlib.crc32(stream.encode()), self._draws[stream], self.seed])

    def note(self, kind: str, name: str, envelope: Envelope, tag: str = "") -> None:
        (event,) = shifted([Event(kind, name, envelope.start, envelope.peak, envelope.end)], 0)
        self._events.append((event, tag))

    def cancel(self, tag: str, now: float) -> None:
        self.face.cancel(tag, now)
        self.body.cancel(tag, now)
        self._events = [noted for noted in self._events if noted[1] != tag]

    def take_events(self, end: float) -> tuple[Event, ...]:
        """Return the events that begin before `end` and have not been taken."""
        due = [event for event, _ in self._events if event.start < end]
        self._events = [noted for noted in self._events if noted[0].start >= end]
        return tuple(sorted(due, key=lambda event: event.start))
