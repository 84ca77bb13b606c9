"""What a scene is made of: objects with their sites, and the walls round them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mien.errors import InputError, suggest

Array = NDArray[np.float64]

HEADROOM = 2.1
"""The actor walks under whatever begins this many metres up."""
_WALL = 1000.0
"""Walls are so thick and so long that no route leads round them."""
_MOST_LISTED = 30


def turned(degrees: float) -> Array:
    """Return the matrix that turns +Z towards +X."""
    cos, sin = np.round([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], 12)
    return np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])


def folded(name: str) -> str:
    """Return a name without its letter case, and with one kind of gap between its words."""
    return ".".join(re.sub(r"[\s_-]+", " ", part).strip() for part in name.casefold().split("."))


@dataclass(frozen=True, eq=False)
class Thing:
    """An object. `position` is the centre of its footprint, and `size` is before it is turned."""

    name: str
    position: Array
    size: Array
    sites: Mapping[str, Array] = field(default_factory=dict)
    """In the world."""
    words: tuple[str, ...] = ()
    """What people call it, in lower case, such as "red chair"."""
    model: str = "box"
    colour: str | None = None
    turn: float = 0.0
    """Degrees about +Y. At 0 its front faces the audience."""

    @property
    def centre(self) -> Array:
        return self.position + self.size * (0, 0.5, 0)

    @property
    def box(self) -> Array:
        """The lowest and highest corners of the upright box that holds it."""
        half = np.abs(turned(self.turn)) @ self.size / 2
        return np.array([self.centre - half, self.centre + half])


@dataclass(frozen=True)
class Room:
    """A floor and three walls, open to the audience. The numbers are the walls' x and z."""

    left: float
    right: float
    back: float
    walls: str = "#d9d2c3"
    panels: str = "#8fa39a"
    floor: str = "#b08a62"
    flooring: str = "boards"

    @property
    def boxes(self) -> Array:
        left, right, back, top = self.left, self.right, self.back, 3.0
        return np.array(
            [
                [(left - _WALL, 0, back - _WALL), (right + _WALL, top, back)],
                [(left - _WALL, 0, back), (left, top, _WALL)],
                [(right, 0, back), (right + _WALL, top, _WALL)],
            ]
        )


@dataclass(frozen=True, eq=False)
class Scene:
    objects: tuple[Thing, ...] = ()
    decor: tuple[Thing, ...] = ()
    """What is drawn, but is no obstacle and has no sites, such as a rug."""
    room: Room | None = None
    description: str = ""
    text: str = ""
    """The JSON that a take stores, or "" for the empty studio."""

    @cached_property
    def boxes(self) -> Array:
        """The obstacles' lowest and highest corners, (n, 2, 3): the objects', then the walls'."""
        boxes = np.array([thing.box for thing in self.objects]).reshape(-1, 2, 3)
        return boxes if self.room is None else np.concatenate([boxes, self.room.boxes])

    @property
    def site_names(self) -> list[str]:
        return [
            name
            for thing in self.objects
            for name in (thing.name, *(f"{thing.name}.{site}" for site in thing.sites))
        ]

    def site(self, written: str, place: str = "") -> Array:
        """Return where a site is in the world. An object's own name is its middle.

        `place` says where it was written, for the error.
        """
        name = folded(written)
        first, *rest = name.split(".")
        # Zhao and Badler write figure.segment.site.
        short = f"{first}.{rest[1]}" if len(rest) == 2 else name
        for meant in (name, short, name.removeprefix("the ")):
            if meant in self._sites:
                return self._sites[meant].copy()
        start = f"{place}: there" if place else "There"
        if not self.objects:
            raise InputError(
                f"{start} is no site {written[:60]!r}, since the stage is empty. "
                "Give a scene that has it, as in --scene room."
            )
        names = self.site_names
        more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
        raise InputError(
            f"{start} is no site {written[:60]!r} in the scene.{suggest(short[:60], names)} "
            f"Use one of: {', '.join(names[:_MOST_LISTED])}{more}."
        )

    @cached_property
    def _sites(self) -> dict[str, Array]:
        """By folded name. A name wins over a word, and an earlier object's word over a later's."""
        called = {folded(w): thing.centre for thing in self.objects[::-1] for w in thing.words}
        sites = {
            folded(f"{thing.name}.{name}"): site
            for thing in self.objects
            for name, site in thing.sites.items()
        }
        return called | sites | {folded(thing.name): thing.centre for thing in self.objects}
