"""The careful way through speech that is in doubt: compare what is heard with what is written.

Where the two differ, the aligner is offered both and takes the one that fits the sound, so
neither a recogniser's slip nor a wrong transcript reaches the lips.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from mien.performance import Phone
from mien.speech.phonesets import nearest_english
from mien.speech.recordings.clips import Clip
from mien.speech.recordings.text import Mismatch, Text, Timing, spread
from mien.speech.sphinx import SHORTEST_PHONE, Arc, follow

_HANDICAP = 0.1
"""The odds of heard words against written ones, for each phone by which they differ."""
_MOST_HANDICAPS = 8
_SERIOUS = 8
"""A difference of this many phones, about three words, is worth a warning."""


@dataclass(frozen=True, slots=True)
class Heard:
    """What a recogniser made of some clips."""

    text: Text
    clips: Sequence[tuple[Clip, range]]
    """Each clip, and the numbers of its words."""
    thorough: bool
    """Whether hearing no words in a clip means that none are said."""


@dataclass
class _Part:
    """Written words, and the heard words in their place."""

    written: range
    heard: range
    same: bool
    taken: list[tuple[int, list[Phone]]] = field(default_factory=list)
    """The heard words that the aligner preferred."""


def reconcile(
    text: Text, words: range, heard: Heard, timing: Timing, advance: Callable[[float], object]
) -> None:
    """Add to `timing` the `words` of `text`, the phones that are really said, and any mismatch."""
    parts = _parts(text, words, heard.text)
    ways = [*text.ways, *heard.text.ways]
    cursor = words.start
    for clip, said in heard.clips:
        graph = _Graph(text, heard.text, clip)
        last = clip is heard.clips[-1][0]
        here = [p for p in parts if p.heard.start <= said.stop and p.heard.stop >= said.start]
        for part in here:
            ours = range(max(part.heard.start, said.start), min(part.heard.stop, said.stop))
            if part.same:
                shift = part.written.start - part.heard.start
                graph.add(range(ours.start + shift, ours.stop + shift))
            else:
                left = range(max(part.written.start, cursor), part.written.stop)
                if last and not (said or heard.thorough) and graph.has_room(left):
                    graph.add(left)
                else:
                    graph.choose(left, ours, runs_on=part.heard.stop >= said.stop and not last)
        route = follow(clip.audio(), ways, graph.arcs, graph.end)
        found = route.words if route else []
        if said and not route:
            step = clip.seconds / len(graph.likeliest)
            found = [
                (number, spread(ways[number][0], n * step, (n + 1) * step))
                for n, number in enumerate(graph.likeliest)
            ]
        for number, phones in found:
            if number < len(text):
                timing.add(number, clip.placed(phones))
                cursor = number + 1
            else:
                owner = next(part for part in here if number - len(text) in part.heard)
                owner.taken.append((number - len(text), clip.placed(phones)))
        advance(clip.seconds)
    for part in parts:
        _settle(part, text, heard, timing)


def _parts(text: Text, words: range, heard: Text) -> list[_Part]:
    """Match pairs of words, since single ones such as "the" agree by chance."""
    from rapidfuzz.distance import Indel

    sides = (text.words[words.start : words.stop], heard.words)
    pairs = [[" ".join(pair) for pair in pairwise(["", *side, ""])] for side in sides]
    parts = []
    at = other = 0

    def add(stop: int, other_stop: int, same: bool) -> None:
        nonlocal at, other
        if stop > at or other_stop > other:
            parts.append(_Part(words[at:stop], range(other, other_stop), same))
        at, other = stop, other_stop

    for step in Indel.opcodes(*pairs):
        if step.tag == "equal":
            # Pair n holds words n - 1 and n.
            back = int(step.src_start > at and step.dest_start > other)
            add(step.src_start - back, step.dest_start - back, False)
            count = min(step.src_end, len(words)) - at
            add(at + count, other + count, True)
    add(len(words), len(heard), False)
    return parts


class _Graph:
    """What one clip may say. Heard words are numbered after the written ones."""

    def __init__(self, text: Text, heard: Text, clip: Clip) -> None:
        self._text, self._heard = text, heard
        self._room = round(clip.seconds / SHORTEST_PHONE)
        self._states = 0
        self.arcs: list[Arc] = []
        self.end = 0
        self.likeliest: list[int] = []

    def _path(self, start: int, words: Sequence[int], odds: float = 1.0) -> list[int]:
        """Add words in a row, and return the states along them, `start` included."""
        states = [start]
        for word in words:
            self._states += 1
            self.arcs.append(Arc(states[-1], self._states, word, odds))
            states.append(self._states)
            odds = 1.0
        return states

    def has_room(self, written: range) -> bool:
        """Return whether the clip is long enough for the words, said quickly."""
        return 2 * len(self._text.phones(written)) <= self._room

    def add(self, written: range) -> None:
        self.end = self._path(self.end, written)[-1]
        self.likeliest += written

    def choose(self, written: range, heard: range, runs_on: bool) -> None:
        """Offer either. With `runs_on`, the written words may go on in the next clip."""
        others = [len(self._text) + number for number in heard]
        self.likeliest += others
        self._states += 1
        start, self.end = self.end, self._states
        offered = written[: self._room // 4]
        distance, _ = _distance(self._text.phones(offered), self._heard.phones(heard))
        odds = 1.0 if runs_on and not heard else _HANDICAP ** min(distance, _MOST_HANDICAPS)
        exits = {self._path(start, others, odds)[-1]: 1.0 if others else odds}
        if runs_on or offered == written:
            states = self._path(start, offered)
            exits |= dict.fromkeys(states if runs_on else states[-1:], 1.0)
        self.arcs += [Arc(state, self.end, odds=each) for state, each in exits.items()]


def _distance(written: Sequence[str], heard: Sequence[str]) -> tuple[int, int]:
    """Return how many phones differ, and of how many."""
    from rapidfuzz.distance import Levenshtein

    sides = [[m for phone in side for m in nearest_english(phone)] for side in (written, heard)]
    return Levenshtein.distance(*sides), max(map(len, sides))


def _settle(part: _Part, text: Text, heard: Heard, timing: Timing) -> None:
    """Give unsaid words the time of what was said instead, and note a serious difference."""
    said = [number for number in part.written if number in timing.words]
    unsaid = [number for number in part.written if number not in timing.words]
    instead = [number for number, _ in part.taken]
    phones = [phone for _, each in part.taken for phone in each]
    timing.phones += phones
    if phones and not said:
        timing.share(unsaid, phones[0].start, phones[-1].end)
    distance, size = _distance(text.phones(unsaid), heard.text.phones(instead))
    whole = len(unsaid) == len(text)
    # A short line needs less to be wrong; one name or number said another way is never enough.
    least = 3 if whole else min(max(len(text) * 2, 5), _SERIOUS)
    reworded = not whole and len({text.owners[n] for n in unsaid}) == 1 and 0 < len(instead) <= 4
    if distance >= least and distance > size * 0.6 and not reworded:
        if phones:
            time = phones[0].start
        else:
            before = (timing.words[n][1] for n in range(unsaid[0], -1, -1) if n in timing.words)
            time = next(before, 0.0)
        timing.mismatches.append(Mismatch(time, text.quote(unsaid), heard.text.quote(instead)))
