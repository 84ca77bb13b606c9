"""From what the actor feels to how the voice sounds, by the table in `data/emotions.toml`."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from mien.files import PathLike
from mien.rules import Rules
from mien.speech.voices.base import FASTEST, RANGES, SLOWEST, VoiceStyle

_FACTORS = ("rate", "pitch_range", "pauses")
_STEPS = ("pitch", "decibels", "tension")
_LEAST_FACTOR = 0.05
_UNHEARD = 0.05
"""An amount up to this changes nothing, so that the tail of a feeling costs no resynthesis."""


def read_styles(changes: PathLike | None = None) -> dict[str, VoiceStyle]:
    """Return each emotion's style at amount 1. `changes` is a file of entries to change or add."""
    rules = Rules.read(Path(__file__).with_name("data") / "emotions.toml", "voice file")
    if changes is not None:
        rules = Rules.read(changes, "voice file").over(rules)
    ranges = {key: RANGES[key] for key in _STEPS}
    ranges |= {key: (max(RANGES[key][0], _LEAST_FACTOR), RANGES[key][1]) for key in _FACTORS}
    tables = {name: rules.table(name).only(ranges) for name in rules}
    return {
        name: VoiceStyle(**{key: table.number(key, *ranges[key]) for key in table})
        for name, table in tables.items()
    }


_own_styles = cache(read_styles)


def style_of(
    emotions: Mapping[str, float], rate: float = 1.0, styles: Mapping[str, VoiceStyle] | None = None
) -> VoiceStyle:
    """Return the style for amounts of emotion from 0 to 1. Unknown names are ignored.

    Changes add, on a scale of semitones, decibels and logarithms of factors. Amounts that sum to
    more than 1 share that 1, so a mixture goes no further than its parts.
    """
    calm = VoiceStyle(rate)
    styles = _own_styles() if styles is None else styles
    felt = [
        (styles[name], (min(amount, 1) - _UNHEARD) / (1 - _UNHEARD))
        for name, amount in sorted(emotions.items())
        if name in styles and amount > _UNHEARD
    ]
    total = max(sum(amount for _, amount in felt), 1)
    shares = [(style, amount / total) for style, amount in felt]
    mixed: dict[str, float] = {
        key: math.fsum(getattr(style, key) * share for style, share in shares) for key in _STEPS
    }
    for key in _FACTORS:
        mixed[key] = math.prod((getattr(style, key) ** share for style, share in shares), start=1.0)
    mixed = {key: round(value, 6) for key, value in mixed.items()}
    mixed["rate"] = min(max(rate * mixed["rate"], SLOWEST), FASTEST)
    return replace(calm, **mixed)
