"""The result of acting: audio, timed words and phones, events, curves and poses.

Times are seconds on the actor's clock. Frame `i` of that clock falls at `i / fps`, and a
performance holds the frames and samples from `start` up to, but not including, its end.
"""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from mien.errors import InputError

SAMPLE_RATE = 48_000

_CAMERA_SECONDS = 0.8
"""The camera's track is the feet's, averaged over this long before and after."""
_SHUFFLE = 0.15
"""Feet that stay within these metres of the origin have not walked."""

Floats = NDArray[np.float32]
Samples = NDArray[np.int16]


@dataclass(frozen=True, slots=True)
class Word:
    """A written word. `text` has no punctuation; `caption` is the word as a caption shows it."""

    text: str
    start: float
    end: float
    accent: str | None = None
    boundary: str | None = None
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Phone:
    """A speech sound in IPA, without stress marks. A vowel's `stress` is 1 (main), 2 or 0."""

    phone: str
    start: float
    end: float
    stress: int = 0


@dataclass(frozen=True, slots=True)
class Event:
    """Something that the actor did, such as a blink. It peaks at `stroke`."""

    kind: str
    name: str
    start: float
    stroke: float
    end: float
    hand: str | None = None
    """"left", "right" or "both", where a hand does it."""
    target: str | None = None
    """The site, as the script wrote it."""


Timed = TypeVar("Timed", Word, Phone, Event)


def shifted(items: Iterable[Timed], seconds: float) -> tuple[Timed, ...]:
    """Return the items `seconds` later, to the microsecond."""

    def move(item: Timed) -> Timed:
        names = ("start", "stroke", "end") if isinstance(item, Event) else ("start", "end")
        times = {name: round(getattr(item, name) + seconds, 6) for name in names}
        return replace(item, **times)

    return tuple(move(item) for item in items)


def frame_at(seconds: float, fps: float) -> int:
    """Return the number of the first frame that falls at or after `seconds`."""
    return math.ceil(seconds * fps - 1e-6)


@dataclass(frozen=True, eq=False, repr=False)
class Performance:
    """A take, or a piece of one. Every picture and file is made from this alone."""

    fps: float
    audio: Samples
    """Mono, 16-bit, at `sample_rate`."""
    curves: Mapping[str, Floats]
    """A value a frame, from 0 to 1, for each Action Unit ("AU12") and morph ("jawOpen")."""
    rotations: Mapping[str, Floats]
    """An xyzw quaternion a frame for each bone that has left the T-pose, relative to its parent."""
    root: Floats
    """The hips' offset from their rest position in each frame, in metres."""
    targets: Mapping[str, Floats] = field(default_factory=dict)
    """World positions a frame, in metres: "gaze", "LeftFoot" and "RightFoot". A cut from a walk
    also has "camera", which is the `track` of the whole."""
    words: tuple[Word, ...] = ()
    phones: tuple[Phone, ...] = ()
    events: tuple[Event, ...] = ()
    start: float = 0.0
    actor: str = ""
    scene: str = ""
    """The scene's JSON, or "" for the empty studio."""
    shot: str = ""
    """Where none is given it is "bust", or "full" for a take with a scene, a walk or a point."""
    size: tuple[int, int] = (1280, 720)
    background: str | bytes = ""
    """A colour as "#rrggbb", "transparent", an encoded picture, or "" for the studio."""
    place: tuple[str, float] = ("centre", 1.0)
    """Where in the frame the actor stands ("left", "centre" or "right"), and at what scale."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """Encoded pictures by name. An event of the kind "slide" shows the one that it names, from its
    start until the next such event; the name "" goes back to the background."""
    masks: str = ""
    """The XML of a user's blush masks, or "" for those that ship."""
    wrinkle_maps: Mapping[str, bytes] = field(default_factory=dict)
    """A user's normal maps as PNG, by the name of the pattern that each replaces."""

    sample_rate = SAMPLE_RATE

    def __post_init__(self) -> None:
        if self.shot == "":
            object.__setattr__(self, "shot", self._usual_shot)

    @property
    def _usual_shot(self) -> str:
        needs_room = self.scene or any(event.kind in ("walk", "point") for event in self.events)
        return "full" if needs_room else "bust"

    @cached_property
    def track(self) -> Floats:
        """The place on the floor that the camera follows in each frame: the walk, smoothed."""
        if "camera" in self.targets:
            return self.targets["camera"]
        feet = [self.targets.get(foot, self.root) for foot in ("LeftFoot", "RightFoot")]
        # Rounded as a file rounds them, so that a stored take has the same track.
        between = np.array(feet, np.float64).round(5).mean(axis=0) * (1, 0, 1)
        if np.abs(between).max(initial=0) < _SHUFFLE:
            return np.zeros_like(self.root)
        reach = round(_CAMERA_SECONDS * self.fps)
        weights = np.hanning(2 * reach + 3)[1:-1]
        # Past each end the walk is taken to go on as it went.
        padded = np.pad(between, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
        smooth = [np.convolve(axis, weights / weights.sum(), "valid") for axis in padded.T]
        return np.column_stack(smooth).round(5).astype(np.float32)

    @property
    def duration(self) -> float:
        return len(self.audio) / SAMPLE_RATE

    @property
    def frames(self) -> int:
        return len(self.root)

    @property
    def slides(self) -> list[Event]:
        """The events that change the slide, in the order in which they do."""
        return sorted((e for e in self.events if e.kind == "slide"), key=lambda e: e.start)

    def __repr__(self) -> str:
        return f"<Performance of {self.duration:.2f} s and {len(self.words)} words>"

    @classmethod
    def join(cls, pieces: Sequence[Self]) -> Self:
        """Return successive pieces from `Actor.advance` as one performance."""
        if not pieces:
            raise InputError("There are no pieces to join. Give at least one.")
        for before, piece in pairwise(pieces):
            if abs(piece.start - before.start - before.duration) > 1e-6:
                raise InputError(
                    f"A piece that starts at {piece.start:g} s cannot follow one that ends at "
                    f"{before.start + before.duration:g} s. Join successive pieces of one actor; "
                    "for several lines in one take, queue them with Actor.say."
                )

        def joined(tracks: list[Mapping[str, Floats]]) -> dict[str, Floats]:
            return {name: np.concatenate([t[name] for t in tracks]) for name in tracks[0]}

        return replace(
            pieces[0],
            shot="" if pieces[0].shot == pieces[0]._usual_shot else pieces[0].shot,
            audio=np.concatenate([p.audio for p in pieces]),
            curves=joined([p.curves for p in pieces]),
            rotations=joined([p.rotations for p in pieces]),
            root=np.concatenate([p.root for p in pieces]),
            targets=joined([p.targets for p in pieces]),
            words=tuple(word for p in pieces for word in p.words),
            phones=tuple(phone for p in pieces for phone in p.phones),
            events=tuple(event for p in pieces for event in p.events),
            pictures={name: data for p in pieces for name, data in p.pictures.items()},
        )

    def cut(self, start: float, end: float = math.inf) -> Self:
        """Return the part between two times, widened to whole frames, as a take that starts at 0.

        The times count from this performance's own start. What straddles an edge is trimmed,
        and the slide that is showing at `start` stays.
        """
        if not 0 <= start < end or start >= self.duration:
            raise InputError(
                f"The range {start:g}:{end:g} is not within the take, which lasts "
                f"{self.duration:.2f} s. Give START:END in seconds, with START before END."
            )
        first = math.floor(start * self.fps + 1e-6)
        last = frame_at(min(end, self.duration), self.fps)
        frames = slice(first, last)
        audio = self.audio[slice(*(round(f / self.fps * SAMPLE_RATE) for f in (first, last)))]
        length = len(audio) / SAMPLE_RATE

        def within(items: tuple[Timed, ...]) -> tuple[Timed, ...]:
            return tuple(
                replace(item, start=max(item.start, 0.0), end=min(item.end, length))
                for item in shifted(items, -self.start - first / self.fps)
                if item.start < length and (item.end > 0 or item.start == 0)
            )

        begins = round(self.start + first / self.fps, 6)
        past = [slide for slide in self.slides if slide.start <= begins]
        held = [replace(s, start=begins, stroke=begins, end=max(s.end, begins)) for s in past[-1:]]
        later = [e for e in self.events if e.kind != "slide" or e.start > begins]
        targets = {**self.targets, "camera": self.track} if self.track.any() else self.targets
        return replace(
            self,
            start=0.0,
            audio=audio,
            curves={name: track[frames] for name, track in self.curves.items()},
            rotations={name: track[frames] for name, track in self.rotations.items()},
            root=self.root[frames],
            targets={name: track[frames] for name, track in targets.items()},
            words=within(self.words),
            phones=within(self.phones),
            events=within((*held, *later)),
        )

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        shot: str | None = None,
        size: tuple[int, int] | None = None,
        background: str | os.PathLike[str] | None = None,
        place: str | tuple[str, float] | None = None,
    ) -> None:
        """Write the file that the extension names. It appears whole or not at all.

        `background` is a colour, a picture file, "transparent" or "studio". `place` is "left",
        "centre" or "right", perhaps with a scale, as in "right:0.6".
        """
        from mien.export import picture_fields, save

        save(replace(self, **picture_fields(shot, size, background, place)), path)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Performance":
        """Read a take that was saved as `.json`."""
        from mien.export import load

        return load(path)
