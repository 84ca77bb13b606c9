"""The text of a BML speech: cue text and SSML as anywhere else, with sync marks among the words."""

from collections.abc import Iterator
from dataclasses import replace

from mien.script.documents import text_pieces
from mien.script.model import Move, Script
from mien.script.reader import Reader, assembled
from mien.script.scanner import Piece
from mien.script.tags import Tag
from mien.xmltree import Element

_MARK = "sync"
"""Marks pass through the reader as moves of this kind, and are then taken out."""


def local_name(element: Element) -> str:
    return element.name.rpartition(":")[2]


def read_speech(speech: Element, *, every_warning: bool) -> tuple[Script, dict[str, int]]:
    """Return the words, and for each mark the number of the token that follows it."""
    texts = [child for child in speech if local_name(child) == "text"]
    described = [child for child in speech if local_name(child) == "description"]
    bare = replace(speech, content=[item for item in speech.content if item not in described])
    holders = texts or ([bare] if bare.text else described[:1])
    reader = Reader(speech.source, every_warning=every_warning)
    script = assembled(reader.read(piece for holder in holders for piece in _pieces(holder)))
    if not script.tokens:
        raise speech.error("has no words. Write <speech><text>Hello.</text></speech>.")
    marks = [cue for cue in script.cues if isinstance(cue, Move) and cue.kind == _MARK]
    places = {mark.name: mark.at for mark in marks}
    if len(places) < len(marks) or {"start", "end"} & set(places):
        raise speech.error("needs a different id for each <sync>, other than start and end.")
    cues = tuple(cue for cue in script.cues if not (isinstance(cue, Move) and cue.kind == _MARK))
    return replace(script, cues=cues), places


def _pieces(element: Element) -> Iterator[Piece | Tag | Move]:
    line = element.line
    for item in element.content:
        if isinstance(item, str):
            yield from text_pieces(item, line)
            line += item.count("\n")
            continue
        line = item.line
        if local_name(item) in ("sync", "mark"):
            name = (item.attributes.get("id") or item.attributes.get("name", "")).strip()
            if not name:
                raise item.error('has no id. Write <sync id="s1"/>.')
            yield Move(0, _MARK, name)
            yield from _pieces(item)
        else:
            yield Tag(item.name, item.attributes, line)
            yield from _pieces(item)
            yield Tag(item.name, {}, line, opens=False, closes=True)
