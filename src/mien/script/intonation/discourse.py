"""Marking up one phrase after another."""

from collections.abc import Sequence
from dataclasses import replace

from mien.script.intonation.accents import accents
from mien.script.intonation.context import Context
from mien.script.intonation.contrast import capitals, contrasts
from mien.script.intonation.odds import Weights, accent_odds, shipped_weights
from mien.script.intonation.phrasing import boundaries
from mien.script.intonation.punctuation import marks, stretches
from mien.script.model import Script, Token


class Discourse:
    """Gives phrases their intonation, in the light of those that it was given before."""

    def __init__(self, weights: Weights | None = None) -> None:
        """`weights` replace the shipped ones, so that a fit can be measured on unseen text."""
        self._weights = shipped_weights() if weights is None else weights
        self._context = Context()

    def mark(self, phrase: Script) -> Script:
        """Return the phrase with `accent`, `boundary` and `prominence` filled in. Markup stays."""
        tokens: list[Token] = []
        for part in stretches([token.ends_sentence for token in phrase.tokens]):
            tokens += self._mark(phrase.tokens[part.start : part.stop])
        return replace(phrase, tokens=tuple(tokens))

    def _mark(self, tokens: Sequence[Token]) -> list[Token]:
        words = self._context.extend(tokens)
        start = len(words) - len(tokens)
        punctuation = marks(words)
        tones = boundaries(words, punctuation, start)
        odds = accent_odds(words, punctuation, start, self._weights)
        contrasted = {at - start for at in contrasts(words, punctuation) | capitals(words)}
        chosen = accents(words[start:], odds, contrasted, tones)
        return [
            replace(token, accent=accent.tone, boundary=tone, prominence=accent.prominence)
            for token, accent, tone in zip(tokens, chosen, tones, strict=True)
        ]
