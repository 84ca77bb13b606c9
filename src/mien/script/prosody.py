"""The values of SSML's `<prosody>`. A name sets a level; a number changes the level around it."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from mien.script import values
from mien.script.manner import Manner
from mien.script.tags import Tag, refusal

_USUAL_HERTZ = 160.0
_USUAL_RANGE = {"hz": 80.0, "st": 8.0}
_SILENT = -80.0

_RATES = {"x-slow": 0.55, "slow": 0.75, "medium": 1, "fast": 1.3, "x-fast": 1.7, "default": 1}
_PITCHES = {"x-low": -5, "low": -2.5, "medium": 0, "high": 2.5, "x-high": 5, "default": 0}
_RANGES = {"x-low": 0.3, "low": 0.6, "medium": 1, "high": 1.4, "x-high": 1.8, "default": 1}
_VOLUMES = {"silent": _SILENT, "x-soft": -12, "soft": -6, "medium": 0, "loud": 4, "x-loud": 8}
_VALUE = re.compile(rf"([-+]?)\s*({values.NUMBER})\s*(%|hz|st|db|x|)")

_Change = Callable[[float, float, bool, str], float | None]
"""From the present level, the number, whether it has a sign, and its unit, to the new level."""


def with_prosody(manner: Manner, tag: Tag) -> Manner:
    def level(name: str, now: float, names: Mapping[str, float], change: _Change, e: str) -> float:
        written = tag.get(name).lower().replace("−", "-")
        if not written or written in names:
            return names.get(written, now)
        if found := _VALUE.fullmatch(written):
            number = values.number(found[1] + found[2])
            if (new := change(now, number, bool(found[1]), found[3])) is not None:
                return new
        raise refusal(name, tag.get(name), names, f", or a number such as {e}")

    volumes = {**_VOLUMES, "default": 0}
    return clamped(
        replace(
            manner,
            rate=level("rate", manner.rate, _RATES, _rate, "80% or +20%"),
            pitch=level("pitch", manner.pitch, _PITCHES, _pitch, "+2st, -10% or 200Hz"),
            pitch_range=level("range", manner.pitch_range, _RANGES, _range, "+50% or -2st"),
            decibels=level("volume", manner.decibels, volumes, _volume, "+6dB"),
        )
    )


def clamped(manner: Manner) -> Manner:
    return replace(
        manner,
        rate=float(min(max(manner.rate, 0.25), 4)),
        pitch=float(min(max(manner.pitch, -12), 12)),
        pitch_range=float(min(max(manner.pitch_range, 0), 3)),
        decibels=float(min(max(manner.decibels, _SILENT), 12)),
    )


def _factor(percent: float, signed: bool) -> float:
    """Both "+20%" and "120%" are 1.2."""
    return signed + percent / 100


def _semitones(factor: float) -> float:
    return 12 * math.log2(max(factor, 1e-9))


def _decibels(factor: float) -> float:
    return 20 * math.log10(max(factor, 1e-9))


def _rate(now: float, number: float, signed: bool, unit: str) -> float | None:
    if unit == "%":
        return now * _factor(number, signed)
    return now * (signed + number) if unit in ("", "x") and abs(number) <= 10 else None


def _pitch(now: float, number: float, signed: bool, unit: str) -> float | None:
    if unit == "hz":
        return _semitones(signed * 2 ** (now / 12) + number / _USUAL_HERTZ)
    if unit == "%":
        return now + _semitones(_factor(number, signed))
    return now + number if unit == "st" or number == 0 else None


def _range(now: float, number: float, signed: bool, unit: str) -> float | None:
    if unit in _USUAL_RANGE:
        return signed * now + number / _USUAL_RANGE[unit]
    return now * _factor(number, signed) if unit == "%" else None


def _volume(now: float, number: float, signed: bool, unit: str) -> float | None:
    if unit not in ("db", "%", ""):
        return None
    if not (unit or signed):  # SSML 1.0 counts from 0 to 100.
        return _decibels(number / 100)
    change = number if unit == "db" else _decibels(_factor(number, signed))
    return now if now == _SILENT else now + change
