"""Timing the speech in a recording from its sound, with or without a transcript."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

from mien.errors import warn
from mien.performance import Samples
from mien.progress import progress
from mien.script import Token
from mien.speech.lexicon import Lexicon
from mien.speech.recordings.clips import Clip, split, total_seconds
from mien.speech.recordings.comparing import Heard, reconcile
from mien.speech.recordings.following import Doubt, Sifted, follow_text, is_clear
from mien.speech.recordings.languages import espeak_language, language_of
from mien.speech.recordings.listening import Listener, speech_in
from mien.speech.recordings.text import Text, Timing

_ROOM_FOR_WORDS = 1.0
"""Seconds that were set aside as noise, and are worth a second hearing."""


def time_transcript(
    recording: Samples, tokens: Sequence[Token], lexicon: Lexicon | None
) -> tuple[Text, Timing]:
    """Time a transcript. Whisper is asked only about the clips that do not clearly fit it."""
    clips = split(recording)
    text, timing = Text(tokens, lexicon, "en"), Timing()
    doubts = follow_text(clips, text, timing)
    doubted = _speech(clip for doubt in doubts for clip in doubt.clips)
    language = "en"
    with Listener() as listener:
        if total_seconds(doubted) > sum(end - start for start, end in timing.words.values()):
            language = language_of(doubted, text.words, listener)
        if language != "en":
            text, timing = Text(tokens, lexicon, espeak_language(language)), Timing()
            doubts = [Doubt(_sifted(clips), range(len(text)))]
        heard = _hear(doubts, text, listener, lexicon, language)
    _reconcile(text, doubts, heard, timing)
    if listener.lack and language != "en":
        timing.mismatches.clear()
        warn(
            "The transcript is not in English, and without Whisper its pronunciation is a guess. "
            f"{listener.lack}"
        )
    return text, timing


def transcribe(recording: Samples, lexicon: Lexicon | None, name: str) -> tuple[Text, Timing]:
    """Find the words of a recording, and time them."""
    clips = _sifted(split(recording))
    with Listener() as listener:
        language = language_of(_speech(clips), (), listener)
        nothing = Text((), None, "en")
        (heard,) = _hear([Doubt(clips, range(0))], nothing, listener, lexicon, language)
    if listener.lack:
        warn(
            f"{name}: it is transcribed without Whisper, as English and with many wrong words. "
            f"Give its transcript, or mend this: {listener.lack}"
        )
    timing = Timing()
    _reconcile(heard.text, [Doubt(clips, range(len(heard.text)))], [heard], timing)
    return heard.text, timing


def _speech(clips: Iterable[Sifted]) -> list[Clip]:
    return [clip.speech for clip in clips if clip.speech]


def _sifted(clips: Sequence[Clip]) -> list[Sifted]:
    found = []
    with progress("Finding the speech", total_seconds(clips)) as advance:
        for clip in clips:
            found.append(Sifted(clip, speech_in(clip)))
            advance(clip.seconds)
    return found


def _hear(
    doubts: Sequence[Doubt], text: Text, listener: Listener, lexicon: Lexicon | None, language: str
) -> list[Heard]:
    """Return what is heard in each doubt's clips."""
    result = []
    spelling = espeak_language(language)
    seconds = total_seconds([clip.whole for doubt in doubts for clip in doubt.clips])

    def hear(clip: Clip) -> tuple[Token, ...]:
        said = listener.hear(clip, language)
        # pocketsphinx's own guesses would beat any transcript, so only clear ones may contest it.
        unfair = listener.lack and text and not is_clear(clip, Text(said, lexicon, spelling))
        return () if unfair else said

    def shared(tokens: Sequence[Token], pairs: set[tuple[str, str]]) -> int:
        return len(pairs.intersection(pairwise(Text(tokens, lexicon, spelling).words)))

    with progress("Transcribing", seconds) as advance:
        for doubt in doubts:
            expected = set(pairwise(text.words[doubt.words.start : doubt.words.stop]))
            tokens: list[Token] = []
            clips, edges = [], [0]
            for whole, clip in doubt.clips:
                said = hear(clip) if clip else ()
                # Song and muffled speech can pass for noise; the transcript's words redeem them.
                if expected and whole.seconds - (clip.seconds if clip else 0.0) > _ROOM_FOR_WORDS:
                    more = hear(whole)
                    if shared(more, expected) >= shared(said, expected) + min(2, len(expected)):
                        clip, said = whole, more
                if clip:
                    tokens += said
                    clips.append(clip)
                    edges.append(len(tokens))
                advance(whole.seconds)
            heard = Text(tokens, lexicon, spelling)
            words = pairwise(bisect_left(heard.owners, edge) for edge in edges)
            numbered = [(clip, range(*each)) for clip, each in zip(clips, words, strict=True)]
            result.append(Heard(heard, numbered, thorough=listener.lack is None))
    return result


def _reconcile(text: Text, doubts: Sequence[Doubt], heard: Sequence[Heard], timing: Timing) -> None:
    seconds = total_seconds([clip for each in heard for clip, _ in each.clips])
    with progress("Aligning the words", seconds) as advance:
        for doubt, each in zip(doubts, heard, strict=True):
            reconcile(text, doubt.words, each, timing, advance)
