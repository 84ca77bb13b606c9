"""eSpeak NG: a voice that needs no download, and the pronunciation of any word."""

import atexit
import os
import shutil
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from mien.errors import InputError, SetupError, suggest
from mien.performance import Phone
from mien.speech.voices import ipa
from mien.speech.voices.engine import Said, Take, text_of
from mien.speech.voices.espeak_library import Library, Speech, synthesise
from mien.speech.voices.pronunciation import espeak_input
from mien.speech.voices.stretch import stretched

_USUAL = 165
"""Words a minute."""
_EARLY = 0.015
_CLOSURE = 0.045
"""Seconds: the library times a voiceless stop from its burst, after these."""
_LONGEST_PATH = 140
_LOCK = threading.RLock()


def _broken(error: Exception) -> SetupError:
    return SetupError(f"eSpeak NG failed: {error}. Install the package espeakng-loader again.")


def _reachable(data: str) -> str:
    """Return the data folder, or a passing copy where its path is one that eSpeak cannot take."""
    if len(os.fsencode(data)) <= _LONGEST_PATH and (data.isascii() or os.name != "nt"):
        return data
    scratch = tempfile.mkdtemp(prefix="mien-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    return str(shutil.copytree(data, Path(scratch, "espeak-ng-data")))


@cache
def _library() -> Library:
    import espeakng_loader  # type: ignore[import-untyped,unused-ignore]

    try:
        return Library(
            espeakng_loader.get_library_path(), _reachable(espeakng_loader.get_data_path())
        )
    except (OSError, RuntimeError) as error:
        raise _broken(error) from error


@cache
def _voice(name: str) -> str:
    """Return the library's name for a language with an optional variant, such as "en-us+f3"."""
    language, plus, variant = name.partition("+")
    language = language.lower().replace("_", "-")
    known = _library().languages()
    voice = known.get(language) or known.get(language.partition("-")[0])
    if not voice:
        raise InputError(
            f"eSpeak has no language '{language}'.{suggest(language, known)} "
            "Give a tag such as espeak:en-us, espeak:de or espeak:fr."
        )
    if not plus:
        return voice
    folder = Path(_library().paths[1], "voices", "!v")
    variants = {file.name.lower(): file.name for file in sorted(folder.iterdir())}
    if variant.lower() not in variants:
        raise InputError(
            f"eSpeak has no variant '{variant}'.{suggest(variant, variants)} "
            "Give one of f1 to f5 or m1 to m7, as in espeak:en-us+f3."
        )
    return f"{voice}+{variants[variant.lower()]}"


def transcribed(texts: Sequence[str], language: str) -> list[str]:
    """Return the IPA of each text, with a space between words and no punctuation."""
    with _LOCK:
        library = _library()
        library.select(_voice(language))  # This also clears what it expects of the next word.
        return [library.ipa(text) for text in texts]


def _sounds(texts: Sequence[str], language: str) -> list[list[ipa.Sound]]:
    return [ipa.sounds(each) for each in transcribed(texts, language)]


def phonemes(word: str, language: str = "en-us") -> list[tuple[str, int]]:
    """Return a word's IPA phones, each with its stress: 1 (main), 2 or 0."""
    return [(sound.phone, sound.stress) for sound in _sounds([word], language)[0]]


class Espeak:
    needs_aligning = False
    rates = (1.0, 1.0)  # Its own speeds are no clearer, and are not in proportion.

    def __init__(self, name: str) -> None:
        with _LOCK:
            self._voice = _voice(name)
        self.language = name.partition("+")[0].lower().replace("_", "-")
        self.reads_ipa = self.language.startswith("en")

    def size(self, word: str) -> int:
        return len(phonemes(word, self.language))

    def say(self, line: Sequence[Said], rate: float) -> Take:
        words = text_of(line, self.language)
        text = " ".join(word + said.mark for word, said in zip(words, line, strict=True))
        together, *apart = _sounds([text, *words], self.language)
        owners = ipa.owners(together, apart)
        if any(said.phones for said in line):
            text, together, owners = _as_given(line, words, together, owners)
        try:
            speech = synthesise(_library(), self._voice, text, round(_USUAL * rate))
        except OSError as error:
            raise _broken(error) from error
        audio = (np.frombuffer(speech.pcm, np.int16) / 32768).astype(np.float32)
        heard = _for_lips(_heard(speech))
        phones: list[list[Phone]] = [[] for _ in line]

        # The events name no words, so they are matched with the sentence's written IPA.
        stresses = _stresses(together, owners, line)
        places = ipa.matched([p.phone for p in heard], [sound.phone for sound in together])
        old, new, word = [0.0], [0.0], 0
        for phone, place in zip(heard, places, strict=True):
            word, stress = (word, 0) if place is None else (owners[place], stresses[place])
            start = new[-1] + phone.start - old[-1]
            end = start + (phone.end - phone.start) * line[word].stretch_of(stress)
            phones[word].append(Phone(phone.phone, start, end, stress))
            old += [phone.start, phone.end]
            new += [start, end]
        if not np.allclose(old, new):
            audio = stretched(audio, speech.rate, old, new)
        return Take(audio, speech.rate, phones)


def _as_given(
    line: Sequence[Said], words: Sequence[str], sounds: list[ipa.Sound], owners: list[int]
) -> tuple[str, list[ipa.Sound], list[int]]:
    """Return the text, its sounds and their owners, with the writer's pronunciations."""
    owned = [(at, sound) for at, sound in zip(owners, sounds, strict=True) if not line[at].phones]
    owned += [(at, sound) for at, said in enumerate(line) for sound in ipa.sounds(said.phones)]
    owned.sort(key=lambda each: each[0])
    text = " ".join(
        (espeak_input(said.phones) if said.phones else word) + said.mark
        for word, said in zip(words, line, strict=True)
    )
    return text, [sound for _, sound in owned], [at for at, _ in owned]


def _stresses(
    sounds: Sequence[ipa.Sound], owners: Sequence[int], line: Sequence[Said]
) -> list[int]:
    """Return each sound's stress. An accented word without one gets it on its first vowel."""
    stresses = [sound.stress for sound in sounds]
    done = {word for sound, word in zip(sounds, owners, strict=True) if sound.stress == 1}
    for at, (sound, word) in enumerate(zip(sounds, owners, strict=True)):
        if line[word].accented and word not in done and sound.phone[0] in ipa.VOWELS:
            stresses[at] = 1
            done.add(word)
    return stresses


def _heard(speech: Speech) -> list[Phone]:
    """Return the phones of the library's events, some of which hold two, such as "əl"."""
    phones: list[Phone] = []
    ends = [at for _, at in speech.events[1:]] + [len(speech.pcm) // 2]
    for (name, start), end in zip(speech.events, ends, strict=False):
        parts = ipa.sounds(name) if end > start else []
        times = (np.linspace(start, end, len(parts) + 1) / speech.rate).tolist()
        phones += [Phone(part.phone, times[i], times[i + 1]) for i, part in enumerate(parts)]
    return phones


def _for_lips(phones: Sequence[Phone]) -> list[Phone]:
    """Return the phones a little earlier, with each voiceless stop holding its own closure."""
    moved: list[Phone] = []
    for phone in phones:
        start, end = (max(time - _EARLY, 0) for time in (phone.start, phone.end))
        if phone.phone in ("p", "t", "k", "tʃ"):
            earliest = (moved[-1].start + moved[-1].end) / 2 if moved else 0.0
            start = max(start - _CLOSURE, earliest)
            if moved:
                moved[-1] = replace(moved[-1], end=min(moved[-1].end, start))
        moved.append(replace(phone, start=start, end=end))
    return moved
