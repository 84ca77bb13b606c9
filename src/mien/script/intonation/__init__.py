"""Giving plain text its phrases, pitch accents and boundary tones, in Pierrehumbert's notation.

vocabulary  word classes and stems
context     what was said before: the sentence so far, and which words are given
phrasing    where phrases end, and on which tone; `questions` tells the kinds of question apart
contrast    words that are set against each other
odds        how likely a reader is to accent each word, from `features` and a fitted table
discourse   joins those, and lets markup win
"""

from mien.script.intonation.discourse import Discourse

__all__ = ["Discourse"]
