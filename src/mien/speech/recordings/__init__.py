"""A person's recorded speech as an `Utterance`: from a transcript, a TextGrid, or nothing.

    clips       cuts the recording at its pauses, which keeps time linear and memory bounded
    following   aligns a transcript clip by clip, and sets aside the clips that do not clearly fit
    listening   finds speech among other sound, and asks Whisper for its words
    comparing   settles, by the sound, each difference between heard and written words
    hearing     joins those four
    textgrid    reads a TextGrid's words and phones, and `labelled` completes them
    intonation  hears accents and boundaries, in what `measuring` takes from the `contours`

Importing this package loads none of them.
"""

from typing import TYPE_CHECKING

from mien.files import PathLike

if TYPE_CHECKING:
    from mien.script import Script
    from mien.speech.lexicon import Lexicon
    from mien.speech.utterance import Utterance

__all__ = ["read_recording", "whisper_cached"]

_PLACES_NAMED = 3


def read_recording(
    audio: PathLike,
    script: "Script | None" = None,
    timings: PathLike | None = None,
    lexicon: "Lexicon | None" = None,
) -> "Utterance":
    """Return the whole recording, unshifted, with its words and phones timed.

    `script` is the transcript, and each of its tokens becomes one word. `timings` is a TextGrid.
    With neither, the words are Whisper's. Where nobody speaks, there are no words and no phones,
    whatever the script says, and a warning. The phones follow the sound, not a wrong transcript.
    So do accents, boundaries and prominence, except where the script marks them.
    """
    from mien.errors import warn
    from mien.performance import SAMPLE_RATE
    from mien.speech.audio import read_audio
    from mien.speech.recordings import hearing
    from mien.speech.recordings.intonation import with_intonation
    from mien.speech.recordings.text import ordered_phones, written_words
    from mien.speech.utterance import Utterance

    recording = read_audio(audio)
    tokens = script.tokens if script else ()
    if timings is not None:
        from mien.speech.recordings.labelled import time_labels

        text, timing = time_labels(recording, str(audio), timings, tokens, lexicon)
    elif tokens:
        text, timing = hearing.time_transcript(recording, tokens, lexicon)
    else:
        text, timing = hearing.transcribe(recording, lexicon, str(audio))
    if not timing.phones:
        why = "the transcript does not match: " if tokens else ""
        warn(f"{audio}: {why}no speech was found in it, so the mouth stays still. Check the file.")
        return Utterance(recording)
    if places := sorted(timing.mismatches, key=lambda mismatch: mismatch.time):
        more = len(places) - _PLACES_NAMED
        warn(
            f"{audio}: the transcript does not match {timings or 'the recording'}: "
            + "; ".join(map(str, places[:_PLACES_NAMED]))
            + (f"; and in {more} more" if more > 0 else "")
            + ". The lips follow the recording. Correct the transcript for the captions."
        )
    words = written_words(text, timing, len(recording) / SAMPLE_RATE)
    return with_intonation(Utterance(recording, words, ordered_phones(timing.phones)), text.tokens)


def whisper_cached() -> bool:
    """Return whether Whisper can run without a download. Nothing heavy is imported."""
    from mien.speech.recordings.conversion import is_cached

    return is_cached()
