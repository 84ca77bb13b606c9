"""The quick way through a recording: follow its transcript clip by clip, while the two agree."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from mien.progress import progress
from mien.speech.recordings.clips import Clip, total_seconds
from mien.speech.recordings.listening import MARGIN, speech_in
from mien.speech.recordings.text import Text, Timing
from mien.speech.sphinx import Arc, Route, chain, follow

_DOUBT = 32.0
"""A misfit that wrong words reach over `_DOUBT_FRAMES`, and right ones in clear speech seldom."""
_DOUBT_FRAMES = 70
_CLEAR, _SPEECH = 17.0, 26.0
"""Mean misfits below which a clip is clear speech, and is speech at all."""
_WORDS_A_SECOND = 7
_REACH = 150
"""How many words away the place is looked for, once it has been lost."""
_PROOF = 6
"""How many words it takes to be sure of a place that was looked for."""


class Sifted(NamedTuple):
    """A clip, and the part of it that seems to be speech."""

    whole: Clip
    speech: Clip | None


class Doubt(NamedTuple):
    """Clips that did not clearly fit, and the words that are left over for them."""

    clips: list[Sifted]
    words: range


def follow_text(clips: Sequence[Clip], text: Text, timing: Timing) -> list[Doubt]:
    """Add to `timing` every clip that clearly says the next words, and return what is left."""
    doubts = []
    aside: list[Sifted] = []
    sure = guess = 0
    with progress("Aligning the transcript", total_seconds(clips)) as advance:
        for whole in clips:
            lost, last = bool(aside), whole is clips[-1]
            clip: Clip | None = whole
            # After music, more of it is likely, and is found faster than it is aligned.
            music = lost and aside[-1].speech is None
            route = None if music else _route(whole, text, sure, guess, lost, last)
            if not _fits(route, sure):
                clip = speech_in(whole)
                # The detector misses some telephone speech, which still fits far better than music.
                if clip is None and route and route.words and route.misfit.mean() < _SPEECH:
                    clip = whole
                if clip and (music or clip.seconds < whole.seconds - 0.5):
                    route = _route(clip, text, sure, guess, lost, last)
                    if route:
                        _excuse_margins(route, clip)
            if clip and route and route.words:
                guess = route.words[-1][0] + 1
            if clip and route and _fits(route, sure):
                if lost:
                    doubts.append(Doubt(aside, range(sure, route.words[0][0])))
                for number, phones in route.words:
                    timing.add(number, clip.placed(phones))
                aside, sure = [], guess
            else:
                aside.append(Sifted(whole, clip))
            advance(whole.seconds)
    if aside or sure < len(text):
        doubts.append(Doubt(aside, range(sure, len(text))))
    return doubts


def is_clear(clip: Clip, text: Text) -> bool:
    """Return whether the clip says the whole text, and in a voice that the aligner knows well."""
    route = follow(clip.audio(), text.ways, chain(len(text)), len(text), strays=True)
    return bool(route and route.misfit.mean() < _CLEAR)


def _route(clip: Clip, text: Text, sure: int, guess: int, lost: bool, last: bool) -> Route | None:
    """Align the words from `sure` on, or from near `guess` when lost, as far as the clip goes."""
    reach = _REACH if lost else 0
    first = max(sure, guess - reach)
    count = min(len(text), guess + reach + round(clip.seconds * _WORDS_A_SECOND) + 5) - first
    # State n + 1 comes before word n, and the last state ends the clip.
    arcs = [Arc(n + 1, n + 2, first + n) for n in range(count)]
    for n in range(min(count, guess + reach + 1 - first)):
        # The nearest place wins where a passage is repeated.
        arcs.append(Arc(0, n + 1, odds=0.9 ** abs(first + n - guess)))
    ends = [count] if last and first + count == len(text) else range(1, count + 1)
    arcs += [Arc(n + 1, count + 2) for n in ends]
    return follow(clip.audio(), text.ways, arcs, count + 2, strays=True)


def _excuse_margins(route: Route, clip: Clip) -> None:
    """The margins that are kept around speech hold the music that was cut, so they never fit."""
    for edge in accumulate((end - start for start, end in clip.spans), initial=0):
        margins = route.misfit[max(edge - MARGIN, 0) : edge + MARGIN]
        np.minimum(margins, _CLEAR, out=margins)


def _fits(route: Route | None, sure: int) -> bool:
    if not (route and route.words):
        return False
    if route.words[0][0] != sure and len(route.words) < _PROOF:
        return False
    frames = min(_DOUBT_FRAMES, len(route.misfit))
    return bool(np.convolve(route.misfit, np.ones(frames) / frames, "valid").max() < _DOUBT)
