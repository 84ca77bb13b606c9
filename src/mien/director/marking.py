"""Gives each phrase its intonation, and lets a stage on the bus change that."""

from dataclasses import replace

from mien.bus import Switchboard
from mien.errors import InputError
from mien.messages import Phrase
from mien.script import Script, Token
from mien.script.intonation import Discourse
from mien.script.model import ACCENTS, BOUNDARIES


def marked(phrase: Script, discourse: Discourse, bus: Switchboard) -> Script:
    if not phrase.tokens:
        return phrase
    tokens = discourse.mark(phrase).tokens
    words, accents = tuple(t.text for t in tokens), tuple(t.accent for t in tokens)
    sent = bus.send(Phrase(words, accents, tuple(t.boundary for t in tokens)))
    if sent is None:
        return Script((), tuple(replace(cue, at=0) for cue in phrase.cues))
    if not (
        len(sent.words) == len(sent.accents) == len(sent.boundaries) == len(tokens)
        and set(sent.accents) <= {None, *ACCENTS}
        and set(sent.boundaries) <= {None, *BOUNDARIES}
    ):
        raise InputError(
            f"A stage returned {sent}. Keep its {len(tokens)} words, and give each None or an "
            f"accent ({', '.join(ACCENTS)}) and None or a boundary ({', '.join(BOUNDARIES)})."
        )
    changes = zip(tokens, sent.words, sent.accents, sent.boundaries, strict=True)
    return replace(phrase, tokens=tuple(_changed(*change) for change in changes))


def _changed(token: Token, word: str, accent: str | None, boundary: str | None) -> Token:
    """What a stage changes counts as markup."""
    if word != token.text:
        token = replace(token, text=word, say=None)
    if accent != token.accent:
        token = replace(token, accent=accent, accent_marked=True, prominence=float(bool(accent)))
    if boundary != token.boundary:
        token = replace(token, boundary=boundary, boundary_marked=True)
    return token
