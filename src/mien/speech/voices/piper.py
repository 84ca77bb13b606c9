"""Piper (GPL): neural voices, here with the length of every phone under our control."""

import json
import logging
import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from piper import PiperConfig, PiperVoice

from mien.errors import InputError, SetupError
from mien.files import read_text
from mien.performance import Phone
from mien.speech.voices import ipa
from mien.speech.voices.engine import Said, Take, text_of
from mien.speech.voices.vits import Network

_EARLY = 0.022
"""Seconds by which the lips reach a phone before the network's own time for it, at rate 1."""
_SILENT = 0.25
"""Seconds at a comma that must be a pause."""
_LOCK = threading.Lock()


def load(model: Path, config: Path) -> "Piper":
    """Return the voice in these files. The last two are kept, so that actors share them."""
    with _LOCK:
        return _loaded(model.absolute(), config.absolute(), model.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _loaded(model: Path, config: Path, _changed: int) -> "Piper":
    text = read_text(config, "voice's settings", 10_000_000)
    try:
        settings = json.loads(text)
        parsed = PiperConfig.from_dict(settings)
        language = settings.get("language", {}).get("code") or parsed.espeak_voice
        if not all(symbol in parsed.phoneme_id_map for symbol in "_^$"):
            raise KeyError("phoneme_id_map")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        fault = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(
            f"{config}: these are not the settings of a Piper voice ({fault}). "
            "Use the .onnx.json file that came with the voice."
        ) from None
    return Piper(model, parsed, str(language).lower().replace("_", "-"))


class Piper:
    needs_aligning = True
    reads_ipa = True
    rates = (0.7, 1.0)  # Hurried, the network swallows phones; a shortened waveform keeps them.

    def __init__(self, model: Path, config: PiperConfig, language: str) -> None:
        self.language = language
        self._name = model.name
        self._config = config
        self._network = Network(model, config.default_speaker_id)
        self._reader = PiperVoice(self._network.session, config)
        logging.getLogger("piper").addHandler(logging.NullHandler())
        self._symbols("a")

    def _symbols(self, text: str) -> list[str]:
        """Return Piper's reading of the text. Piper locks its own eSpeak, and sets the language."""
        try:
            sentences = self._reader.phonemize(text)
        except ImportError as error:
            raise SetupError(
                f"{self._name}: this voice needs the package {error.name}. Install piper-tts with "
                f"the extra for its language, as in piper-tts[{self.language[:2]}]."
            ) from error
        except RuntimeError as error:
            raise InputError(
                f"{self._name}: Piper cannot read its language, '{self._config.espeak_voice}' "
                f'({error}). Check "espeak" in the voice\'s .onnx.json file.'
            ) from error
        symbols = [symbol for sentence in sentences for symbol in (" ", *sentence)][1:]
        return [symbol for symbol in symbols if symbol in self._config.phoneme_id_map]

    def size(self, word: str) -> int:
        return len(word) if word.isascii() and word.isalpha() else len(self._symbols(word))

    def say(self, line: Sequence[Said], rate: float) -> Take:
        config = self._config
        words = text_of(line, self.language)
        text = " ".join(word + said.mark for word, said in zip(words, line, strict=True))
        symbols = self._symbols(text)
        sounds = ipa.sounds(symbols)
        phones: list[list[Phone]] = [[] for _ in line]
        if not sounds:
            return Take(np.zeros(0, np.float32), config.sample_rate, phones)
        alone = [self._symbols(word) for word in words]
        apart = [ipa.sounds(each) for each in alone]
        owners = ipa.owners(sounds, apart)
        if any(said.phones for said in line):
            for word, said in reversed(list(enumerate(line))):
                own = [sound for sound, owner in zip(sounds, owners, strict=True) if owner == word]
                given = [symbol for symbol in said.phones if symbol in config.phoneme_id_map]
                if own and ipa.sounds(given):
                    symbols[own[0].start : own[-1].end] = alone[word] = given
            sounds, apart = ipa.sounds(symbols), [ipa.sounds(each) for each in alone]
            owners = ipa.owners(sounds, apart)
        if any(said.accented for said in line) and {"ˈ", "ʌ"} <= config.phoneme_id_map.keys():
            symbols = _with_accents(symbols, sounds, owners, line, alone)
            sounds = ipa.sounds(symbols)
            owners = ipa.owners(sounds, apart)

        ids, firsts = self._ids(symbols)
        stretch = np.full(len(ids), 1 / rate)
        for sound, word in zip(sounds, owners, strict=True):
            stretch[firsts[sound.start] : firsts[sound.end]] *= line[word].stretch_of(sound.stress)
        lengths = self._network.lengths(ids, config.length_scale) * stretch
        for (sound, word), (following, _) in pairwise(zip(sounds, owners, strict=True)):
            # Some voices run through a comma. Given time there, they end the word and fall silent.
            if line[word].pause and "".join(symbols[sound.end : following.start]).strip():
                between = lengths[firsts[sound.end] : firsts[following.start]]
                between *= max(_SILENT * config.sample_rate / config.hop_length / between.sum(), 1)
        frames = _whole(lengths)
        audio = self._network.sound(ids, frames)

        times = np.concatenate([[0], np.cumsum(frames)]) * len(audio) / frames.sum()
        times = np.maximum(times / config.sample_rate - _EARLY / rate, 0)
        for i, (sound, word) in enumerate(zip(sounds, owners, strict=True)):
            # A space between words is no silence: it is the start of the next phone.
            joined = i > 0 and not "".join(symbols[sounds[i - 1].end : sound.start]).strip()
            start = times[firsts[sounds[i - 1].end if joined else sound.start]]
            end = times[firsts[sound.end]]
            phones[word].append(Phone(sound.phone, float(start), float(end), sound.stress))
        return Take(audio, config.sample_rate, phones)

    def _ids(self, symbols: Sequence[str]) -> tuple[list[int], list[int]]:
        """Return the network's input, and where each symbol starts in it, with its leading pad."""
        table = self._config.phoneme_id_map
        ids, firsts = list(table["^"]), []
        for symbol in (*symbols, "$"):
            firsts.append(len(ids))
            ids += [*table["_"], *table[symbol]]
        return ids, firsts


def _with_accents(
    symbols: Sequence[str],
    sounds: Sequence[ipa.Sound],
    owners: Sequence[int],
    line: Sequence[Said],
    alone: Sequence[Sequence[str]],
) -> list[str]:
    """Return the symbols with each accented word that had no main stress in its full form."""
    result = list(symbols)
    for word in reversed(range(len(line))):
        own = [sound for sound, owner in zip(sounds, owners, strict=True) if owner == word]
        if line[word].accented and own and all(sound.stress != 1 for sound in own):
            result[own[0].start : own[-1].end] = _stressed(alone[word])
    return result


def _stressed(symbols: Sequence[str]) -> list[str]:
    """Return a word with a main stress, which eSpeak denies to "you" even when it stands alone."""
    plain = [symbol for symbol in symbols if symbol != "ˌ"]
    vowels = [at for at, symbol in enumerate(plain) if symbol[0] in ipa.VOWELS]
    if "ˈ" in symbols or not vowels:
        return list(symbols)
    at = next((at for at in vowels if plain[at] not in "əɐ"), vowels[0])
    return [*plain[:at], "ˈ", "ʌ" if plain[at] in "əɐ" else plain[at], *plain[at + 1 :]]


def _whole(lengths: NDArray[np.float64]) -> NDArray[np.int64]:
    """Round lengths so that their running total, and so the rate, stays true."""
    return np.diff(np.rint(np.cumsum(lengths)), prepend=0).astype(np.int64)
