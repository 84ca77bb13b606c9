"""The timed track of mouth shapes that drives the lips, and how phones become one."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mien.face.lip_rules import Cluster, LipRules
from mien.performance import Phone

_FIRST_OF_GLIDE = 0.65
"""The share of a diphthong that its first vowel takes."""


@dataclass(frozen=True)
class MouthShape:
    cluster: Cluster
    start: float
    end: float
    jaw: float = 1.0
    """A factor on the cluster's jaw drop, for stress and loudness."""


def mouth_track(
    phones: Sequence[Phone], decibels: Sequence[float], rules: LipRules
) -> list[MouthShape]:
    """Return the shapes for phones; `decibels` is each one's level above the usual vowel's."""
    constants, track = rules.constants, []
    for phone, level in zip(phones, decibels, strict=True):
        if phone.end <= phone.start:
            continue
        clusters = _clusters(phone.phone, rules)
        edges = np.linspace(phone.start, phone.end, len(clusters) + 1)
        if len(clusters) == 2 and clusters[0].vowel:
            edges[1] = phone.start + _FIRST_OF_GLIDE * (phone.end - phone.start)
        stress = {0: constants["unstressed"], 1: constants["stressed"]}.get(phone.stress, 1.0)
        jaw = stress * (1 + constants["loudness"] * min(max(level, -9), 6))
        edges -= constants["lead"]
        for cluster, start, end in zip(clusters, edges, edges[1:], strict=False):
            track.append(MouthShape(cluster, float(start), float(end), jaw if cluster.vowel else 1))
    return track


def runs(track: Sequence[MouthShape], rules: LipRules) -> Iterator[list[MouthShape]]:
    """Split a track where the lips come to rest, and fill the shorter silences."""
    run: list[MouthShape] = []
    for shape in track:
        silence = shape.start - run[-1].end if run else 0
        if silence > rules.constants["rest"]:
            yield run
            run = []
        elif silence > rules.constants["pause"]:
            run.append(MouthShape(rules.clusters["pause"], run[-1].end, shape.start))
        elif silence:
            if shape.end <= run[-1].end:
                continue
            shape = replace(shape, start=run[-1].end)
        run.append(shape)
    if run:
        yield run


def _clusters(phone: str, rules: LipRules) -> list[Cluster]:
    """Return the clusters in an IPA phone, whatever marks it carries: two for a diphthong."""
    if phone in rules.by_phone:
        return [rules.by_phone[phone]]
    letters = [
        c for c in unicodedata.normalize("NFD", phone) if unicodedata.category(c) in ("Ll", "Lo")
    ]
    if (bare := "".join(letters)) in rules.by_phone:
        return [rules.by_phone[bare]]
    known = [rules.by_phone[letter] for letter in letters if letter in rules.by_phone]
    return known or [rules.clusters["hidden"]]
