"""Reading what the actor is to say into a `Script`: written words, and cues between them.

There is one reader, and it takes text in fragments; a whole text is a single fragment. Each stage
passes on only what no later text can change:

    scanner (prose) or documents (XML with a root) -> markup (cues, elements, runs of writing)
        -> tokens (punctuation, stress, sentences) -> tunes (marked intonation) -> phrases

Both markups share every later stage, so they mix freely. A new cue is an entry in `cues`, and a new
element an entry in the `ELEMENTS` of `ssml` or `acting`. BML, which sets its own times, is read by
`bml` into blocks, and only the text of its speeches passes through these stages.
"""

from mien.script.model import Begin, Cue, End, Feel, Move, Pause, Script, SkinCue, Slide, Token
from mien.script.phrases import Fragments, sentences
from mien.script.reader import read_script

__all__ = [
    "Begin",
    "Cue",
    "End",
    "Feel",
    "Fragments",
    "Move",
    "Pause",
    "Script",
    "SkinCue",
    "Slide",
    "Token",
    "read_script",
    "sentences",
]
