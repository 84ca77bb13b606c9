"""What every part of the director works with: the channels, chance, and the record of events."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from mien.body.channel import Body
from mien.body.library import Library
from mien.bus import Switchboard
from mien.director.agenda import Agenda
from mien.director.conduct import Conduct, conduct_of
from mien.face.channel import Face
from mien.face.dictionary import Dictionary
from mien.nets import Clock
from mien.performance import SAMPLE_RATE, Event, shifted
from mien.scene.stage import Scene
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
    gestures: Library
    scene: Scene
    seed: int
    liveliness: float
    bus: Switchboard = field(default_factory=Switchboard)
    agenda: Agenda = field(default_factory=Agenda)
    clock: Clock = field(default_factory=Clock)
    """Runs the nets."""
    head_taken: tuple[float, float] = (0.0, 0.0)
    """When a gesture has the head, which then makes no conversational movement."""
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
        self.record(Event(kind, name, envelope.start, envelope.peak, envelope.end), tag)

    def record(self, event: Event, tag: str = "") -> None:
        self._events.append((shifted([event], 0)[0], tag))

    def has_head(self, time: float) -> bool:
        return not self.head_taken[0] < time < self.head_taken[1]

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
        self.head_taken = (0.0, 0.0)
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
