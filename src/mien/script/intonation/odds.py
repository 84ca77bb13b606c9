"""How likely a reader is to accent each word: a logistic regression over its `features`."""

import gzip
import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from mien.script.intonation.context import Said
from mien.script.intonation.features import features

WEIGHTS_FILE = Path(__file__).with_name("weights.json.gz")
"""Written by `python -m tools.accents`, and credited inside."""

Weights = Mapping[str, float]
"""What each fact adds to the log odds."""


@cache
def shipped_weights() -> Weights:
    weights: Weights = json.loads(gzip.decompress(WEIGHTS_FILE.read_bytes()))["weights"]
    return weights


def accent_odds(
    words: Sequence[Said], marks: Sequence[str], start: int, weights: Weights
) -> list[float]:
    """Return the log odds of an accent on each word from `start` on."""
    return [sum(weights.get(fact, 0) for fact in facts) for facts in features(words, marks, start)]
