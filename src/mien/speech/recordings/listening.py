"""Finding speech among other sound, and its words: by Whisper, or by pocketsphinx without it."""

from functools import cached_property
from typing import Any

from mien.errors import SetupError
from mien.script import Token
from mien.speech.recordings.clips import Clip, Span
from mien.speech.recordings.conversion import whisper_folder
from mien.speech.recordings.text import plain_tokens
from mien.speech.sphinx import FRAME, RATE, dictate, levelled

_TOKENS_A_SECOND = 14
_SHORTEST_PASS, _LAST_START = 1.2, 0.15
MARGIN, _BRIDGE = 35, 200
"""Frames kept on each side of speech, and the least that is worth cutting out between."""


def speech_in(clip: Clip) -> Clip | None:
    """Return the clip without its music and noise, or None where nobody speaks in it."""
    from faster_whisper import vad  # type: ignore[import-untyped,unused-ignore]

    options = vad.VadOptions(
        threshold=0.5,
        neg_threshold=0.2,
        min_speech_duration_ms=150,
        min_silence_duration_ms=100,
        speech_pad_ms=0,
    )
    step = round(FRAME * RATE)
    kept: list[Span] = []
    for part in vad.get_speech_timestamps(levelled(clip.audio(), 0.2), options):
        start, end = max(part["start"] // step - MARGIN, 0), part["end"] // step + MARGIN
        kept.append((kept[-1][1] if kept and start - kept[-1][1] < _BRIDGE else start, end))
    speech = clip.only(kept)
    return speech if speech.spans else None


class Listener:
    """Whisper, loaded on first use. Its memory is given back when the `with` block ends."""

    lack: SetupError | None = None
    """Why Whisper cannot be used, once that has been found out."""

    def __enter__(self) -> "Listener":
        return self

    def __exit__(self, *_: object) -> None:
        if whisper := self.__dict__.pop("_whisper", None):
            whisper.model.unload_model()

    @cached_property
    def _whisper(self) -> Any:
        from faster_whisper import WhisperModel

        try:
            folder = whisper_folder()
            return WhisperModel(str(folder), device="cpu", compute_type="int8")
        except SetupError as error:
            self.lack = error
        except RuntimeError as error:
            self.lack = SetupError(f"{folder}: Whisper cannot be loaded ({error}). Delete it.")
        return None

    def languages(self, clip: Clip) -> dict[str, float]:
        """Return the odds of each language, by Whisper's codes; none without Whisper."""
        if self._whisper is None:
            return {}
        return dict(self._whisper.detect_language(levelled(clip.audio(), 0.2))[2])

    def hear(self, clip: Clip, language: str) -> tuple[Token, ...]:
        """Return the words in a clip of speech, as they would be written."""
        if self._whisper is None:
            return plain_tokens(dictate(clip.audio())) if language == "en" else ()
        texts = []
        rest: Clip | None = clip
        # Whisper may stop early, as where another person takes over; so it is given the rest.
        while rest:
            text, end = self._transcribe(rest, language)
            texts.append(text)
            if end < _SHORTEST_PASS or rest.seconds - end < _SHORTEST_PASS:
                break
            rest = speech_in(rest.only([(round(end / FRAME), round(rest.seconds / FRAME))]))
        return plain_tokens(" ".join(texts))

    def _transcribe(self, clip: Clip, language: str) -> tuple[str, float]:
        """Return the text of one pass and the second at which it ends. Guesses are left out."""
        limit = min(round(12 + clip.seconds * _TOKENS_A_SECOND), 440)
        for beams, penalty in ((1, 1.0), (5, 1.3)):
            segments, _ = self._whisper.transcribe(
                levelled(clip.audio(), 0.2),
                language=language,
                beam_size=beams,
                repetition_penalty=penalty,
                temperature=0.0,
                condition_on_previous_text=False,
                max_new_tokens=limit,
            )
            kept = []
            for segment in segments:
                if segment.seek or segment.start > clip.seconds - _LAST_START:
                    break
                kept.append(segment)
                if segment.end > clip.seconds - _SHORTEST_PASS / 2:
                    break
            if not kept:
                break
            looping = sum(len(segment.tokens) for segment in kept) >= limit - 1
            if not looping:
                return " ".join(segment.text for segment in kept), float(kept[-1].end)
        return "", 0.0
