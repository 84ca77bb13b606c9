"""`mien check`: find the faults in a file, whose kind is told from its content."""

import re
import warnings
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from mien.errors import InputError, MienWarning, warn
from mien.files import decode, existing, read_text
from mien.limits import SCRIPT_BYTES
from mien.script import Begin, Feel, Move, Pause, Script, SkinCue, Slide, read_script
from mien.script.bml import is_bml, read_bml
from mien.script.bml_model import UNDONE
from mien.script.moves import MOVES

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ELEMENT = re.compile(r"<([A-Za-z_][\w.:-]*)")
_CUES: dict[type | str, str] = {
    Pause: "pause",
    Feel: "impulse",
    Begin: "facial signal",
    SkinCue: "skin effect",
    Slide: "slide",
    **{kind: kind for kind in MOVES},
}


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def _listed(counts: Mapping[str, int]) -> str:
    listed = ", ".join(_counted(count, name) for name, count in counts.items() if count)
    return f" ({listed})" if listed else ""


def _script(arguments: Namespace, text: str) -> str:
    script = read_script(text, arguments.path, every_warning=True)
    _look_up(arguments, [script])
    if not (script.tokens or script.cues):
        raise InputError(f"{arguments.path}: there is nothing to say. Write some words in it.")
    if not script.tokens:
        warn(f"{arguments.path}: the script has cues but no words.")
    kinds = Counter(cue.kind if isinstance(cue, Move) else type(cue) for cue in script.cues)
    cues = {name: kinds[kind] for kind, name in _CUES.items()}
    sites = any(isinstance(cue, Move) and cue.site for cue in script.cues)
    return (
        f"a script of {_counted(len(script.tokens), 'word')} in "
        f"{_counted(sum(token.ends_sentence for token in script.tokens), 'sentence')}, with "
        f"{_counted(sum(cues.values()), 'cue')}{_listed(cues)}{_staged(arguments, text, sites)}"
    )


def _bml(arguments: Namespace, text: str) -> str:
    from mien.body.library import read_gestures
    from mien.director.bml_checks import checked_blocks
    from mien.face.dictionary import read_dictionary

    blocks = read_bml(text, arguments.path, every_warning=True)
    library, dictionary = read_gestures(arguments.gestures), read_dictionary(arguments.dictionary)
    sound = checked_blocks(blocks, {}, library, dictionary)
    behaviours = [each for block in sound for each in block.behaviours if each.kind != UNDONE]
    _look_up(arguments, [each.script for each in behaviours])
    kinds = ", ".join(f"{n} {kind}" for kind, n in Counter(b.kind for b in behaviours).items())
    return (
        f"BML of {_counted(len(blocks), 'block')}, with {_counted(len(behaviours), 'behaviour')}"
        f"{f' ({kinds})' if kinds else ''}"
        f"{_staged(arguments, text, any(each.target for each in behaviours))}"
    )


def _look_up(arguments: Namespace, scripts: list[Script]) -> None:
    """Check the functions, gestures and slides that cues name."""
    cues = [cue for script in scripts for cue in script.cues]
    spans = [cue for cue in cues if isinstance(cue, Begin)]
    if spans or arguments.dictionary:
        from mien.face.dictionary import read_dictionary

        dictionary = read_dictionary(arguments.dictionary)
        for span in spans:
            dictionary.function_named(span.function, span.place)
    moves = [cue for cue in cues if isinstance(cue, Move)]
    if moves or arguments.gestures:
        from mien.body.library import read_gestures
        from mien.director.cueing import is_named

        library = read_gestures(arguments.gestures)
        for move in moves:
            is_named(move, library)
    if any(isinstance(cue, Slide) for cue in cues):
        from mien.director.slides import Slides

        Slides().loaded(Script((), tuple(cues)), arguments.path)


def _staged(arguments: Namespace, text: str, has_sites: bool) -> str:
    """Check that the default actor can get to each site, or say that this was not done."""
    if arguments.scene is None:
        return "; give --scene to check its sites" if has_sites else ""
    from mien.actor import Actor

    actor = Actor(
        scene=arguments.scene, gestures=arguments.gestures, dictionary=arguments.dictionary
    )
    with warnings.catch_warnings(action="ignore", category=MienWarning):  # All have been given.
        actor.check(text, arguments.path)
    return ""


def _scene(arguments: Namespace, _: str) -> str:
    from mien.scene.stage import read_scene

    objects = read_scene(Path(arguments.path)).objects
    sites = sum(len(thing.sites) for thing in objects)
    return f"a scene of {_counted(len(objects), 'object')}, with {_counted(sites, 'named site')}"


def _gestures(arguments: Namespace, _: str) -> str:
    from mien.body.library import read_gestures

    count = len(read_gestures(arguments.path).listing())
    return f"a file of gestures; with the built-in ones it has {count}"


def _selection(arguments: Namespace, _: str) -> str:
    from mien.body.library import read_gestures
    from mien.director.wording import Wording
    from mien.scene.stage import read_scene

    Wording(arguments.path, read_gestures(arguments.gestures), read_scene(arguments.scene))
    return "a file of rules for choosing gestures"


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
_SIGNS = (
    (_scene, r'\A\s*\{(?:\s*"|.*"(?:objects|room)"\s*:)'),
    (_gestures, r"^[ \t]*\[[ \t]*(?:gestures|shapes)[ \t]*[.\]]"),
    (_selection, r"^[ \t]*\[[ \t]*(?:pace[ \t]*\]|rules\.)"),
)
"""What tells the kinds of file that are not XML."""


def run(arguments: Namespace) -> int:
    text = _text(arguments.path)
    print(f"{arguments.path}: {_checker(text)(arguments, text)}.")
    return 0


def _text(path: str) -> str:
    file = existing(path, "file")
    try:
        with file.open("rb") as stream:
            head = stream.read(4096) if file.is_file() else b""
    except OSError:
        head = b""  # `read_text` says why.
    if b"\0" in head and not any(decode(head[: len(head) - cut]) for cut in (0, 2)):
        raise InputError(
            f"{path}: this is not a text file. `mien check` reads scripts, dictionaries, scenes, "
            "gestures and emotion models."
        )
    return read_text(path, "file", SCRIPT_BYTES)


def _checker(text: str) -> Callable[[Namespace, str], str]:
    """The text is searched, not parsed, so that a broken file is still known for what it is."""
    bare = _COMMENT.sub("", text).lower().lstrip("\ufeff \t\n")
    names = _ELEMENT.findall(bare) if bare.startswith("<") else []
    for kind in _KINDS:
        if names and (names[0] in kind.roots or set(kind.holds).intersection(names)):
            return kind.check
    if is_bml(text):
        return _bml
    found = (check for check, sign in _SIGNS if re.search(sign, bare, re.MULTILINE | re.DOTALL))
    return next(found, _script)
