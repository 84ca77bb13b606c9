"""Piper (GPL): neural voices, here with the length of every phone under our control."""

import json
import logging
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from piper import PiperConfig, PiperVoice

from mien.errors import InputError, SetupError
from mien.files import read_text
from mien.speech.voices.engine import Said, Take
from mien.speech.voices.symbols import Transcription
from mien.speech.voices.vits import Network

_EARLY = 0.022
"""Seconds by which the lips reach a phone before the network's own time for it, at rate 1."""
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
        spelt = Transcription(line, self.language, self._symbols, config.phoneme_id_map)
        if not spelt.sounds:
            return Take(np.zeros(0, np.float32), config.sample_rate, [[] for _ in line])
        ids, firsts = self._ids(spelt.symbols)
        wished = self._network.lengths(ids, config.length_scale)
        frames = spelt.frames(wished, firsts, rate, config.sample_rate / config.hop_length)
        audio = self._network.sound(ids, frames)
        phones = spelt.phones(frames, firsts, len(audio) / config.sample_rate, _EARLY / rate)
        return Take(audio, config.sample_rate, phones)

    def _ids(self, symbols: Sequence[str]) -> tuple[list[int], list[int]]:
        """Return the network's input, and where each symbol starts in it, with its leading pad."""
        table = self._config.phoneme_id_map
        ids, firsts = list(table["^"]), []
        for symbol in (*symbols, "$"):
            firsts.append(len(ids))
            ids += [*table["_"], *table[symbol]]
        return ids, firsts
