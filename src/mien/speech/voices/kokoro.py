"""Kokoro: one larger network for many voices, each of which is a table of style vectors."""

import re
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mien.errors import InputError
from mien.performance import Floats
from mien.speech.voices import espeak, kokoro_catalogue
from mien.speech.voices.engine import Said, Take
from mien.speech.voices.graph import GIVEN, WISHED, opened
from mien.speech.voices.symbols import Transcription

_RATE, _FRAMES_A_SECOND = 24_000, 40
_STYLES = (510, 256)
"""A voice has a vector for each length of input."""
_EARLY = 0.065
"""Seconds by which the lips reach a phone before the network's own time for it."""
_CLAUSE = re.compile(r"(.+?)([,;:.?!]?)(?:(?<=[,;:.?!]) |$)")
_ENGLISH = str.maketrans("ʲrxɬ", "jɹkl")
"""Sounds that eSpeak gives to a few borrowed words, and that an English voice has not learnt."""
_LOCK = threading.Lock()


class Kokoro:
    needs_aligning = True
    reads_ipa = True
    rates = (0.7, 1.0)

    def __init__(self, voice: Path) -> None:
        """The network is downloaded only once the voice has been found to be sound."""
        self.language = kokoro_catalogue.language(voice.stem)
        self._styles = _styles(voice)
        self._ids = kokoro_catalogue.vocabulary()
        self._model = kokoro_catalogue.model()
        with _LOCK:
            self._session = _loaded(self._model, self._model.stat().st_mtime_ns)

    def size(self, word: str) -> int:
        return len(self._symbols(word))

    def say(self, line: Sequence[Said], rate: float) -> Take:
        spelt = Transcription(line, self.language, self._symbols, self._ids)
        if not spelt.sounds:
            return Take(np.zeros(0, np.float32), _RATE, [[] for _ in line])
        if len(spelt.symbols) >= _STYLES[0]:
            raise InputError(
                f"The word '{line[0].word[:20]}…' is too long for Kokoro, which says up to "
                f"{_STYLES[0] - 1} sounds at a time. Break it with spaces."
            )
        ids = [0, *(self._ids[symbol] for symbol in spelt.symbols), 0]
        firsts = range(1, len(ids))
        one_frame = np.arange(len(ids)) == 0  # The runtime cannot skip making sound: make little.
        wished = self._run(WISHED, ids, one_frame).astype(np.float64)
        frames = spelt.frames(wished, firsts, rate, _FRAMES_A_SECOND)
        audio = self._run(self._session.get_outputs()[0].name, ids, frames)
        return Take(audio, _RATE, spelt.phones(frames, firsts, len(audio) / _RATE, _EARLY))

    def _symbols(self, text: str) -> list[str]:
        clauses = _CLAUSE.findall(text)
        read = espeak.transcribed([words for words, _ in clauses], self.language)
        written = " ".join(own.strip() + mark for own, (_, mark) in zip(read, clauses, strict=True))
        if self.language.startswith("en"):
            written = written.translate(_ENGLISH)
        return [symbol for symbol in written if symbol in self._ids]

    def _run(self, output: str, ids: Sequence[int], frames: NDArray[Any]) -> Floats:
        inputs = {
            "input_ids": np.array([ids], np.int64),
            "style": self._styles[None, len(ids) - 2],
            "speed": np.ones(1, np.float32),
            GIVEN: frames.astype(np.float32)[None],
        }
        try:
            return np.asarray(self._session.run([output], inputs)[0], np.float32).reshape(-1)
        except Exception as error:  # The runtime's errors have no base.
            raise InputError(
                f"{self._model}: Kokoro cannot speak ({str(error)[:120]}). "
                "Delete the file and download it again."
            ) from error


@lru_cache(maxsize=1)
def _loaded(model: Path, _changed: int) -> Any:
    return opened(model, "Kokoro model", "Clip")


def _styles(voice: Path) -> Floats:
    try:
        whole = voice.stat().st_size == 4 * _STYLES[0] * _STYLES[1]
        styles = np.fromfile(voice, "<f4") if whole else np.array([np.nan])
    except OSError as error:
        raise InputError(f"{voice}: the voice cannot be read: {error.strerror}.") from None
    if not np.isfinite(styles).all():
        raise InputError(
            f"{voice}: this is not a Kokoro voice, or it is damaged. Use a file of 522,240 bytes "
            f"from the folder 'voices' of {kokoro_catalogue.REPO}."
        )
    return np.asarray(styles.reshape(_STYLES), np.float32)
