"""Telling an XML document from prose, and reading it strictly.

Prose may hold tags too, but those are found by the scanner, which refuses nothing.
"""

import re
from collections.abc import Iterator

from mien.errors import InputError
from mien.script.scanner import Piece, Scanner
from mien.script.tags import Tag
from mien.xmltree import xml_events

_SPACE = re.compile(r"[\s\ufeff]*")
_LONGEST_OPENING = 200
_UNDECIDED = re.compile(r"(?:<(?:[A-Za-z?!][^>]*)?)?")
_ROOT = re.compile(
    r"<\?xml|<!DOCTYPE\s+(?!html|\s)|<(?:[\w.-]+:)?(?:speak|bml)(?![\w.:-])|<input\s*(?:>|xmlns)",
    re.IGNORECASE,
)


class Prolog:
    """Looks past the space and comments that open a text, to see whether it is a document."""

    def __init__(self) -> None:
        self._head = ""
        self._in_comment = False

    def is_document(self, text: str, *, last: bool) -> bool | None:
        """Take the next fragment. Return None while it is too soon to tell."""
        head, at = self._head + text, 0
        while True:
            if self._in_comment:
                end = head.find("-->", at)
                if end < 0:
                    self._head = head[max(at, len(head) - 2) :]
                    return False if last else None
                at = end + len("-->")
            space = _SPACE.match(head, at)
            assert space
            self._in_comment = head.startswith("<!--", space.end())
            if not self._in_comment:
                break
            at = space.end() + len("<!--")
        self._head = head = head[space.end() :][:_LONGEST_OPENING]
        if not last and len(head) < _LONGEST_OPENING and _UNDECIDED.fullmatch(head):
            return None
        return bool(_ROOT.match(head))


def document_pieces(text: str, source: str) -> Iterator[Piece | Tag]:
    """Yield a document's tags, and the pieces of the cue text between them."""
    events = xml_events(text, source)
    if events[0].text.rpartition(":")[2] == "bml":
        raise InputError(
            f"{source}, line {events[0].line}: BML sets its own times, so it cannot be the "
            "transcript of a recording. Give the words as cue text or SSML."
        )
    for kind, content, attributes, line in events:
        if kind == "text":
            yield from text_pieces(content, line)
        else:
            yield Tag(content, attributes, line, kind == "start", kind == "end")


def text_pieces(text: str, line: int) -> Iterator[Piece | Tag]:
    """Yield the pieces of the cue text between two tags."""
    # Escaped again, so that what was written as text is not taken for a tag.
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")
    return Scanner(line, blocks=False).feed(escaped, last=True)
