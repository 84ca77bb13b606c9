"""The names of the emotions, and the other words that people write for them."""

from collections.abc import Collection

from mien.errors import InputError, suggest

EMOTIONS = ("happiness", "sadness", "anger", "fear", "surprise", "disgust")

ALSO = {
    "happy": "happiness",
    "joy": "happiness",
    "sad": "sadness",
    "angry": "anger",
    "afraid": "fear",
    "scared": "fear",
    "fearful": "fear",
    "surprised": "surprise",
    "disgusted": "disgust",
}


def emotion_named(name: object, known: Collection[str] = EMOTIONS, what: str = "emotion") -> str:
    """Return the one of `known` that a user means by `name`, in any letter case."""
    folded = str(name).strip().casefold()
    for meant in (folded, ALSO.get(folded)):
        if meant and meant in known:
            return meant
    raise InputError(
        f"There is no {what} {str(name)[:60]!r}.{suggest(folded[:60], known)} "
        f"Use one of: {', '.join(known)}."
    )
