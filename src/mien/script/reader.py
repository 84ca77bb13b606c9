"""Reading a text in any markup into tokens and cues."""

from collections.abc import Iterable
from dataclasses import replace

from mien.errors import InputError
from mien.limits import SCRIPT_BYTES
from mien.script.documents import Prolog, document_pieces
from mien.script.markup import Marked, Markup
from mien.script.model import Cue, Move, Script, Token
from mien.script.notes import Notes
from mien.script.scanner import Piece, Scanner
from mien.script.tags import Tag
from mien.script.tokens import Tokens
from mien.script.tunes import Item, Tunes


def read_script(text: str, source: str = "the text", *, every_warning: bool = False) -> Script:
    """Return the script in `text`. `source` names the text in errors and warnings.

    A fault that recurs is reported once, unless `every_warning` asks for each of its lines.
    """
    return assembled(Reader(source, every_warning=every_warning).feed(text, last=True))


def assembled(items: Iterable[Item]) -> Script:
    """Return tokens and cues, given in their order, as a script."""
    tokens: list[Token] = []
    cues: list[Cue] = []
    for item in items:
        if isinstance(item, Token):
            tokens.append(item)
        else:
            cues.append(replace(item, at=len(tokens)))
    return Script(tuple(tokens), tuple(cues))


def within_limit(text: str, earlier: int, source: str) -> int:
    """Return the bytes in a script so far, or refuse it."""
    size = earlier + len(text[: SCRIPT_BYTES + 1].encode(errors="replace"))
    if size > SCRIPT_BYTES:
        raise InputError(
            f"{source}: the script is over the limit of "
            f"{SCRIPT_BYTES / 1e6:g} MB. Split it into parts."
        )
    return size


class Reader:
    """Takes text in fragments, and gives each token and cue once no later text can change it."""

    def __init__(self, source: str, *, every_warning: bool = False) -> None:
        self._notes = Notes(source, every=every_warning)
        self._bytes = 0
        self._prolog = Prolog()
        self._is_document: bool | None = None
        self._waiting: list[str] = []
        """The fragments so far, until the text is known to be prose."""
        self._scanner = Scanner()
        self._markup = Markup(self._notes, rooted=False)
        self._tokens = Tokens()
        self._tunes = Tunes()

    @property
    def held(self) -> str:
        return "".join(self._waiting)

    def feed(self, text: str, *, last: bool = False) -> list[Item]:
        self._bytes = within_limit(text, self._bytes, self._notes.source)
        return self._taken(self._pieces(text, last), last)

    def read(self, pieces: Iterable[Piece | Tag | Move]) -> list[Item]:
        """Return all the items of a text that lies within some other document."""
        self._markup = Markup(self._notes, rooted=True)
        return self._taken(pieces, True)

    def _taken(self, pieces: Iterable[Piece | Tag | Move], last: bool) -> list[Item]:
        done: list[Item] = []
        for piece in pieces:
            done += self._settled(self._markup.take(piece))
        if last:
            done += self._settled(self._markup.end()) + self._tunes.end()
        return done

    def _pieces(self, text: str, last: bool) -> Iterable[Piece | Tag]:
        self._waiting.append(text)
        if self._is_document is None:
            self._is_document = self._prolog.is_document(text, last=last)
        if self._is_document is not False and not last:
            return ()
        text, self._waiting = "".join(self._waiting), []
        if not self._is_document:
            return self._scanner.feed(text, last=last)
        self._markup = Markup(self._notes, rooted=True)
        return document_pieces(text, self._notes.source)

    def _settled(self, marked: Iterable[Marked]) -> list[Item]:
        tokens = (token for item in marked for token in self._tokens.add(item))
        return self._tunes.add(tokens, has_tags=self._markup.has_tags)
