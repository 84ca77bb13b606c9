"""Timing a recording from a TextGrid, and filling in whatever the grid leaves out."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from mien.errors import InputError, warn
from mien.files import PathLike
from mien.performance import SAMPLE_RATE, Phone, Samples, shifted
from mien.progress import progress
from mien.script import Token
from mien.speech.align import align_ways
from mien.speech.dictionary import stresses_like
from mien.speech.lexicon import Lexicon
from mien.speech.phonesets import is_vowel
from mien.speech.recordings.clips import Clip, split
from mien.speech.recordings.hearing import time_transcript
from mien.speech.recordings.languages import espeak_language, language_of, looks_foreign
from mien.speech.recordings.listening import Listener
from mien.speech.recordings.matching import Unit, letters, match, models
from mien.speech.recordings.text import Text, Timing, ordered_phones, plain_tokens, spread
from mien.speech.recordings.textgrid import Grid, Label, read_textgrid
from mien.speech.sphinx import FRAME

_SLACK = 0.25
"""Seconds by which a grid may outlast its audio, or fall short of it, without remark."""
_LONGEST_RUN, _LONGEST_PAUSE = 20.0, 1.0
_STRESSED_SECONDS = 0.09

_Entry = tuple[Label, range]
"""A label of the word tier, and the numbers of its spoken words."""


def time_labels(
    recording: Samples, name: str, path: PathLike, tokens: Sequence[Token], lexicon: Lexicon | None
) -> tuple[Text, Timing]:
    """Return the transcript, or else the grid's own words, timed as the grid says."""
    grid = _fitted(read_textgrid(path), len(recording) / SAMPLE_RATE, path, name)
    timing = Timing()
    for label, sounds in grid.phones:
        timing.phones += spread(tuple(sounds), label.start, label.end)
    written = [plain_tokens(label.text) for label in grid.words]
    own = Text([token for each in written for token in each], lexicon, "en")
    language = "en"
    spelt = own.words or Text(tokens, lexicon, "en").words
    if not (grid.phones and own.words) and looks_foreign(spelt):
        with Listener() as listener:
            language = espeak_language(language_of(split(recording), spelt, listener))
        own = Text(own.tokens, lexicon, language)
    edges = [bisect_left(own.owners, at) for at in np.cumsum([0, *map(len, written)])]
    entries = [(w, range(*e)) for w, e in zip(grid.words, pairwise(edges), strict=True)]
    _complete(recording, [entry for entry in entries if entry[1]], own, timing, lexicon)
    text = Text(tokens, lexicon, language) if tokens else own
    if tokens and not own.words:
        _match_phones(text, range(len(text)), timing.phones, timing)
    if grid.phones and not any(stress for _, sounds in grid.phones for _, stress in sounds):
        timing.phones = _stressed(ordered_phones(timing.phones), own or text, timing)
    if tokens and own.words:
        units = [u for n, times in sorted(timing.words.items()) for u in _letters(own, n, *times)]
        match(text, [letters(word) for word in text.words], units, timing)
    return text, timing


def _fitted(grid: Grid, duration: float, path: PathLike, name: str) -> Grid:
    """Return the grid within the audio's length, or say how the two do not fit."""
    # Praat's "Extract part" keeps the times of the whole, though the sound that it saves does not.
    extract = grid.end > duration + _SLACK and abs(grid.end - grid.start - duration) < _SLACK
    shift = grid.start if extract or grid.start < 0 else 0.0
    labels = [*grid.words, *(label for label, _ in grid.phones)]
    last = max((label.end for label in labels), default=shift) - shift
    lengths = f"the TextGrid runs to {grid.end - shift:.2f} s, but {name} lasts {duration:.2f} s"
    if last > duration + _SLACK:
        raise InputError(f"{path}: {lengths}. Give the TextGrid that was made for this audio.")
    if abs(grid.end - shift - duration) > _SLACK:
        warn(f"{path}: {lengths}. Check that it was made for this audio.")

    def moved(label: Label) -> Label:
        start, end = (min(max(t - shift, 0.0), duration) for t in (label.start, label.end))
        return Label(round(start, 6), round(end, 6), label.text)

    words = [moved(label) for label in grid.words]
    return Grid(0.0, duration, words, [(moved(label), sounds) for label, sounds in grid.phones])


def _complete(
    recording: Samples, entries: list[_Entry], text: Text, timing: Timing, lexicon: Lexicon | None
) -> None:
    """Time the words of each label, and align those that the grid gives no phones."""
    given = list(timing.phones)
    middles = [(phone.start + phone.end) / 2 for phone in given]
    bare = []
    for label, words in entries:
        inside = given[bisect_left(middles, label.start) : bisect_left(middles, label.end)]
        timing.share(words, label.start, label.end)
        if not inside:
            bare.append((label, words))
        elif len(words) > 1:
            found = Timing()
            _match_phones(text, words, inside, found)
            timing.words |= found.words
    with progress("Aligning the TextGrid", len(bare)) as advance:
        for run in _runs(bare):
            if run[0][0].end - run[0][0].start > _LONGEST_RUN:
                _align_passage(recording, *run[0], text, timing, lexicon)
            else:
                _align_run(recording, run, text, timing)
            advance(len(run))


def _runs(entries: Sequence[_Entry]) -> Iterator[list[_Entry]]:
    """Yield neighbouring labels together, since phones are aligned best in their context."""
    run: list[_Entry] = []
    for label, words in entries:
        if run and (
            words.start != run[-1][1].stop
            or label.start - run[-1][0].end > _LONGEST_PAUSE
            or label.end - run[0][0].start > _LONGEST_RUN
        ):
            yield run
            run = []
        run.append((label, words))
    if run:
        yield run


def _align_run(recording: Samples, run: Sequence[_Entry], text: Text, timing: Timing) -> None:
    first, last = int(run[0][0].start / FRAME), int(run[-1][0].end / FRAME) + 1
    clip = Clip(recording, ((first, last),))
    offset = run[0][1].start
    aligned = align_ways(clip.audio(), text.ways[offset : run[-1][1].stop])
    for label, words in run:
        if aligned is None:
            for number in words:
                timing.phones += spread(text.ways[number][0], *timing.words[number])
            continue
        found = [clip.placed(aligned[number - offset]) for number in words]
        old = sorted({t for phones in found for phone in phones for t in (phone.start, phone.end)})
        # A word fills its label; a phrase may have quiet at its ends.
        phrase = text.owners[words[0]] != text.owners[words[-1]]
        new = [label.start, *old[1:-1], label.end]
        if any(b - a < FRAME for a, b in pairwise(new)):
            new = np.interp(old, (old[0], old[-1]), (label.start, label.end)).round(6).tolist()
        elif phrase:
            new[0], new[-1] = max(old[0], label.start), min(old[-1], label.end)
        moves = dict(zip(old, new, strict=True))
        for number, phones in zip(words, found, strict=True):
            timing.add(number, [replace(p, start=moves[p.start], end=moves[p.end]) for p in phones])


def _align_passage(
    recording: Samples,
    label: Label,
    words: range,
    text: Text,
    timing: Timing,
    lexicon: Lexicon | None,
) -> None:
    """Align one long label as a transcript of its own."""
    part = recording[round(label.start * SAMPLE_RATE) : round(label.end * SAMPLE_RATE)]
    tokens = text.tokens[text.owners[words[0]] : text.owners[words[-1]] + 1]
    _, found = time_transcript(part, tokens, lexicon)
    timing.phones += shifted(found.phones, label.start)
    for at, number in enumerate(words):
        del timing.words[number]
        if times := found.words.get(at):
            timing.words[number] = (times[0] + label.start, times[1] + label.start)


def _letters(text: Text, number: int, start: float, end: float) -> list[Unit]:
    found = letters(text.words[number])
    edges = np.linspace(start, end, len(found) + 1).tolist()
    shown = [*found[:-1], found[-1] + " "]
    return [Unit(letter, edges[n], edges[n + 1], shown[n]) for n, letter in enumerate(found)]


def _match_phones(text: Text, words: range, phones: Sequence[Phone], timing: Timing) -> None:
    units = [Unit(model, p.start, p.end, p.phone) for p in phones for model in models([p.phone])]
    spelt = [models(text.phones([number])) for number in words]
    match(text, spelt, units, timing, words.start)


def _stressed(phones: Sequence[Phone], text: Text, timing: Timing) -> list[Phone]:
    """Stress phones as their word is stressed, or where there is none, the long full vowels."""
    words = sorted(timing.words.items())
    ends = [end for _, (_, end) in words]

    def word_of(phone: Phone) -> int | None:
        middle = (phone.start + phone.end) / 2
        at = bisect_left(ends, middle)
        return words[at][0] if at < len(words) and words[at][1][0] <= middle else None

    result = []
    for number, group in groupby(phones, word_of):
        each = list(group)
        if number is None:
            stresses = [
                int(
                    is_vowel(p.phone)
                    and p.phone not in "əɚ"
                    and p.end - p.start >= _STRESSED_SECONDS
                )
                for p in each
            ]
        else:
            stresses = stresses_like([p.phone for p in each], text.ways[number][0])
        result += [replace(p, stress=s) for p, s in zip(each, stresses, strict=True)]
    return result
