"""Gives timed speech its gestures: first those that are cued, and then those that are chosen."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from mien.director.conduct import Conduct
from mien.director.cueing import Cueing, clause_end, moves_of
from mien.director.movement import Movement
from mien.director.selection import Selection
from mien.director.stage import SPEAKING, Stage
from mien.director.timing import Beat, beat_of
from mien.director.wording import Wording
from mien.performance import Word, shifted
from mien.script import Move, Script, Token
from mien.speech.utterance import Utterance

_CUED_AHEAD, _CHOSEN_AHEAD = 5.0, 1.5
"""The seconds before its words at which a recording's cue, or a sentence of it, is planned."""
_PAUSE, _LONGEST = 0.6, 7.0
_STRESSED = 1.5
_SETTLING = 0.12
"""The last seconds of a retraction, in which the arm hardly moves."""


class Accompanist:
    def __init__(
        self,
        stage: Stage,
        movement: Movement,
        wording: Wording,
        conduct: Callable[[], Conduct],
        next_move: Callable[[], Move | None],
    ) -> None:
        self._stage, self._movement = stage, movement
        self.cueing = Cueing(stage, movement, next_move)
        self._selection = Selection(stage, movement, wording, conduct)

    def spoken(
        self, phrase: Script, utterance: Utterance, start: float, now: float, tail: float | None
    ) -> None:
        """Plan a synthetic phrase. Gestures are chosen only if it is given a `tail`.

        They are all but over that many seconds after it, so that they never lengthen a take.
        """
        words, phones = shifted(utterance.words, start), shifted(utterance.phones, start)
        self.cueing.follow(phrase, words, phones, now)
        cues = [self._noted(m, beat_of(words[m.at], phones)) for m in moves_of(phrase)]
        if tail is not None:
            until = start + utterance.duration + tail + _SETTLING
            weights = _weights(utterance, phrase.tokens)
            self._selection.accompany(words, phones, weights, cues, now, until)

    def recorded(self, script: Script, utterance: Utterance, start: float) -> None:
        """Put a recording's gestures on the agenda."""
        words, phones = shifted(utterance.words, start), shifted(utterance.phones, start)
        at, count = partial(self._stage.agenda.at, tag=SPEAKING), len(script.tokens)
        timed, cues, sentences = count == len(words), [], list(_sentences(words))
        openings = [words[first].start for first, _ in sentences]
        for move in moves_of(script):
            if timed and move.at < count:
                beat, until = beat_of(words[move.at], phones), clause_end(words, move.at)
            else:
                share = utterance.duration * move.at / max(count, 1)
                until = words[-1].end + 0.15 if timed and words else start + share
                beat = Beat(until, math.inf)
            cues.append(beat.best)
            # It comes before the gestures that are chosen for its sentence.
            own = bisect_left(openings, beat.best + 0.1)
            opening = openings[max(own - 1, 0) : own]
            ahead = min([beat.best - _CUED_AHEAD, *(time - _CHOSEN_AHEAD for time in opening)])
            at(ahead, partial(self._cue, move, beat, until))
        weights = _weights(utterance, script.tokens if timed else ())
        for first, after in sentences:
            low, high = (
                bisect_left(cues, t) for t in (words[first].start - 5, words[after - 1].end + 5)
            )
            choose = partial(
                self._selection.accompany,
                words[first:after],
                phones,
                weights[first:after],
                cues[low:high],
                until=start + utterance.duration,
            )
            at(words[first].start - _CHOSEN_AHEAD, choose)

    def break_off(self, time: float) -> None:
        self._movement.cancel(time)
        self._selection.forget(time)
        self.cueing.forget()

    def _cue(self, move: Move, beat: Beat, until: float, now: float) -> None:
        self.cueing.plan_recorded(move, beat, until, now)
        self._noted(move, beat)

    def _noted(self, move: Move, beat: Beat) -> float:
        if move.kind in ("gesture", "point"):
            name = (
                move.site.partition(".")[0] or self._stage.gestures.named(move.name or "point").name
            )
            self._selection.cued(beat.best, name)
        return beat.best


def _weights(utterance: Utterance, tokens: Sequence[Token]) -> list[float]:
    heard = utterance.prominence or [token.prominence for token in tokens]
    weights = list(heard) or [0.0] * len(utterance.words)
    for at, token in enumerate(tokens):
        if token.stress:
            weights[at] = _STRESSED
    return weights


def _sentences(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Yield the first word of each, and the one after its last. A long one is cut at a clause."""
    first = 0
    for at, word in enumerate(words, 1):
        long = word.end - words[first].start > _LONGEST
        if (
            at == len(words)
            or words[at].start - word.end > _PAUSE
            or word.caption.endswith((".", "?", "!"))
            or (long and (word.boundary or at - first > 40))
        ):
            yield first, at
            first = at
