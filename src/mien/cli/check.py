"""`mien check`: find the faults in a file, whose kind is told from its content."""

import re
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from mien.errors import InputError, warn
from mien.files import decode, existing, read_text
from mien.limits import SCRIPT_BYTES
from mien.script import Begin, Feel, Pause, SkinCue, Slide, read_script

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ELEMENT = re.compile(r"<([A-Za-z_][\w.:-]*)")


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def _script(arguments: Namespace, text: str) -> str:
    script = read_script(text, arguments.path, every_warning=True)
    spans = [cue for cue in script.cues if isinstance(cue, Begin)]
    if spans or arguments.dictionary:
        from mien.face.dictionary import read_dictionary

        dictionary = read_dictionary(arguments.dictionary)
        for span in spans:
            dictionary.function_named(span.function, span.place)
    if any(isinstance(cue, Slide) for cue in script.cues):
        from mien.director.slides import Slides

        Slides().loaded(script, arguments.path)
    if not (script.tokens or script.cues):
        raise InputError(f"{arguments.path}: there is nothing to say. Write some words in it.")
    if not script.tokens:
        warn(f"{arguments.path}: the script has cues but no words.")
    kinds = Counter(type(cue) for cue in script.cues)
    cues = {"pause": kinds[Pause], "impulse": kinds[Feel], "facial signal": kinds[Begin]}
    cues |= {"skin effect": kinds[SkinCue], "slide": kinds[Slide]}
    listed = ", ".join(_counted(count, name) for name, count in cues.items() if count)
    return (
        f"a script of {_counted(len(script.tokens), 'word')} in "
        f"{_counted(sum(token.ends_sentence for token in script.tokens), 'sentence')}, with "
        f"{_counted(sum(cues.values()), 'cue')}{f' ({listed})' if listed else ''}"
    )


def _dictionary(arguments: Namespace, _: str) -> str:
    from mien.face.dictionary import read_dictionary

    dictionary = read_dictionary(arguments.path)
    return (
        f"a dictionary; with the built-in entries it has "
        f"{_counted(len(dictionary.functions), 'communicative function')} and "
        f"{_counted(len(dictionary.expressions), 'expression')}"
    )


def _emotion_model(arguments: Namespace, _: str) -> str:
    from mien.emotion import Feelings

    Feelings(arguments.path)
    return "an emotion model"


class _Kind(NamedTuple):
    check: Callable[[Namespace, str], str]
    """Raises or warns of the faults, and returns a description."""
    roots: tuple[str, ...]
    holds: tuple[str, ...] = ()
    """Elements that tell the kind wherever they stand."""


_KINDS = (
    _Kind(_script, ("speak", "input")),
    _Kind(_emotion_model, ("dermodel",)),
    _Kind(_dictionary, ("dictionary",), ("comm_function", "emotional_expression")),
)


def run(arguments: Namespace) -> int:
    text = _text(arguments.path)
    print(f"{arguments.path}: {_checker(text)(arguments, text)}.")
    return 0


def _text(path: str) -> str:
    file = existing(path, "script, dictionary or emotion model")
    try:
        with file.open("rb") as stream:
            head = stream.read(4096) if file.is_file() else b""
    except OSError:
        head = b""  # `read_text` says why.
    if b"\0" in head and not any(decode(head[: len(head) - cut]) for cut in (0, 2)):
        raise InputError(
            f"{path}: this is not a text file. `mien check` reads scripts, dictionaries and "
            "emotion models."
        )
    return read_text(path, "file", SCRIPT_BYTES)


def _checker(text: str) -> Callable[[Namespace, str], str]:
    """The text is searched, not parsed, so that a broken file is still known for what it is."""
    bare = _COMMENT.sub("", text).lower().lstrip("\ufeff \t\n")
    names = _ELEMENT.findall(bare) if bare.startswith("<") else []
    for kind in _KINDS:
        if names and (names[0] in kind.roots or set(kind.holds).intersection(names)):
            return kind.check
    return _script
