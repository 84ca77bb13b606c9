"""A line as the IPA symbols that a network reads, and the time that each of them is given."""

from collections.abc import Callable, Container, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mien.performance import Phone
from mien.speech.voices import ipa
from mien.speech.voices.engine import Said, text_of

_SILENT = 0.25
"""Seconds at a comma that must be a pause."""


class Transcription:
    """`read` turns text into symbols, all of them among those that the network has, `known`.

    A network may take several inputs for a symbol. So the methods need `firsts`: the place in the
    input at which each symbol starts, and lastly that at which they end.
    """

    def __init__(
        self,
        line: Sequence[Said],
        language: str,
        read: Callable[[str], list[str]],
        known: Container[str],
    ) -> None:
        words = text_of(line, language)
        self._line = line
        self._alone = [read(word) for word in words]
        self._spell(read(" ".join(w + said.mark for w, said in zip(words, line, strict=True))))
        if any(said.phones for said in line):
            self._spell(self._as_given(known))
        if any(said.accented for said in line) and "ˈ" in known and "ʌ" in known:
            self._spell(self._with_accents())

    def frames(
        self, wished: NDArray[np.float64], firsts: Sequence[int], rate: float, a_second: float
    ) -> NDArray[np.int64]:
        """Return the frames for each input, from those that the network would give it."""
        lengths = wished / rate
        owned = list(zip(self.sounds, self._owners, strict=True))
        for sound, word in owned:
            stretch = self._line[word].stretch_of(sound.stress)
            lengths[firsts[sound.start] : firsts[sound.end]] *= stretch
        for (sound, word), (following, _) in pairwise(owned):
            # Some voices run through a comma. Given time there, they end the word and fall silent.
            if self._line[word].pause and self._parted(sound, following):
                between = lengths[firsts[sound.end] : firsts[following.start]]
                between *= max(_SILENT * a_second / between.sum(), 1)
        # The running total is rounded, so that the rate stays true.
        return np.diff(np.rint(np.cumsum(lengths)), prepend=0).astype(np.int64)

    def phones(
        self, frames: NDArray[np.int64], firsts: Sequence[int], seconds: float, early: float
    ) -> list[list[Phone]]:
        """Return each word's phones in so many seconds of sound, `early` before their frames."""
        times = np.concatenate([[0], np.cumsum(frames)]) * seconds / frames.sum()
        times = np.maximum(times - early, 0)
        phones: list[list[Phone]] = [[] for _ in self._line]
        for i, (sound, word) in enumerate(zip(self.sounds, self._owners, strict=True)):
            # A space between words is no silence: it is the start of the next phone.
            joined = i > 0 and not self._parted(self.sounds[i - 1], sound)
            start = times[firsts[self.sounds[i - 1].end if joined else sound.start]]
            end = times[firsts[sound.end]]
            phones[word].append(Phone(sound.phone, float(start), float(end), sound.stress))
        return phones

    def _spell(self, symbols: list[str]) -> None:
        self.symbols, self.sounds = symbols, ipa.sounds(symbols)
        self._owners = ipa.owners(self.sounds, [ipa.sounds(each) for each in self._alone])

    def _of_word(self, word: int) -> list[ipa.Sound]:
        return [s for s, owner in zip(self.sounds, self._owners, strict=True) if owner == word]

    def _parted(self, sound: ipa.Sound, following: ipa.Sound) -> bool:
        return bool("".join(self.symbols[sound.end : following.start]).strip())

    def _as_given(self, known: Container[str]) -> list[str]:
        """Return the symbols with the writer's own pronunciations in place."""
        result = list(self.symbols)
        for word, said in reversed(list(enumerate(self._line))):
            own, given = self._of_word(word), [each for each in said.phones if each in known]
            if own and ipa.sounds(given):
                result[own[0].start : own[-1].end] = self._alone[word] = given
        return result

    def _with_accents(self) -> list[str]:
        """Return the symbols with each accented word that had no main stress in its full form."""
        result = list(self.symbols)
        for word, said in reversed(list(enumerate(self._line))):
            own = self._of_word(word)
            if said.accented and own and all(sound.stress != 1 for sound in own):
                result[own[0].start : own[-1].end] = _stressed(self._alone[word])
        return result


def _stressed(symbols: Sequence[str]) -> list[str]:
    """Return a word with a main stress, which eSpeak denies to "you" even when it stands alone."""
    plain = [symbol for symbol in symbols if symbol != "ˌ"]
    vowels = [at for at, symbol in enumerate(plain) if symbol[0] in ipa.VOWELS]
    if "ˈ" in symbols or not vowels:
        return list(symbols)
    at = next((at for at in vowels if plain[at] not in "əɐ"), vowels[0])
    return [*plain[:at], "ˈ", "ʌ" if plain[at] in "əɐ" else plain[at], *plain[at + 1 :]]
