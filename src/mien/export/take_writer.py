"""Writing a take as `.json`: a line for each word and each track, so that it can be read."""

import base64
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from mien.export.flac import encode_flac
from mien.export.stored import CURVE_DIGITS, FORMAT, POSE_DIGITS, VERSION, rounded
from mien.performance import SAMPLE_RATE, Floats, Performance


def write_take(take: Performance, path: Path) -> None:
    # A lone surrogate, which UTF-8 cannot hold, becomes the escape that JSON has for it.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        file.writelines(_document(take))


def _document(take: Performance) -> Iterator[str]:
    background = take.background
    head = {
        "format": FORMAT,
        "version": VERSION,
        "duration": round(take.duration, 6),
        "fps": int(take.fps) if take.fps.is_integer() else take.fps,
        "frames": take.frames,
        "actor": take.actor,
        "scene": json.loads(take.scene) if take.scene else None,
        "camera": {"shot": take.shot, "size": take.size},
        "background": background if isinstance(background, str) else _file(background),
        "place": {"side": take.place[0], "scale": take.place[1]},
        "masks": take.masks,
    }
    yield "{\n"
    for key, value in head.items():
        yield f'"{key}": {_text(value)},\n'
    for key, items in (("words", take.words), ("phones", take.phones), ("events", take.events)):
        yield from _block(key, "[]", (_text(asdict(item)) for item in items))
    curves = (f"{_text(name)}: {_numbers(t, CURVE_DIGITS)}" for name, t in take.curves.items())
    yield from _block("curves", "{}", curves)
    for key, tracks in (("rotations", take.rotations), ("targets", take.targets)):
        yield from _block(key, "{}", (f"{_text(name)}: {_rows(t)}" for name, t in tracks.items()))
    yield f'"root": {_rows(take.root)},\n'
    for key, files in (("pictures", take.pictures), ("wrinkle_maps", take.wrinkle_maps)):
        yield from _block(key, "{}", (f"{_text(n)}: {_text(_file(d))}" for n, d in files.items()))
    yield f'"audio": {{"codec": "flac", "rate": {SAMPLE_RATE}, "base64": "'
    yield base64.b64encode(encode_flac(take.audio)).decode("ascii")
    yield '"}\n}\n'


def _block(key: str, brackets: str, lines: Iterable[str]) -> Iterator[str]:
    yield f'"{key}": {brackets[0]}'
    for index, line in enumerate(lines):
        yield f"{',' if index else ''}\n  {line}"
    yield f"\n{brackets[1]},\n"


def _file(data: bytes) -> dict[str, str]:
    return {"base64": base64.b64encode(data).decode("ascii")}


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, default=float)


def _numbers(track: Floats, digits: int) -> str:
    return json.dumps(rounded(track, digits).tolist(), separators=(",", ":"), allow_nan=False)


def _rows(track: Floats) -> str:
    """A pose that never changes is written once."""
    return _numbers(track[:1] if (track == track[:1]).all() else track, POSE_DIGITS)
