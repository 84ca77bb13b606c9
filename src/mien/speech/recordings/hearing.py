"""Timing the speech in a recording from its sound, with or without a transcript."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from mien.errors import warn
from mien.performance import Samples
from mien.progress import progress
from mien.script import Token
from mien.speech.dictionary import english_share
from mien.speech.lexicon import Lexicon
from mien.speech.recordings.clips import Clip, split, total_seconds
from mien.speech.recordings.comparing import Heard, reconcile
from mien.speech.recordings.following import Doubt, follow_text
from mien.speech.recordings.listening import Listener, espeak_language, speech_in
from mien.speech.recordings.text import Text, Timing


def time_transcript(
    recording: Samples, tokens: Sequence[Token], lexicon: Lexicon | None
) -> tuple[Text, Timing]:
    """Time a transcript. Whisper is asked only about the clips that do not clearly fit it."""
    clips = split(recording)
    text, timing = Text(tokens, lexicon, "en"), Timing()
    doubts = follow_text(clips, text, timing)
    doubted = [clip for doubt in doubts for clip in doubt.clips]
    language = "en"
    with Listener() as listener:
        if total_seconds(doubted) > sum(end - start for start, end in timing.words.values()):
            # An accent can pass for another language, so English spelling counts for much.
            odds = 300 if english_share(text.words) > 0.85 else 1
            language = listener.language(_longest(doubted), odds)
        if language != "en":
            text, timing = Text(tokens, lexicon, espeak_language(language)), Timing()
            doubted = _speech(clips)
            doubts = [Doubt(doubted, range(len(text)))]
        heard = _hear([doubt.clips for doubt in doubts], listener, lexicon, language)
    with progress("Comparing with the transcript", total_seconds(doubted)) as advance:
        for doubt, each in zip(doubts, heard, strict=True):
            reconcile(text, doubt.words, each, timing, advance)
    return text, timing


def transcribe(recording: Samples, lexicon: Lexicon | None, name: str) -> tuple[Text, Timing]:
    """Find the words of a recording, and time them."""
    clips = _speech(split(recording))
    with Listener() as listener:
        language = listener.language(_longest(clips), 3) if clips else "en"
        (heard,) = _hear([clips], listener, lexicon, language)
    if listener.lack:
        warn(
            f"{name}: it is transcribed without Whisper, as English and with many wrong words. "
            f"Give its transcript, or mend this: {listener.lack}"
        )
    timing = Timing()
    with progress("Aligning the words", total_seconds(clips)) as advance:
        reconcile(heard.text, range(len(heard.text)), heard, timing, advance)
    return heard.text, timing


def _longest(clips: Sequence[Clip]) -> Clip:
    return max(clips, key=lambda clip: clip.seconds)


def _speech(clips: Sequence[Clip]) -> list[Clip]:
    found = []
    with progress("Finding the speech", total_seconds(clips)) as advance:
        for clip in clips:
            found.append(speech_in(clip))
            advance(clip.seconds)
    return [clip for clip in found if clip]


def _hear(
    groups: Sequence[Sequence[Clip]], listener: Listener, lexicon: Lexicon | None, language: str
) -> list[Heard]:
    result = []
    with progress("Transcribing", sum(map(total_seconds, groups))) as advance:
        for clips in groups:
            tokens: list[Token] = []
            edges = [0]
            for clip in clips:
                tokens += listener.hear(clip, language)
                edges.append(len(tokens))
                advance(clip.seconds)
            text = Text(tokens, lexicon, espeak_language(language))
            words = pairwise(bisect_left(text.owners, edge) for edge in edges)
            result.append(Heard(text, [(c, range(*w)) for c, w in zip(clips, words, strict=True)]))
    return result
