"""Giving plain text its phrases, pitch accents and boundary tones, in Pierrehumbert's notation.

    vocabulary  word classes and stems
    context     what was said before: the sentence so far, and how lately each word was used
    phrasing    where phrases end, and on which tone, from `punctuation` and `questions`
    contrast    words that are set against each other
    odds        how likely a reader is to accent each word, from its `features`
    accents     which words take one in the end, and how strong each is

`Discourse` joins those. Nothing here needs more than the standard library.
"""

from mien.script.intonation.discourse import Discourse

__all__ = ["Discourse"]
