"""Reading a `.json` take. Each value is checked here, so that no writer meets a damaged one."""

import base64
import json
from collections.abc import Callable, Container, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from mien.avatar.rig import BONES
from mien.errors import InputError, suggest
from mien.export.checks import check_shot, check_size
from mien.export.flac import decode_flac
from mien.export.stored import FORMAT, VERSION
from mien.files import existing, read_text
from mien.limits import MAX_FPS
from mien.performance import SAMPLE_RATE, Event, Floats, Performance, Phone, Samples, Word
from mien.scene.pictures import check_picture
from mien.scene.setting import CENTRE, Place, plain_background, read_place
from mien.scene.stage import scene_of

_REMAKE = "Write the take again with `mien say ... -o TAKE.json`."
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_LARGEST = 1e7
"""No time in seconds, and no distance in metres, comes near this."""


class _DamageError(Exception):
    """Names a value in the take and what is wrong with it."""


class _Fields:
    """A JSON object that knows its place in the file, and hands out only checked values."""

    def __init__(self, values: object, place: str = "") -> None:
        if not isinstance(values, dict):
            raise _DamageError(f'"{place}" should be an object')
        self.values: dict[str, Any] = values
        self.prefix = f"{place}." if place else ""

    def fault(self, key: str, what: str) -> _DamageError:
        return _DamageError(f'"{self.prefix}{key}" {what}')

    def get(self, key: str, kind: type) -> Any:
        if key not in self.values:
            raise self.fault(key, "is missing")
        value = self.values[key]
        if kind is int and isinstance(value, float) and value.is_integer():
            return int(value)
        if kind is not object and type(value) is not kind:
            raise self.fault(key, f"should be {_KINDS[kind]}")
        return value

    def optional(self, key: str, kind: type, default: Any = None) -> Any:
        return default if self.values.get(key) is None else self.get(key, kind)

    def number(self, key: str, low: float = -_LARGEST, high: float = _LARGEST) -> float:
        value = self.get(key, object)
        if type(value) not in (int, float) or not low <= value <= high:
            raise self.fault(key, f"should be a number from {low:g} to {high:g}")
        return float(value)

    def span(self) -> tuple[float, float]:
        start, end = self.number("start"), self.number("end")
        if end < start:
            raise self.fault("end", "comes before its start")
        return start, end

    def child(self, key: str) -> "_Fields":
        return _Fields(self.get(key, dict), self.prefix + key)

    def children(self, key: str) -> Iterator["_Fields"]:
        return (_Fields(item, f"{key}[{i}]") for i, item in enumerate(self.get(key, list)))

    def track(self, key: str, frames: int, *width: int) -> Floats:
        """Return `frames` numbers, or rows of `width` numbers. One alone holds for every frame."""
        values = self.get(key, list)
        each = f"a list of {width[0]} numbers" if width else "a number"
        if len(values) not in (frames, 1):
            raise self.fault(key, f"has {len(values)} entries for {frames} frames")
        try:
            track = np.array(values) if values else np.zeros((0, *width))
        except ValueError:
            raise self.fault(key, f"should hold {each} for each frame") from None
        if track.dtype.kind not in "if" or track.shape[1:] != width:
            raise self.fault(key, f"should hold {each} for each frame")
        if not (abs(track) <= _LARGEST).all():
            raise self.fault(key, "holds a number that is too large, or NaN")
        return np.broadcast_to(track, (frames, *width)).astype(np.float32)

    def data(self) -> bytes:
        try:
            return base64.b64decode(self.get("base64", str))
        except ValueError:
            raise self.fault("base64", "is not base64") from None

    def picture(self, key: str) -> bytes:
        data = self.child(key).data()
        try:
            check_picture(data)
        except InputError as error:
            raise self.fault(key, f"cannot be shown: {str(error).split('. ')[0]}") from None
        return data

    def pictures(self, key: str) -> dict[str, bytes]:
        group = _Fields(self.optional(key, dict, {}), key)
        return {name: group.picture(name) for name in group.values}

    def each(self, read: Callable[["_Fields", str], Floats]) -> dict[str, Floats]:
        return {name: read(self, name) for name in self.values}


def read_take(path: Path) -> Performance:
    document = _parse(path)
    try:
        take = _Fields(document)
        version = take.get("version", int)
        if version > VERSION:
            raise InputError(
                f"the take is of version {version}, and this Mien reads up to version {VERSION}. "
                "Update Mien."
            )
        if version < 1:
            raise take.fault("version", "should be 1 or more")
        return _performance(take)
    except _DamageError as damage:
        raise InputError(f"{path}: the take is damaged: {damage}. {_REMAKE}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _parse(path: Path) -> dict[str, Any]:
    existing(path, "take")
    try:
        text = read_text(path, "take")
    except InputError as error:
        if path.suffix.lower() == ".json":
            raise
        raise InputError(f"{path}: this is not a .json take. {_REMAKE}") from error
    if not text.strip():
        raise InputError(f"{path}: the file is empty. {_REMAKE}")
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}, column {error.colno}: this is not valid JSON "
            f"({error.msg.removesuffix(' at')}), so it is damaged or not a take. {_REMAKE}"
        ) from None
    except (RecursionError, ValueError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(
            f'{path}: this is not a Mien take, which has "format": "{FORMAT}". {_REMAKE}'
        )
    return document


def _performance(take: _Fields) -> Performance:
    fps = take.number("fps", 0.001, MAX_FPS)
    duration = take.number("duration", 0)
    audio = _audio(take.child("audio"), round(duration * SAMPLE_RATE))
    frames = take.get("frames", int)
    if not max(0, duration * fps - 2) <= frames <= duration * fps + 2:
        raise take.fault("frames", f"is {frames}, which does not fit {duration:g} s at {fps:g} fps")
    camera = take.child("camera")
    shot, size = camera.get("shot", str), camera.get("size", list)
    size = [int(s) if isinstance(s, float) and s.is_integer() else s for s in size]
    check_shot(shot)
    check_size(size)
    pictures = take.pictures("pictures")
    return Performance(
        fps=fps,
        audio=audio,
        curves=take.child("curves").each(lambda group, name: group.track(name, frames)),
        rotations=take.child("rotations").each(lambda group, name: _turns(group, name, frames)),
        root=take.track("root", frames, 3),
        targets=take.child("targets").each(lambda group, name: group.track(name, frames, 3)),
        words=tuple(map(_word, take.children("words"))),
        phones=tuple(map(_phone, take.children("phones"))),
        events=tuple(_event(event, pictures) for event in take.children("events")),
        actor=take.get("actor", str),
        scene=_scene(take),
        shot=shot,
        size=(size[0], size[1]),
        background=_background(take),
        place=_place(take),
        pictures=pictures,
        masks=take.optional("masks", str, ""),
        wrinkle_maps=take.pictures("wrinkle_maps"),
    )


def _scene(take: _Fields) -> str:
    scene = take.optional("scene", dict)
    return "" if scene is None else scene_of(json.dumps(scene), "its scene").text


def _background(take: _Fields) -> str | bytes:
    if isinstance(take.values.get("background"), dict):
        return take.picture("background")
    text = take.optional("background", str, "")
    if (plain := plain_background(text)) is None:
        raise take.fault("background", 'should be a colour, "transparent", "" or a picture')
    return plain


def _place(take: _Fields) -> Place:
    if take.values.get("place") is None:
        return CENTRE
    place = take.child("place")
    return read_place((place.get("side", str), place.number("scale")))


def _audio(audio: _Fields, length: int) -> Samples:
    data = audio.data()
    try:
        return decode_flac(data, length)
    except ValueError as error:
        raise audio.fault("base64", str(error)) from None


def _turns(rotations: _Fields, bone: str, frames: int) -> Floats:
    if bone not in BONES:
        raise InputError(f"the take turns a bone {bone!r} that no actor has.{suggest(bone, BONES)}")
    track = rotations.track(bone, frames, 4)
    if (abs(np.linalg.norm(track, axis=1) - 1) > 0.01).any():
        raise rotations.fault(bone, "should hold quaternions of length 1")
    return track


def _word(word: _Fields) -> Word:
    return Word(
        word.get("text", str),
        *word.span(),
        accent=word.optional("accent", str),
        boundary=word.optional("boundary", str),
        caption=word.optional("caption", str, ""),
    )


def _phone(phone: _Fields) -> Phone:
    return Phone(phone.get("phone", str), *phone.span(), stress=phone.optional("stress", int, 0))


def _event(event: _Fields, pictures: Container[str]) -> Event:
    start, end = event.span()
    kind, name = event.get("kind", str), event.get("name", str)
    if kind == "slide" and name and name not in pictures:
        raise event.fault("name", f'is {name!r}, which is not among the "pictures"')
    hand, target = event.optional("hand", str), event.optional("target", str)
    return Event(kind, name, start, event.number("stroke"), end, hand, target)
