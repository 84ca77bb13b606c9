"""Tanguy's Dynamic Emotion Representation (DER): states that impulses strike and that fade.

    from mien.emotion import Feelings, Impulse

    feelings = Feelings("irritable")
    feelings.feel(Impulse("anger", 0.8), time=1.0)
    feelings.emotions(3.0)

`DER` runs any model that is written in XML. `Feelings` reads one as an actor does: as emotions,
behaviour activations and a mood. Intensities run from 0 to 1, and times are seconds. Everything
is plain Python; NumPy is imported only to sample arrays.
"""

from mien.emotion.der import DER, Activation, Impulse
from mien.emotion.feelings import Feelings
from mien.emotion.personalities import list_personalities
from mien.emotion.stimulus import Stimulus

__all__ = ["DER", "Activation", "Feelings", "Impulse", "Stimulus", "list_personalities"]
