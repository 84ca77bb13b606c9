"""Timing the speech in a recording from its sound, with or without a transcript."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

from mien.errors import warn
from mien.performance import Samples
from mien.progress import progress
from mien.script import Token
from mien.speech.dictionary import english_share
from mien.speech.lexicon import Lexicon
from mien.speech.recordings.clips import Clip, split, total_seconds
from mien.speech.recordings.comparing import Heard, reconcile
from mien.speech.recordings.following import Doubt, Sifted, follow_text
from mien.speech.recordings.listening import Listener, espeak_language, speech_in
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
            # An accent can pass for another language, so English spelling counts for much.
            odds = 300 if english_share(text.words) > 0.85 else 1
            language = listener.language(_longest(doubted), odds)
        if language != "en":
            text, timing = Text(tokens, lexicon, espeak_language(language)), Timing()
            doubts = [Doubt(_sifted(clips), range(len(text)))]
        heard = _hear(doubts, text, listener, lexicon, language)
    _reconcile(text, doubts, heard, timing)
    return text, timing


def transcribe(recording: Samples, lexicon: Lexicon | None, name: str) -> tuple[Text, Timing]:
    """Find the words of a recording, and time them."""
    clips = _sifted(split(recording))
    with Listener() as listener:
        language = listener.language(_longest(speech), 3) if (speech := _speech(clips)) else "en"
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


def _longest(clips: Sequence[Clip]) -> Clip:
    return max(clips, key=lambda clip: clip.seconds)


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

    def shared(tokens: Sequence[Token], pairs: set[tuple[str, str]]) -> int:
        return len(pairs.intersection(pairwise(Text(tokens, lexicon, spelling).words)))

    with progress("Transcribing", seconds) as advance:
        for doubt in doubts:
            expected = set(pairwise(text.words[doubt.words.start : doubt.words.stop]))
            tokens: list[Token] = []
            clips, edges = [], [0]
            for whole, clip in doubt.clips:
                said = listener.hear(clip, language) if clip else ()
                # Song and muffled speech can pass for noise; the transcript's words redeem them.
                if expected and whole.seconds - (clip.seconds if clip else 0.0) > _ROOM_FOR_WORDS:
                    more = listener.hear(whole, language)
                    if shared(more, expected) >= shared(said, expected) + min(2, len(expected)):
                        clip, said = whole, more
                if clip:
                    tokens += said
                    clips.append(clip)
                    edges.append(len(tokens))
                advance(whole.seconds)
            heard = Text(tokens, lexicon, spelling)
            words = pairwise(bisect_left(heard.owners, edge) for edge in edges)
            result.append(Heard(heard, [(c, range(*w)) for c, w in zip(clips, words, strict=True)]))
    return result


def _reconcile(text: Text, doubts: Sequence[Doubt], heard: Sequence[Heard], timing: Timing) -> None:
    seconds = total_seconds([clip for each in heard for clip, _ in each.clips])
    with progress("Aligning the words", seconds) as advance:
        for doubt, each in zip(doubts, heard, strict=True):
            reconcile(text, doubt.words, each, timing, advance)
