"""Deciding how each plain word is delivered, from its token's markup and the style.

An engine's own melody is natural, so automatic accents and boundaries leave it alone, except to
lift a contrast and to make a question rise. What the writer marked is imposed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mien.script.model import Token
from mien.speech.voices.base import FASTEST, SLOWEST, VoiceStyle
from mien.speech.voices.engine import Said

RISING = ("LH%", "HH%")

_STRESSES = {1: (1.55, 3.0, 1.15), 2: (1.85, 4.5, 1.5)}
_ACCENTED = (1.35, 2.0, 1.0)
"""The stretch of the main vowel, the decibels added to the word, and the size of its accent."""
_CONTRAST = (1.12, 1.5, 3.0)
"""The same, but the last is semitones added to the engine's own accent."""
_CONTRASTIVE = 0.9
_FLATTENED = -1.5
"""Decibels."""
_MARKS = {"?": "?？؟", "!": "!！", ";": ";；", ":": ":：", ",": ",，、—–―-…()"}
_SHORT_PAUSE, _LONG_PAUSE = 0.1, 0.18
"""Seconds after an intermediate phrase, and after an intonational one."""
_BREATHLESS, _HALTING = 0.5, 1.35
"""Values of `pauses`: under the first, commas go unheard; over the second, all boundaries pause."""
_FINAL, _FINAL_RISE = 1.15, 1.35
_LONGEST_RISE = 4
"""The words over which a question may rise."""


@dataclass(frozen=True, slots=True)
class Delivery(Said):
    """A word as the engine is to say it, and what is then done to its sound."""

    accent: str | None = None
    """An accent to impose."""
    size: float = 1.0
    """A factor on that accent's semitones."""
    emphatic: bool = False
    """Whether that accent must stand above the rest of the line."""
    flat: bool = False
    """Whether to remove the engine's own accent."""
    lift: float = 0.0
    """Semitones added to the engine's own accent."""
    boundary: str | None = None
    """A boundary tone to impose."""
    final: float = 1.0
    """How much longer its last syllable is."""
    pause_factor: float = 1.0
    """A factor on the pause that the engine makes at its punctuation."""
    rate: float = 1.0
    pitch: float = 0.0
    pitch_range: float = 1.0


def deliveries(
    tokens: Sequence[Token], plain: Sequence[Sequence[str]], style: VoiceStyle
) -> list[Delivery]:
    """Return a delivery for each of the plain words, which are listed token by token."""
    heard = _heard(tokens, plain)
    line: list[Delivery] = []
    prominent: list[bool] = []
    for at, (token, words) in enumerate(zip(heard, filter(None, plain), strict=True)):
        word = _voiced(token, style)
        line += [replace(word, word=text, accent=None, lift=0.0) for text in words[:-1]]
        line.append(_ended(replace(word, word=words[-1]), heard, at, style))
        prominent += [False] * (len(words) - 1) + [token.accent is not None]
        if line[-1].boundary == "HH%" and not token.boundary_marked:
            _lead_up(line, prominent)
    return line


def _heard(tokens: Sequence[Token], plain: Sequence[Sequence[str]]) -> list[Token]:
    """Return the tokens that have a sound, each with the ending of the silent ones after it."""
    heard: list[Token] = []
    for token, words in zip(tokens, plain, strict=True):
        if words:
            heard.append(token)
        elif heard:
            last = heard[-1]
            ending = token if token.boundary and not last.boundary_marked else last
            heard[-1] = replace(
                last,
                after=last.after + token.after,
                ends_sentence=last.ends_sentence or token.ends_sentence,
                boundary=ending.boundary,
                boundary_marked=ending.boundary_marked,
            )
    return heard


def _voiced(token: Token, style: VoiceStyle) -> Delivery:
    word = Delivery(
        "",
        decibels=token.decibels,
        phones=token.phones or "",
        rate=min(max(style.rate * token.rate, SLOWEST), FASTEST),
        pitch=style.pitch + token.pitch,
        pitch_range=style.pitch_range * token.pitch_range,
    )
    chosen = token.accent if token.accent_marked else None
    if token.stress or chosen:
        stretch, decibels, size = _STRESSES.get(token.stress, _ACCENTED)
        word = replace(word, accent=chosen or "L+H*", size=size, emphatic=token.stress > 0)
        return replace(word, stretch=stretch, decibels=word.decibels + decibels, accented=True)
    if token.accent_marked:
        return replace(word, flat=True, decibels=word.decibels + _FLATTENED)
    if token.accent and token.prominence >= _CONTRASTIVE:
        stretch, decibels, lift = _CONTRAST
        word = replace(word, lift=0.0 if token.accent == "L*" else lift)
        return replace(word, stretch=stretch, decibels=word.decibels + decibels, accented=True)
    return word


def _ended(word: Delivery, tokens: Sequence[Token], at: int, style: VoiceStyle) -> Delivery:
    """Return a token's last word with its boundary tone, punctuation and pause."""
    token, last = tokens[at], at == len(tokens) - 1
    tone, mark = token.boundary, _mark(tokens, at)
    pause = _SHORT_PAUSE if tone in ("L", "H") else _LONG_PAUSE
    pause *= 0 if last else style.pauses / word.rate
    word = replace(word, mark=mark, pause_factor=style.pauses)
    if tone and token.boundary_marked:
        # The engine is given the punctuation whose own tune is nearest, so that less is changed.
        if token.ends_sentence:
            mark = "?" if tone in RISING else "," if "H" in tone else "!" if mark == "!" else "."
        final = _FINAL_RISE if tone in RISING else _FINAL
        if not mark:
            word = replace(word, pause_factor=0.0)
        return replace(word, mark=mark or ",", boundary=tone, final=final, pause=pause)
    if mark == "?" and tone in RISING:
        return replace(word, boundary=tone, final=_FINAL)
    if token.ends_sentence and (word.accent or word.flat):
        word = replace(word, boundary=tone or ("HH%" if mark == "?" else "LL%"))
    if last or token.ends_sentence:
        return word
    if style.pauses >= _HALTING and (mark or (tone and not token.boundary_marked)):
        word = replace(word, pause_factor=style.pauses if mark else 0.0)
        return replace(word, mark=mark or ",", pause=pause)
    if mark == "," and (style.pauses < _BREATHLESS or token.boundary_marked):
        return replace(word, mark="")
    return word


def _lead_up(line: list[Delivery], prominent: Sequence[bool]) -> None:
    """Make the question that ends the line rise from a low accent, unless the writer gave one."""
    for at in reversed(range(max(len(line) - _LONGEST_RISE, 0), len(line))):
        word = line[at]
        if word.accent or (word.mark and at < len(line) - 1):
            return
        if prominent[at]:
            line[at] = replace(word, accent="L*", size=0.6, lift=0.0)
            return


def _mark(tokens: Sequence[Token], at: int) -> str:
    """Return the punctuation that is heard after a token. The dot of "Dr." is not."""
    token, last = tokens[at], at == len(tokens) - 1
    around = token.after.replace("...", "…") + ("" if last else tokens[at + 1].before)
    mark = next((mark for mark, kin in _MARKS.items() if any(c in around for c in kin)), "")
    if token.ends_sentence:
        return mark if mark in ("?", "!") else "."
    return mark or ("," if last else "")
