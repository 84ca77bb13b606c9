"""What is asked of the body, in a cue or in one of Zhao and Badler's backslash commands.

Gestures and sites are passed on as they were written: the director knows which exist.
"""

import difflib
import re

from mien.script import values
from mien.script.model import Move
from mien.script.notes import Notes

MOVES = ("gesture", "point", "look", "walk")
HANDS = ("left", "right", "both")
EXAMPLES = {
    "gesture": "Name a gesture, as in [gesture wave] or [gesture wave left 0.6].",
    "point": "Name a site of the scene, as in [point lamp] or [point lamp.top left].",
    "walk": "Name a site of the scene, as in [walk door].",
}

_AUDIENCE = ("audience", "camera", "viewer", "user", "listener")
_BETWEEN = re.compile(r"(?:[\s:=;\"“”]|(?<!\d),|,(?!\d))+")
_FILLER = re.compile(r"\A(?:(?:back|over|at|to|towards?) )*(?:the )?", re.IGNORECASE)
_HAND = r"(?:with )?(?:the )?(?:hands? )?(left|right|both)(?:[ _-](?:hands?|arms?))?"
_LAST_HAND = re.compile(rf" {_HAND}\Z", re.IGNORECASE)
_FIRST_HAND = re.compile(rf"\A{_HAND} ", re.IGNORECASE)
_SITE = re.compile(r" at ", re.IGNORECASE)
_AMOUNT = re.compile(r" (?:amount )?([-+−]?[.,]?\d[\d.,]*(?: ?%)?)(?= |\Z)", re.IGNORECASE)
_COMMAND = re.compile(r"\\([^_]+)_(\w+)(?:\{(.*)\})?")
_FAMILIES = ("gest", "hand", "head", "point")


def cued(kind: str, argument: str, place: str) -> Move | None:
    """Return the move for "gesture" and "wave left 0.6", or None where it names nothing."""
    words, amount = " ".join(_BETWEEN.split(argument)).strip(), 1.0
    name, site, hand = "", words, ""
    if kind == "gesture":
        if found := _AMOUNT.search(f" {words}"):
            amount = values.amount(found[1], "[gesture wave {}]")
            words = _AMOUNT.sub("", f" {words}", count=1).strip()
        name, site = (*_SITE.split(words, maxsplit=1), "")[:2]
        if not name.lower().startswith("head "):  # As in "head slant left".
            name, hand = _without_hand(name, _LAST_HAND, _FIRST_HAND)
    if kind in ("gesture", "point") and not hand:
        site, hand = _without_hand(site, _LAST_HAND)
    site = _FILLER.sub("", f"{site} ").strip(" '‘’")
    return move(kind, name.strip("'‘’"), site, hand, amount, place)


def move(kind: str, name: str, site: str, hand: str, amount: float, place: str) -> Move | None:
    """Return the move, or None where it lacks the gesture or the site that its kind needs."""
    if kind == "look":
        return Move(0, kind, site="" if is_audience(site) else site, place=place)
    if not any(letter.isalpha() for letter in (name if kind == "gesture" else site)):
        return None
    return Move(0, kind, name, site, hand, amount, place)


def is_audience(site: str) -> bool:
    return site.lower() in _AUDIENCE


def commanded(written: str, line: int, notes: Notes) -> Move | None:
    r"""Return the move for a command such as `\point_idxf{door.door.panel}`, or warn."""
    found = _COMMAND.fullmatch(written)
    assert found
    family, rest, site = found[1].lower(), found[2], (found[3] or "").strip()
    command, place = f"\\{found[1]}_{rest}", notes.place(line)
    if family in ("gest", "hand", "head"):
        name = rest if family == "gest" else f"{family}_{rest}"
        return Move(0, "gesture", name, site, place=place, command=command)
    if command.lower() != r"\point_idxf":
        hint = ""
        for near in difflib.get_close_matches(family, _FAMILIES, n=1, cutoff=0.7):
            hint = f" Did you mean '\\{near}_{'idxf' if near == 'point' else rest}'?"
        notes.warn(written, line, f"the unknown command {written} is left unspoken.{hint}")
    elif not site:
        fix = r"Name a site of the scene, as in \point_idxf{lamp.top}."
        notes.warn(written, line, f"{written} is left unspoken, and has no effect. {fix}")
    else:
        return Move(0, "point", site=site, place=place, command=command)
    return None


def _without_hand(words: str, *patterns: re.Pattern[str]) -> tuple[str, str]:
    for pattern in patterns:
        if found := pattern.search(words):
            return pattern.sub("", words), found[1].lower()
    return words, ""
