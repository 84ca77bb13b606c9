"""What every part of the director works with: the channels, chance, and the record of events."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from mien.body.channel import Body
from mien.bus import Switchboard
from mien.director.agenda import Agenda
from mien.director.conduct import Conduct, conduct_of
from mien.face.channel import Face
from mien.face.dictionary import Dictionary
from mien.performance import SAMPLE_RATE, Event, shifted
from mien.skin.channel import Skin
from mien.speech.channel import Speech
from mien.timeline import Envelope

SPEAKING = "speaking"
"""The tag of all that belongs to a line, and is cancelled with it."""


@dataclass
class Stage:
    speech: Speech
    face: Face
    skin: Skin
    body: Body
    dictionary: Dictionary
    seed: int
    liveliness: float
    bus: Switchboard = field(default_factory=Switchboard)
    agenda: Agenda = field(default_factory=Agenda)
    emotions: Mapping[str, float] = field(default_factory=dict)
    """As last reported; `conduct` follows from them."""
    conduct: Conduct = field(default_factory=lambda: conduct_of({}))
    _draws: Counter[str] = field(default_factory=Counter)
    _events: list[tuple[Event, str]] = field(default_factory=list)
    _pictures: dict[str, bytes] = field(default_factory=dict)

    def chance(self, stream: str) -> np.random.Generator:
        """Return a generator for the next event of a stream, whatever the other streams drew."""
        self._draws[stream] += 1
        return np.random.default_rng([zlib.crc32(stream.encode()), self._draws[stream], self.seed])

    def note(self, kind: str, name: str, envelope: Envelope, tag: str = "") -> None:
        (event,) = shifted([Event(kind, name, envelope.start, envelope.peak, envelope.end)], 0)
        self._events.append((event, tag))

    def show_slide(self, name: str, picture: bytes, time: float) -> None:
        self.note("slide", name, Envelope(time, time, time, time))
        if name:
            self._pictures[name] = picture

    def break_off(self, time: float) -> None:
        """Blend out from `time` all that belongs to a line, and drop its plans."""
        self.speech.stop(round(time * SAMPLE_RATE))
        self.face.hush(time)
        self.face.relax(SPEAKING, time)
        self.body.cancel(SPEAKING, time)
        self.agenda.drop(SPEAKING)
        self._events = [(e, tag) for e, tag in self._events if tag != SPEAKING or e.start < time]

    def take_events(self, end: float) -> tuple[Event, ...]:
        """Return the events that begin before `end` and have not been taken."""
        due = [event for event, _ in self._events if event.start < end]
        self._events = [noted for noted in self._events if noted[0].start >= end]
        return tuple(sorted(due, key=lambda event: event.start))

    def take_pictures(self, events: Iterable[Event]) -> dict[str, bytes]:
        """Return the pictures that events just taken show, and keep only those still to come."""
        held = self._pictures
        self._pictures = {e.name: held[e.name] for e, _ in self._events if e.name in held}
        return {e.name: held[e.name] for e in events if e.kind == "slide" and e.name}
