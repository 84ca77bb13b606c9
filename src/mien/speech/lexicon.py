"""A user's own pronunciations: a file of `word = respelling` lines."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from mien.errors import InputError, warn
from mien.files import PathLike, read_text
from mien.limits import SCRIPT_BYTES

_EDGES = " \t\"'“”‘’«»()[].,;:!?"
_IGNORED = re.compile(r"\s#\s.*|\x1b\[[\d;]{0,20}m|[\ufeff\u200b\u00ad]")
"""A comment at the end of a line, terminal colours, and invisible characters."""
_MOST_WORDS = 8


def _key(written: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKC", written).replace("’", "'")
    return tuple(word for part in plain.split() if (word := part.strip(_EDGES)))


class Lexicon:
    """Respellings of words and short phrases, in any case.

    Where two entries differ only in case, as `US` and `us` may, each keeps its own respelling.
    """

    def __init__(self, entries: Mapping[str, str]) -> None:
        self._exact = {_key(written): said for written, said in entries.items()}
        self._folded = {_key(written.casefold()): said for written, said in entries.items()}
        self.longest = max(map(len, self._exact), default=0)
        """The most words in any entry."""

    def get(self, words: Sequence[str]) -> str | None:
        """Return the respelling of exactly these written words, or None."""
        written = " ".join(words)
        return self._exact.get(_key(written)) or self._folded.get(_key(written.casefold()))


def read_lexicon(path: PathLike) -> Lexicon:
    """Read a lexicon file. Blank lines, and comments that start with `#`, are skipped."""
    entries: dict[str, str] = {}
    for number, full in enumerate(read_text(path, "lexicon", SCRIPT_BYTES).split("\n"), 1):
        line = " ".join(_IGNORED.sub("", full).split())
        if not line or line.startswith("#"):
            continue
        place = f"{path}, line {number}"
        written, sign, said = line.partition("=")
        written, said = " ".join(_key(written)), said.strip(_EDGES + ">")
        if not (sign and written and "=" not in said and any(char.isalnum() for char in said)):
            raise InputError(
                f"{place}: '{line[:60]}' is not a word and its respelling. "
                "Write one pair a line, as in: Nguyen = win"
            )
        if len(written.split()) > _MOST_WORDS:
            raise InputError(f"{place}: an entry has at most {_MOST_WORDS} words. Split it up.")
        if entries.get(written, said) != said:
            warn(f"{place}: '{written}' is given again; this later respelling is used.")
        entries[written] = said
    return Lexicon(entries)
