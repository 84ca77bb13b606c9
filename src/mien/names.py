"""The names of the emotions and the skin effects, and other words that people write for them."""

from collections.abc import Collection

from mien.errors import InputError, suggest

EMOTIONS = ("happiness", "sadness", "anger", "fear", "surprise", "disgust", "shame", "pride")
SKIN_EFFECTS = ("wrinkles", "veins", "blush", "pallor", "sweat", "tears")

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
    "ashamed": "shame",
    "embarrassed": "shame",
    "embarrassment": "shame",
    "proud": "pride",
}
ALSO_ON_SKIN = {
    "wrinkle": "wrinkles",
    "vein": "veins",
    "blushes": "blush",
    "blushing": "blush",
    "flush": "blush",
    "pale": "pallor",
    "sweats": "sweat",
    "sweating": "sweat",
    "tear": "tears",
    "cry": "tears",
    "cries": "tears",
    "crying": "tears",
}


def emotion_named(name: object, known: Collection[str] = EMOTIONS, what: str = "emotion") -> str:
    """Return the one of `known` that a user means by `name`, in any letter case."""
    folded = str(name).strip().casefold()
    for meant in (folded, ALSO.get(folded), ALSO_ON_SKIN.get(folded)):
        if meant and meant in known:
            return meant
    raise InputError(
        f"There is no {what} {str(name)[:60]!r}.{suggest(folded[:60], known)} "
        f"Use one of: {', '.join(known)}."
    )


def effect_named(name: object) -> str:
    return emotion_named(name, SKIN_EFFECTS, "skin effect")
