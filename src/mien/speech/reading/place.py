"""A token among its neighbours, as the reading rules see it."""

from collections.abc import Sequence
from dataclasses import dataclass

from mien.script.model import Token


@dataclass(frozen=True, slots=True)
class Place:
    tokens: Sequence[Token]
    texts: Sequence[str]
    """The tokens' texts, with plain dashes, apostrophes and digits."""
    at: int
    day_first: bool
    """Whether 01/02/2024 is in February."""

    @property
    def text(self) -> str:
        return self.texts[self.at]

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    def near(self, offset: int) -> str:
        """Return the text `offset` words on, or "" where that is outside this sentence."""
        at = self.at + offset
        if not 0 <= at < len(self.tokens):
            return ""
        between = self.tokens[min(at, self.at) : max(at, self.at)]
        return "" if any(token.ends_sentence for token in between) else self.texts[at]

    @property
    def previous(self) -> str:
        """The word before, or "" where a comma or the like comes between."""
        return self.near(-1) if self.at and self.tokens[self.at - 1].after in ("", ".") else ""

    @property
    def next(self) -> str:
        """The word after, or "" where a comma or the like comes between."""
        return self.near(1) if self.token.after in ("", ".") else ""

    @property
    def is_dotted(self) -> bool:
        return self.token.after.startswith(".")

    @property
    def is_shouted(self) -> bool:
        """Whether the neighbours are all in capitals, so that capitals mark no acronym."""
        others = [text for i in (-2, -1, 1, 2) if len(text := self.near(i)) > 1]
        return bool(others) and all(text.isupper() for text in others)
