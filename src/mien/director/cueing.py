"""The script's cues for the body: each stroke goes with the word that follows its cue.

Synthetic speech waits for the body, or is cut in two so that it can. A recording does neither, and
a gesture that is short of time in one is made smaller.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from mien.body.library import Library
from mien.body.phases import Phases
from mien.director.drafts import Draft
from mien.director.movement import Movement
from mien.director.orders import Order
from mien.director.stage import Stage
from mien.director.timing import Beat, beat_of
from mien.errors import InputError, suggest, warn
from mien.performance import Phone, Word
from mien.script import Cue, Feel, Move, Pause, Script

_LONGEST_WORD = 0.5
"""The seconds that a word is taken to last before it has been heard."""
_LONGEST_HOLD = 1.7
_OUTBURST_WORDS, _OUTBURST = 4, 0.4
"""An impulse this strong, this few words before a cue, is felt before the arm sets out."""
_HEAD_START = 1.5
"""The seconds by which a gesture on a recording's first words may be under way at its start."""


def order_of(move: Move) -> Order:
    return Order(move.kind, move.name, move.site, move.hand, move.amount, place=move.place)


def moves_of(script: Script) -> list[Move]:
    return [cue for cue in script.cues if isinstance(cue, Move)]


def is_named(move: Move, gestures: Library) -> bool:
    """Raise InputError for an unknown gesture, or warn if a backslash command asks for it."""
    try:
        if move.kind == "gesture":
            gestures.named(move.name, move.place)
    except InputError:
        if not move.command:
            raise
        own = ("hand_", "head_")
        known = [f"\\{'' if n.startswith(own) else 'gest_'}{n}" for n in gestures.names]
        hint = suggest(move.command, known).replace("'", "")
        warn(f"{move.place}: the unknown command {move.command} is left unspoken.{hint}")
        return False
    return True


def cut(phrase: Script, places: Sequence[int]) -> list[Script]:
    """Return the pieces of a phrase. Cues at a cut go with the piece after it."""
    count = len(phrase.tokens)
    return [
        Script(
            phrase.tokens[a:b],
            tuple(replace(c, at=c.at - a) for c in phrase.cues if a <= c.at < b + (b == count)),
        )
        for a, b in pairwise([0, *places, count])
    ]


class Cueing:
    """`next_move()` is the cue that waits to be planned next, if that is known."""

    def __init__(
        self, stage: Stage, movement: Movement, next_move: Callable[[], Move | None]
    ) -> None:
        self._stage, self._movement, self._next_move = stage, movement, next_move
        self._owed: deque[tuple[float, Move, Script | None]] = deque(maxlen=64)
        """The latest cues, each with the time by which it has been seen, and its phrase."""

    def checked(self, script: Script) -> Script:
        """Return the script without its unknown backslash commands, or raise InputError."""
        cues = tuple(c for c in script.cues if not isinstance(c, Move) or self._is_known(c))
        return replace(script, cues=cues)

    def steps(self, phrase: Script) -> list[Cue | Script]:
        """Set apart the cues before the first word, but for the moves that go with that word."""
        leading = [cue for cue in phrase.cues if cue.at == 0]
        if not phrase.tokens:
            return [*leading]
        kept: list[Move] = []
        limbs: set[str] = set()
        for at, cue in reversed(list(enumerate(leading))):
            if isinstance(cue, Pause):
                break
            if isinstance(cue, Move) and cue.kind != "walk":
                own = self._draft(cue).limbs
                if not own & limbs:
                    kept.insert(0, cue)
                    del leading[at]
                limbs |= own
        later = [cue for cue in phrase.cues if cue.at]
        return [*leading, replace(phrase, cues=(*kept, *later))]

    def cuts(self, phrase: Script, words: Sequence[Word], phones: Sequence[Phone]) -> list[int]:
        """Return the words before which a phrase must be cut. It may not have been spoken yet."""
        places: list[int] = []
        before: list[tuple[float, Draft]] = []
        impulses = [c.at for c in phrase.cues if isinstance(c, Feel) and c.intensity >= _OUTBURST]
        for move in moves_of(phrase):
            at, draft = move.at, self._draft(move)
            time = beat_of(words[at], phones).best if words else at * _LONGEST_WORD
            felt = [n for n in impulses if at - _OUTBURST_WORDS <= n <= at]
            if felt or any(self._clash(other, draft, time - then) for then, other in before):
                places.append(felt[-1] if felt else at)
                before = before if felt else []
            before.append((time, draft))
        return sorted(set(places) - {0})

    def start(
        self, phrase: Script, words: Sequence[Word], phones: Sequence[Phone], at: float, now: float
    ) -> float:
        """Return when a phrase can begin, from `at` on. Its words are timed from its start.

        While the actor walks to a site, the words go on; they wait only so as to last until then.
        """
        gait = self._stage.body.gait
        for _ in range(2):
            before = at
            for move in moves_of(phrase):
                order, due = order_of(move), beat_of(words[move.at], phones).best
                ready = self._movement.ready(order, at + due, now)
                way = self._movement.draft(order).way
                if move.kind != "walk" and move.site:
                    walks = len(way.path) if way else gait.free > at + due + 1
                    due = beat_of(words[-1], phones).best if walks else due
                at = max(at, ready - due)
            if at - before < 1e-6:
                break
        return at

    def follow(
        self, script: Script, words: Sequence[Word], phones: Sequence[Phone], now: float
    ) -> None:
        """Plan the moves of a synthetic phrase that has its time."""
        for move in moves_of(script):
            wanted = beat_of(words[move.at], phones).best
            stroke = self._movement.ready(order_of(move), wanted, now)
            self._plan(move, stroke, clause_end(words, move.at), now, script)

    def plan_recorded(self, move: Move, beat: Beat, until: float, now: float) -> None:
        """Plan a move of a recording. Only what needs the feet, or must aim truly, may be late."""
        order, draft = order_of(move), self._draft(move)
        if not now and not draft.way:
            now = -_HEAD_START
        stroke = self._movement.ready(order, beat.best, now)
        if not (draft.way or draft.target is not None or self._stage.body.gait.free > beat.best):
            stroke = max(min(stroke, beat.latest), now + 0.2)
        self._plan(move, stroke, until, now)

    def alone(self, move: Move, time: float, now: float) -> Phases:
        """Plan a move that has no word, to follow speech that ends at that time."""
        order, movement = self._order(move), self._movement
        if move.kind == "walk":
            order = replace(order, start=movement.ready(order, max(time - 0.15, now), now))
        else:
            draft = movement.draft(order)
            stroke = movement.ready(order, max(time + 0.15, now + draft.lead), now)
            order = replace(order, ready=stroke - draft.usual.stroke + draft.usual.ready)
        phases = movement.order(order, now)
        self._owed.append((phases.end if move.kind == "walk" else phases.stroke, move, None))
        return phases

    def unfinished(self, time: float, phrase: Script, first: int) -> list[Move]:
        """Return the moves to make again before word `first` of a phrase that breaks off then."""
        owed = [
            replace(move, at=0)
            for seen, move, own in self._owed
            if (move.at == first if own is phrase and move.at >= first else seen > time)
        ]
        self.forget()
        return owed

    def forget(self) -> None:
        self._owed.clear()

    def _order(self, move: Move) -> Order:
        following = self._next_move()
        return replace(order_of(move), then=order_of(following) if following else None)

    def _draft(self, move: Move) -> Draft:
        return self._movement.draft(order_of(move))

    def _is_known(self, move: Move) -> bool:
        if not is_named(move, self._stage.gestures):
            return False
        self._movement.check(order_of(move))
        return True

    def _clash(self, before: Draft, after: Draft, seconds: float) -> bool:
        """Return whether the words between two cues may not leave the body time for both."""
        movement = self._movement
        if before.order.kind == "walk":
            return bool(after.order.site or after.way or after.limbs & {"left", "right"})
        if not (movement.is_still(before) and movement.is_still(after)):
            return True
        shared = bool(before.limbs & after.limbs)
        return shared and seconds < before.least_hold + after.least_after(before)

    def _plan(
        self, move: Move, stroke: float, until: float, now: float, phrase: Script | None = None
    ) -> None:
        """What shows a site stays on it to the end of the clause."""
        order, hold = replace(self._order(move), stroke=stroke), self._draft(move).hold
        if move.site or move.kind == "look":
            order = replace(order, relax=max(stroke + hold, min(until, stroke + _LONGEST_HOLD)))
        phases = self._movement.order(order, now)
        self._owed.append((phases.end if move.kind == "walk" else phases.stroke, move, phrase))


def clause_end(words: Sequence[Word], at: int) -> float:
    near = words[at : at + 12]
    return next((word for word in near if word.boundary), near[-1]).end
