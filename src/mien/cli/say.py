"""`mien say`: perform a text or a recording."""

import os
from argparse import Namespace
from pathlib import Path

from mien.cli.delivery import Delivery, refuse_overwriting
from mien.errors import InputError, warn
from mien.files import read_text
from mien.limits import SCRIPT_BYTES

_ACTOR_OPTIONS = (
    "actor",
    "voice",
    "seed",
    "fps",
    "rate",
    "lexicon",
    "lips",
    "liveliness",
    "mood",
    "personality",
    "dictionary",
    "skin_rules",
    "scene",
    "gestures",
    "selection",
)
_FILE_OPTIONS = (
    "script",
    "audio",
    "timings",
    "lexicon",
    "lips",
    "voice",
    "personality",
    "dictionary",
    "skin_rules",
    "scene",
    "gestures",
    "selection",
)


def run(arguments: Namespace) -> int:
    text = _text(arguments)
    inputs = [getattr(arguments, name) for name in _FILE_OPTIONS]
    if arguments.voice and arguments.voice.lower().endswith(".onnx"):
        inputs += [f"{arguments.voice}.json", f"{arguments.voice[:-5]}.json"]
    delivery = Delivery(arguments, inputs)

    from mien.actor import Actor

    given = {name: getattr(arguments, name) for name in _ACTOR_OPTIONS}
    given["emotion"] = dict(arguments.emotion or ())
    given["skin"] = dict(arguments.skin)
    actor = Actor(**{name: value for name, value in given.items() if value is not None})
    source = arguments.script or "the text"
    take = actor.perform(text, audio=arguments.audio, timings=arguments.timings, source=source)
    folder = Path(arguments.script or ".").parent
    refuse_overwriting(arguments, [str(folder / slide) for slide in take.pictures])
    delivery.write(take)
    return 0


def _text(arguments: Namespace) -> str | None:
    text: str | None = arguments.text
    if arguments.script is not None:
        if text is not None:
            raise InputError("Both a text and --script are given. Keep one of them.")
        return read_text(arguments.script, "script", SCRIPT_BYTES)
    if text is None and arguments.audio is None and arguments.timings is None:
        raise InputError(
            "There is nothing to say. Give a text in quotes, --script FILE or --audio FILE."
        )
    if text and "." in text.rstrip(".") and os.path.isfile(text):  # noqa: PTH113 - never raises
        warn(f"{text} is spoken as it is written. To use the file, give --script or --audio.")
    return text
