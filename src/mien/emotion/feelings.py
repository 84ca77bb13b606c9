"""A DER read as an actor's feelings: behaviour activations, emotions and a mood."""

from typing import TYPE_CHECKING

from mien.emotion.der import DER, Activation, Impulse
from mien.emotion.model import EMOTION, ENERGY, MOOD, TENSION, folded
from mien.emotion.personalities import DEFAULT
from mien.errors import warn
from mien.files import PathLike
from mien.names import EMOTIONS, emotion_named

if TYPE_CHECKING:
    from mien.emotion.sampling import Array

MOODS = {"negative": (0.75, 0.25), "neutral": (0.5, 0.5), "positive": (0.25, 0.75)}
"""Where tension and energy rest."""
_HOLD_ONSET = 0.3


class Feelings:
    """`personality` is a shipped one's name or an XML file; `mood` defaults to its own."""

    def __init__(self, personality: PathLike | None = None, mood: str | None = None) -> None:
        rests = None if mood is None else MOODS[emotion_named(mood, MOODS, "mood")]
        self._der = DER(DEFAULT if personality is None else personality)
        keys = self._der.dimensions
        prefix = f"{EMOTION}."
        self._emotions = {key.removeprefix(prefix): key for key in keys if key.startswith(prefix)}
        self._lacking = [name for name in EMOTIONS if name not in self._emotions]
        if rests and TENSION in keys and ENERGY in keys:
            for key, amount in zip((TENSION, ENERGY), rests, strict=True):
                self._der.rest(key, amount, -1e12)
        elif rests:
            warn(f"{personality}: the mood is ignored, since no module has tension and energy.")

    @property
    def end(self) -> float:
        """The time from which all but the mood is at rest, if no impulse comes."""
        keys = (key for key in self._der.dimensions if not key.startswith(f"{MOOD}."))
        return max([0.0, *map(self._der.end, keys)])

    def known(self, name: str) -> str:
        """Return the model's spelling of an impulse's name."""
        return self._der.known(name)

    def feel(self, impulse: Impulse, time: float) -> Activation | None:
        """Take in an impulse, and return the strongest behaviour that it triggers, if any."""
        return max(self._der.feel(impulse, time), key=lambda each: each.intensity, default=None)

    def hold(self, name: str, amount: float, time: float) -> None:
        """Keep an emotion at `amount` from `time` on. Impulses act on top of it, and fade."""
        key = self._emotions.get(folded(str(name)))
        key = key or self._emotions[emotion_named(name, self._emotions)]
        self._der.rest(key, amount, time, _HOLD_ONSET if time > 0 else 0.0)

    def emotions(self, time: float) -> dict[str, float]:
        """Return each emotion's intensity. A basic emotion that the model lacks is 0."""
        levels = {name: self._der.level(key, time) for name, key in self._emotions.items()}
        return levels | dict.fromkeys(self._lacking, 0.0)

    def mood(self, time: float) -> float:
        """Return the signed mood: about -0.35 when negative, 0.35 when positive, 0.71 at most."""
        return self._der.mood(time)

    def curves(self, times: "Array") -> dict[str, "Array"]:
        """Return "emotion.anger", "activation.anger", "mood.tension" and the rest at each time."""
        import numpy as np

        lacking = {f"{EMOTION}.{name}": np.zeros(len(times)) for name in self._lacking}
        return self._der.curves(times) | lacking

    def forget(self, before: float) -> None:
        """Free what is needed only to read earlier times. No later value changes."""
        self._der.forget(before)
