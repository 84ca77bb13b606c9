"""Cutting text into runs of writing, cues, tags and block ends, as it arrives.

Every pattern here looks a bounded distance ahead, so time is linear in the text's length.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mien.script.cues import CUES
from mien.script.tags import Tag, loose_tag


class Piece(NamedTuple):
    kind: Literal["writing", "space", "cue", "command", "break"]
    """A "break" ends a paragraph, heading, list item or table row."""
    text: str
    line: int


_LINE_MARKS = r" \t>#*+\-_=|:~•◦▪‣●"
_UNDECIDED_LINE = re.compile(
    rf"[{_LINE_MARKS}`\d.)]{{0,500}}+\Z|[ \t>]{{0,40}}(?:```|~~~)[^\n]{{0,200}}+\Z"
    r"|\[[^\[\]\n]{0,300}+(?:\](?::[^\n]{0,2000}+)?)?\Z"
)
_SILENT_LINE = re.compile(
    rf"(?:[{_LINE_MARKS}]{{0,500}}+|[ \t>]{{0,40}}(?:```++|~~~++)[ \t]?[\w+#-]{{0,30}}+[ \t]{{0,9}}"
    r"|\[[^\[\]\n]{1,300}+\]: ?<?https?://[^\n]{0,1900}+)(?=\n|\Z)"
)
_LINE_START = re.compile(
    r"[ \t>]{0,200}+(?:(?P<heading>#{1,6})[ \t]|(?P<row>\|)|(?P<bullet>[-*+•◦▪‣●])[ \t]"
    r"|(?P<number>\d{1,3})[.)][ \t]{1,9}+(?!\d{1,3}\.|\n|\Z))?"
)

_UNDECIDED = re.compile(
    r"!?\[[^\[\]\n]{0,300}+(?:\](?:\([^\n()]{0,2000}+(?:\([^\n()]{0,200}+\)?[^\n()]{0,200}+)?)?)?\Z"
    r"|<(?:!-?|!--(?:(?!-->|<!--).){0,2003}+|[A-Za-z/?!][^<>]{0,1001}+)?\Z"
    r"|<!\[CDATA\[(?:(?!\]\]>|<!\[).){0,2003}+\Z"
    r"|\x1b(?:\[[\d;]{0,20}+)?\Z|\\[A-Za-z]{1,30}_\w{1,60}+(?:\{[^{}\n]{0,200}+)?\Z",
    re.DOTALL,
)
_TARGET = r"\([^\n()]{0,2000}+(?:\([^\n()]{0,200}+\)[^\n()]{0,200}+)?\)"
_CUE = rf"/?(?i:{'|'.join(map(re.escape, CUES))})\b"
_JOINED = r"\\(?:gest_|point_idxf)|(?<=[,.!?;\"“(*])(?<!\.\.)\\(?:hand|head)_"
"""A command that follows writing with no space between, and is unlikely to be part of a path."""
_PIECE = re.compile(
    rf"""(?P<newline>\n)|(?P<space>[^\S\n]+)
    |(?P<silent>!\[[^\[\]\n]{{0,300}}+\]{_TARGET}|\[(?:[\ xX]|\^\w{{1,30}}|\.\.\.|…)\](?!\()
        |\x1b\[[\d;]{{0,20}}+m|<!--(?:(?!-->|<!--).){{0,2000}}+-->|<(?:\?xml|!DOCTYPE)[^<>]{{0,900}}+>)
    |<!\[CDATA\[(?P<data>(?:(?!\]\]>|<!\[).){{0,2000}}+)\]\]>
    |\[(?!{_CUE}[^\[\]\n]{{0,300}}+\]\((?![^\s()]{{0,2000}}[/.\#]\w))
        (?P<link>[^\[\]\n]{{0,300}}+)\]{_TARGET}
    |(?P<cue>\[[^\[\]\n]{{0,300}}+\]|\[(?i:pause)\b[\ \d.]{{0,20}}|\[{_CUE}\ ?\d[\d.]{{0,20}})
    |<(?P<address>(?:https?://|[\w.+-]{{1,64}}@)[^<>\s]{{1,900}}+)>
    |(?P<tag><(?=[^<>]{{1,1001}}+>)/?[A-Za-z][\w:.-]*+(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>)
    |(?P<command>\\(?:[a-z]{{1,30}}|(?i:gest|hand|head|point))_\w{{1,60}}+(?:\{{[^{{}}\n]{{0,200}}+\}})?)
    |(?P<writing>(?:\\[\[<]|\S)(?:\\[\[<]|(?!!\[|<[A-Za-z/!?]|{_JOINED})[^\s\[\x1b]){{0,500}}+)
    """,
    re.VERBOSE | re.DOTALL,
)


class Scanner:
    def __init__(self, line: int = 1, *, blocks: bool = True) -> None:
        """Without `blocks`, as in XML, a line end is only a space."""
        self._text = ""
        self._line = line
        self._blocks = self._at_line_start = blocks
        self._after_return = False
        self._line_is_block = False
        self._in_list = self._numbered = False

    def feed(self, text: str, *, last: bool = False) -> Iterator[Piece | Tag]:
        """Yield the pieces that no later text can change. `last` says that none will come."""
        if text:
            fresh = text.removeprefix("\n") if self._after_return else text
            self._after_return = text.endswith("\r")
            self._text += re.sub(
                "\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", fresh.replace("\ufeff", "")
            )
        text, at = self._text, 0
        while at < len(text):
            if self._at_line_start:
                if not last and _UNDECIDED_LINE.match(text, at):
                    break
                at, breaks = self._start_line(text, at)
                if breaks:
                    yield Piece("break", "", self._line)
                continue
            if not last and _UNDECIDED.match(text, at):
                break
            found = _PIECE.match(text, at)
            assert found
            if not last and found.lastgroup == "writing" and found.end() == len(text):
                break
            at = found.end()
            yield from self._pieces(found)
            self._line += found[0].count("\n")
        self._text = text[at:]

    def _start_line(self, text: str, at: int) -> tuple[int, bool]:
        """Skip Markdown's block marks. Return where the words begin, and whether a block does."""
        self._at_line_start = False
        if found := _SILENT_LINE.match(text, at):
            self._in_list = False
            return found.end(), True
        found = _LINE_START.match(text, at)
        assert found
        kind = found.lastgroup
        if kind == "number" and not (self._numbered or found[kind] == "1"):
            return at, False  # "42. That is the answer." opens no list.
        if kind is None:
            leaves_list = self._in_list and found.end() == at and text[at].isupper()
            self._in_list &= not leaves_list
            return found.end(), leaves_list
        self._line_is_block = kind in ("heading", "row")
        self._in_list = not self._line_is_block
        self._numbered |= kind == "number"
        return found.end(), True

    def _pieces(self, found: re.Match[str]) -> Iterator[Piece | Tag]:
        match found.lastgroup:
            case "newline":
                yield Piece("break" if self._line_is_block else "space", "", self._line)
                self._at_line_start, self._line_is_block = self._blocks, False
            case "link" | "address" | "data" as kind:
                yield from (Piece("writing", run, self._line) for run in found[kind].split())
            case "writing" | "space" | "cue" | "command" as kind:
                yield Piece(kind, found[0], self._line)
            case "tag":
                yield loose_tag(found[0], self._line)
