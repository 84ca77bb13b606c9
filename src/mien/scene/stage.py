"""Reads a scene: one that ships, a user's JSON file, or the text that a take stores."""

import json
import os
import re
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from mien import limits
from mien.errors import InputError, suggest, warn
from mien.files import PathLike, read_text
from mien.scene.furniture import MODELS
from mien.scene.setting import plain_background
from mien.scene.things import HEADROOM, Array, Room, Scene, Thing, folded, turned

__all__ = ["Scene", "Thing", "listing", "read_scene", "scene_of"]

VERSION = 1
FLOORINGS = ("boards", "tiles", "plain")

_FOLDER = Path(__file__).with_name("data")
_STANDING_ROOM = 0.15
"""The metres round the origin that the actor's legs take up."""
_LEAST_ROOM = 0.5
_EXAMPLE = '{"name": "lamp", "position": [2, 0, 3], "size": [0.3, 1.7, 0.3]}'
_LOOSE = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//.*|^```\w*|,(?=\s*+[]}])', re.MULTILINE)
"""A string, or what people add to JSON: a comment, a Markdown fence or a last comma."""
_SPELLINGS = {"color": "colour", "rotation": "turn"}


def read_scene(name_or_path: PathLike | None) -> Scene:
    """Return a shipped scene or a file's. None is the empty studio. A name wins over a file."""
    if name_or_path is None:
        return Scene()
    if not isinstance(name_or_path, str | os.PathLike):
        raise InputError(f"The scene {name_or_path!r} is not a name or a file. Give one, as room.")
    if isinstance(name_or_path, str):
        name, shipped = folded(name_or_path).replace(" ", "-"), _shipped()
        if name in ("", "studio"):
            return Scene()
        if name in shipped:
            return scene_of(shipped[name].read_text(encoding="utf-8"), name)
        if not re.search(r"[./\\]", name_or_path) and not os.path.lexists(name_or_path):
            raise InputError(
                f"There is no scene {name_or_path[:60]!r}.{suggest(name[:60], shipped)} "
                f"Use {', '.join(shipped)}, studio or a .json file."
            )
    return _parse(read_text(name_or_path, "scene", limits.SCRIPT_BYTES), str(name_or_path))


@lru_cache(maxsize=8)
def scene_of(text: str, place: str = "The take's scene") -> Scene:
    """Return the scene whose `text` this is."""
    return _parse(text, place) if text else Scene()


def listing() -> list[dict[str, Any]]:
    scenes = {name: read_scene(name) for name in _shipped()}
    return [
        {"name": name, "description": scene.description, "sites": scene.site_names}
        for name, scene in scenes.items()
    ]


def _shipped() -> dict[str, Path]:
    return {file.stem: file for file in sorted(_FOLDER.glob("*.json"))}


class _Entry:
    """A JSON object, and the place that complaints about it name."""

    def __init__(self, values: object, place: str, known: Collection[str], example: str) -> None:
        if not isinstance(values, dict):
            raise InputError(f"{place} must be in braces, as in {example}.")
        self.place, self.values = place, {}
        for written, value in values.items():
            key = written.strip().casefold()
            key = _SPELLINGS.get(key, key)
            if key in known and value is not None:
                self.values[key] = value
            elif key not in known and not key.startswith(("_", "$", "comment", "note")):
                warn(
                    f"{place}: {written[:60]!r} is not known, and is ignored.{suggest(key, known)}"
                )

    def error(self, key: str, wanted: str) -> InputError:
        found = json.dumps(self.values[key])[:60] if key in self.values else "missing"
        return InputError(f'{self.place}: "{key}" is {found}. Give {wanted}.')

    def number(self, key: str, low: float, high: float, what: str) -> float:
        if not _within(self.values.get(key), low, high):
            raise self.error(key, f"{what}, from {low:g} to {high:g}")
        return float(self.values[key])

    def triple(self, key: str, low: float, what: str) -> Array:
        if (found := _triple(self.values.get(key), low)) is None:
            raise self.error(key, f"{what} in metres, each from {low:g} to {limits.SCENE_METRES}")
        return found

    def text(self, key: str, wanted: str) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str):
            raise self.error(key, f"{wanted}, in quotes")
        return value.strip()

    def choice(self, key: str, choices: Collection[str]) -> str:
        """Return one of the choices. The first stands in for one that is missing or unknown."""
        name, default = folded(self.text(key, "a name")).replace(" ", "-"), next(iter(choices))
        if name and name not in choices:
            warn(
                f"{self.place}: there is no {key} {name[:60]!r}, so it is drawn as {default}."
                f"{suggest(name[:60], choices)} Use one of: {', '.join(choices)}."
            )
            del self.values[key]
        return name if name in choices else default

    def colour(self, key: str) -> str | None:
        value = self.values.get(key)
        if value is None:
            return None
        if (levels := _triple(value, 0)) is not None or _triple(value, 0, 255) is not None:
            scale = 255 if levels is not None and levels.max() <= 1 else 1
            return "#" + bytes(round(level * scale) for level in value).hex()
        colour = plain_background(value) if isinstance(value, str) else None
        if not colour or not colour.startswith("#"):
            raise self.error(key, 'a colour such as "red", "#b5382f" or [181, 56, 47]')
        return colour

    def entries(self, key: str) -> list[Any]:
        values = self.values.get(key, [])
        if not isinstance(values, list):
            raise self.error(key, f"a list, as in [{_EXAMPLE}]")
        if len(values) > limits.SCENE_OBJECTS:
            raise InputError(
                f'{self.place}: "{key}" has {len(values):,} entries, which is over the limit of '
                f"{limits.SCENE_OBJECTS}. Leave some out, or join neighbours into one."
            )
        return values


def _within(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


def _triple(value: object, low: float, high: float = limits.SCENE_METRES) -> Array | None:
    if isinstance(value, list) and len(value) == 3 and all(_within(v, low, high) for v in value):
        return np.array(value, np.float64)
    return None


def _parse(text: str, place: str) -> Scene:
    example = f'{{"objects": [{_EXAMPLE}]}}'
    try:
        values = json.loads(_LOOSE.sub(lambda m: m[1] or re.sub(".", " ", m[0]), text))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{place}, line {error.lineno}, column {error.colno}: the scene is not valid JSON "
            f"({error.msg}). Write it as {example}."
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{place}: this is not a scene. Write it as {example}.") from None
    if not isinstance(values, dict) or not {"objects", "room"} & {k.casefold() for k in values}:
        raise InputError(f'{place}: the scene has no "objects". Write it as {example}.')
    known = ("version", "name", "description", "room", "objects", "decor")
    top = _Entry(values, place, known, example)
    if str(top.values.get("version", VERSION)) not in (f"{VERSION}", f"{VERSION}.0"):
        raise top.error("version", f"{VERSION}, which is what this Mien reads, or update Mien")

    kept: dict[str, Any] = {"version": VERSION}
    things: dict[str, tuple[Thing, ...]] = {}
    for key in ("objects", "decor"):
        read = [_thing(v, place, key, n) for n, v in enumerate(top.entries(key), 1)]
        things[key], kept[key] = tuple(thing for thing, _ in read), [entry for _, entry in read]
    names = [folded(thing.name) for thing in things["objects"]]
    for number, thing in enumerate(things["objects"]):
        if (first := names.index(names[number])) < number:
            raise InputError(
                f"{place}: objects {first + 1} and {number + 1} are both called "
                f"{thing.name!r}. Give each a name of its own."
            )
        _leave_standing_room(thing, place)
    room = None
    if "room" in top.values:
        room, kept["room"] = _room(top.values["room"], f"{place}: the room")
    description = top.text("description", "a sentence")
    stored = json.dumps(kept, separators=(",", ":"))
    return Scene(things["objects"], things["decor"], room, description, stored)


def _thing(values: object, file: str, key: str, number: int) -> tuple[Thing, dict[str, Any]]:
    """Return an object, and what a take keeps of its entry."""
    place = f"{file}: {key.removesuffix('s')} {number}"
    if isinstance(values, dict) and isinstance(values.get("name"), str):
        place += f" ({values['name'][:60]})"
    known = ("name", "position", "size", "sites", "words", "model", "colour", "turn")
    entry = _Entry(values, place, known, _EXAMPLE)
    name = entry.text("name", "a name")
    if key == "objects" and not folded(name):
        raise entry.error("name", 'the name that scripts call it by, such as "lamp"')
    position = entry.triple("position", -limits.SCENE_METRES, "[x, y, z]")
    size = entry.triple("size", 0, "[width, height, depth]")
    turn = entry.number("turn", -360, 360, "degrees") if "turn" in entry.values else 0.0

    offsets, sites = entry.values.get("sites") or {}, dict[str, Array]()
    if not isinstance(offsets, dict):
        raise entry.error("sites", 'names and offsets, as in {"top": [0, 1.7, 0]}')
    for site, written in offsets.items():
        if (offset := _triple(written, -limits.SCENE_METRES)) is None:
            raise InputError(
                f"{place}: the site {site[:60]!r} is {json.dumps(written)[:60]}. Give its offset "
                f"from the position as [x, y, z] in metres, each within {limits.SCENE_METRES}."
            )
        sites[site] = position + turned(turn) @ offset

    words = entry.values.get("words", re.sub(r"[\d.]+|(?<=[a-z])(?=[A-Z])", " ", name))
    words = words.split(",") if isinstance(words, str) else words
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise entry.error("words", 'what people call it, as in ["red chair", "seat"]')
    called = tuple(filter(None, map(folded, words)))
    model, colour = entry.choice("model", MODELS), entry.colour("colour")
    return Thing(name, position, size, sites, called, model, colour, turn), entry.values


def _leave_standing_room(thing: Thing, place: str) -> None:
    low, high = thing.box
    gap = np.maximum(np.maximum(low, -high), 0)[::2]
    if np.hypot(*gap) < _STANDING_ROOM and low[1] < HEADROOM and high[1] > 0:
        raise InputError(
            f"{place}: {thing.name!r} stands where the actor starts, at [0, 0, 0]: it covers x "
            f"from {low[0]:g} to {high[0]:g} and z from {low[2]:g} to {high[2]:g}. Move it at "
            f'least {_STANDING_ROOM:g} m clear, or list it under "decor" if it can be walked on.'
        )


def _room(values: object, place: str) -> tuple[Room, dict[str, Any]]:
    known = ("left", "right", "back", "walls", "panels", "floor", "flooring")
    entry = _Entry(values, place, known, '{"left": -3, "right": 3, "back": -2.5}')
    far = limits.SCENE_METRES
    room = Room(
        entry.number("left", -far, -_LEAST_ROOM, "the x of the wall on the picture's left"),
        entry.number("right", _LEAST_ROOM, far, "the x of the wall on the picture's right"),
        entry.number("back", -far, -_LEAST_ROOM, "the z of the wall behind the actor"),
        flooring=entry.choice("flooring", FLOORINGS),
        **{key: c for key in ("walls", "panels", "floor") if (c := entry.colour(key))},
    )
    return room, entry.values
