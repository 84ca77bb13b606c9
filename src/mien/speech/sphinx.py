"""pocketsphinx, asked which path through a graph of words was said, and when.

Each question gets a new decoder, so no answer depends on an earlier one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mien.performance import Floats, Phone
from mien.speech.denoise import denoised
from mien.speech.dictionary import Pronunciation
from mien.speech.phonesets import is_vowel, nearest_english

RATE = 16_000
FRAME = 0.01
SHORTEST_PHONE = 3 * FRAME

_CENTRE = 0.005
"""Seconds by which a frame's sound lags its nominal time, since its window is 25.6 ms long."""
_LOUD, _HISS = 6000.0, 20.0
_HOLD, _STOPS = 10, ("p", "b", "t", "d", "k", "ɡ")
_BEAMS = (1e-80, 1e-300)
_STRAYS = {"fdict": str(Path(__file__).with_name("strays.dict")), "fillprob": 1e-3}
_STRAY_MISFIT = 60.0


class Arc(NamedTuple):
    """A way from one state to another: by saying word number `word`, or silently. No loops."""

    source: int
    target: int
    word: int | None = None
    odds: float = 1.0


@dataclass(frozen=True, slots=True)
class Route:
    words: list[tuple[int, list[Phone]]]
    """The number of each word that was said, and its phones."""
    misfit: Floats
    """For each frame, how far the route scored below the best sound that the search tried, in
    the decoder's units of a tenth of a nat. About 12 for the right words, and 50 for wrong ones."""


def chain(count: int) -> list[Arc]:
    """Return the graph of `count` words in a row. Its last state is `count`."""
    return [Arc(at, at + 1, at) for at in range(count)]


def follow(
    audio: Floats,
    words: Sequence[Sequence[Pronunciation]],
    arcs: Sequence[Arc],
    final: int,
    *,
    strays: bool = False,
) -> Route | None:
    """Return the likeliest route from state 0 to `final`, or None where none fits in the time.

    `audio` is at `RATE`; cost grows with the square of its length, so keep it under a minute.
    Each word has at least one pronunciation. Pauses may fall between any two words, and with
    `strays` so may a free loop of broad phones, which exposes speech that the words leave out.
    """
    from pocketsphinx import Decoder  # type: ignore[import-untyped,unused-ignore]

    if len(audio) < 2 * SHORTEST_PHONE * RATE or all(arc.word is None for arc in arcs):
        return None
    data = _prepared(audio)
    named = {
        f"w{number}({way + 1})" if way else f"w{number}": (number, sounds)
        for number in sorted({arc.word for arc in arcs if arc.word is not None})
        for way, sounds in enumerate(words[number])
    }
    steps = _steps(arcs, final)
    for beam in _BEAMS:
        options = {"beam": beam, "pbeam": beam, "wbeam": beam, **(_STRAYS if strays else {})}
        decoder = Decoder(lm=None, dict=None, bestpath=False, loglevel="FATAL", **options)
        for name, (_, sounds) in named.items():
            models = [model for phone, _ in sounds for model in nearest_english(phone)]
            decoder.add_word(name, " ".join(models), False)
        decoder.add_fsg("graph", decoder.create_fsg("graph", 0, final, steps))
        decoder.activate_search("graph")
        try:
            return _search(decoder, data, named, len(audio) / RATE)
        except RuntimeError:
            continue
    return None


def dictate(audio: Floats) -> str:
    """Return the English words that pocketsphinx hears. Whisper makes far fewer mistakes."""
    from pocketsphinx import Decoder

    decoder = Decoder(loglevel="FATAL")
    _decode(decoder, _prepared(audio))
    guess = decoder.hyp()
    return str(guess.hypstr) if guess else ""


def levelled(audio: Floats, loud: float) -> Floats:
    """Return the audio about zero, and scaled so that one sample in fifty is beyond `loud`."""
    samples = np.nan_to_num(np.asarray(audio, np.float32), posinf=0, neginf=0)
    samples -= samples.mean()
    sizes = np.abs(samples)
    samples *= loud / max(float(np.quantile(sizes, 0.98)), float(sizes.max()) / 30, 1e-9)
    return samples


def _steps(arcs: Sequence[Arc], final: int) -> list[tuple[int, int, float, str]]:
    """Return the same graph without silent arcs, across which pocketsphinx cannot time phones."""
    leaving: dict[int, list[Arc]] = defaultdict(list)
    for arc in arcs:
        leaving[arc.source].append(arc)

    def free(state: int, odds: float = 1.0) -> Iterator[tuple[int, float]]:
        yield state, odds
        for arc in leaving[state]:
            if arc.word is None:
                yield from free(arc.target, odds * arc.odds)

    steps = [(0, final, odds, "<sil>") for state, odds in free(0) if state == final]
    for source in sorted({0, *(arc.target for arc in arcs if arc.word is not None)}):
        for state, odds in free(source):
            for arc in leaving[state]:
                if arc.word is not None:
                    ends = {end: more for end, more in free(arc.target) if end == final}
                    for target, more in (ends | {arc.target: 1.0}).items():
                        steps.append((source, target, odds * arc.odds * more, f"w{arc.word}"))
    return steps


def _prepared(audio: Floats) -> bytes:
    # The hiss is there because the model has never heard digital silence, nor an empty band.
    samples = denoised(levelled(audio, _LOUD)) + np.random.default_rng(0).normal(
        0, _HISS, len(audio)
    )
    return np.clip(samples, -32768, 32767).astype(np.int16).tobytes()


def _decode(decoder: Any, data: bytes) -> None:
    decoder.start_utt()
    decoder.process_raw(data, full_utt=True)
    decoder.end_utt()


def _search(
    decoder: Any, data: bytes, named: dict[str, tuple[int, Pronunciation]], seconds: float
) -> Route:
    """Find the words in one pass and their phones in a second. Raises `RuntimeError`."""
    _decode(decoder, data)
    parts = list(decoder.seg() or ())
    if not parts:
        raise RuntimeError("no route reached the final state")
    misfit = np.full(decoder.n_frames(), _STRAY_MISFIT, np.float32)
    for part in parts:
        frames = misfit[part.start_frame : part.end_frame + 1]
        if len(frames) and not part.word.startswith("[STRAY"):
            frames[:] = -np.log(max(part.ascore, 1e-300)) / np.log(1.0001) / len(frames)
    if not any(part.word in named for part in parts):
        return Route([], misfit)
    decoder.set_alignment()
    _decode(decoder, data)

    def time(frame: int) -> float:
        return round(min(frame * FRAME + _CENTRE, seconds), 6)

    said = []
    free = -_HOLD - 1
    for word in decoder.get_alignment():
        if word.name not in named:
            continue
        number, sounds = named[word.name]
        edges = [model.start for model in word] + [word.start + word.duration]
        if edges != sorted(set(edges)):
            raise RuntimeError("the second pass lost the route")
        # A short silence is the start of a stop's closure, or of a vowel's glottal onset.
        if edges[0] - free <= _HOLD and (is_vowel(sounds[0][0]) or sounds[0][0] in _STOPS):
            edges[0] = free
        free = edges[-1]
        phones = []
        at = 0
        for phone, stress in sounds:
            first, at = at, at + len(nearest_english(phone))
            phones.append(Phone(phone, time(edges[first]), time(edges[at]), stress))
        said.append((number, phones))
    return Route(said, misfit)
