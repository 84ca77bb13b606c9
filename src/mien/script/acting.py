"""The elements for acting: those of Tanguy's thesis, tones, skin, slides and the body's moves."""

import re
from dataclasses import replace

from mien.names import effect_named, emotion_named
from mien.script import moves, values
from mien.script.cues import EFFECT_NAMES, EMOTION_NAMES
from mien.script.manner import Edge
from mien.script.model import ACCENTS, BOUNDARIES, Feel, Pause, SkinCue, Slide
from mien.script.opened import Kind, Opened, Opening, nothing
from mien.script.tags import refusal

_INTENSITY = 'intensity="{}"'
_SITE = ("site", "target")


def _emotion(at: Opening, attribute: str, outcome: str) -> str | None:
    name = at.tag.get(attribute)
    if name.casefold() in EMOTION_NAMES:
        return emotion_named(name)
    at.unknown(f'{outcome}, as {attribute}="{name[:40]}" is no emotion.', name, EMOTION_NAMES)
    return None


def _text(at: Opening) -> Opened:
    return Opened(replace(at.manner, flowing=True))


def _function(at: Opening) -> Opened:
    name = " ".join(at.tag.get("name").split())
    if not name:
        at.warn('has no name, and so no effect. Write <comm_func name="emphasiser">.')
        return Opened(at.manner)
    # The scale is 0 to 100, but nobody who writes 0.6 means less than one part in a hundred.
    intensity = values.amount(at.tag.get("intensity", "60"), _INTENSITY, percent_from=1)
    emotion = None
    if at.tag.get("sec_emo_context").lower() not in ("", "none"):
        emotion = _emotion(at, "sec_emo_context", "shows what is felt")
    displays = int(at.tag.choice("max_nb_fd", ("1", "2"), "1"))
    return at.span(at.manner, name, intensity, emotion, displays)


def _silence(at: Opening) -> Opened:
    seconds = values.seconds(at.tag.get("duration", values.DEFAULT_PAUSE), 'duration="{}"')
    return Opened(at.manner, (Pause(0, seconds),))


def _impulse(at: Opening) -> Opened:
    intensity = values.amount(at.tag.get("intensity", "1"), _INTENSITY, percent_from=1 + 1e-9)
    emotion = _emotion(at, "name", "has no effect")
    return Opened(at.manner, (Feel(0, emotion, intensity),) if emotion else ())


def _skin(at: Opening) -> Opened:
    name, length = at.tag.get("name"), at.tag.get("duration")
    amount = values.amount(at.tag.get("intensity", "1"), _INTENSITY, percent_from=1 + 1e-9)
    seconds = values.seconds(length, 'duration="{}"') if length else None
    if name.casefold() not in EFFECT_NAMES:
        at.unknown(f'has no effect, as name="{name[:40]}" is no skin effect.', name, EFFECT_NAMES)
        return Opened(at.manner)
    return Opened(at.manner, (SkinCue(0, effect_named(name), amount, seconds),))


def _slide(at: Opening) -> Opened:
    return Opened(at.manner, (Slide(0, at.tag.get("src"), at.notes.place(at.tag.line)),))


def _move(at: Opening) -> Opened:
    tag = at.tag
    amount = values.amount(tag.get("intensity", "1"), _INTENSITY, percent_from=1 + 1e-9)
    hand = tag.choice("hand", moves.HANDS, "") if tag.get("hand") else ""
    site, place = tag.get("site") or tag.get("target"), at.notes.place(tag.line)
    move = moves.move(tag.name, tag.get("name"), site, hand, amount, place)
    if move is None:
        needed, example = ("name", "wave") if tag.name == "gesture" else ("site", "lamp")
        at.warn(f'has no {needed}, and so no effect. Write <{tag.name} {needed}="{example}"/>.')
    return Opened(at.manner, (move,) if move else ())


def _tone(attribute: str, written: str, known: tuple[str, ...]) -> str | None:
    """Return the tone that is meant, however it is spaced, in ToBI's spelling or ours."""
    tone = re.sub(r"[\s–−-]", "", written).upper()
    if tone == "NONE":
        return None
    if tone not in known:
        raise refusal(attribute, written, (*known, "none"))
    return tone


def _phrase(at: Opening) -> Opened:
    written = at.tag.get("boundary")
    boundary = _tone("boundary", written, BOUNDARIES) if written else None
    edges = (Edge(opens=True),), (Edge(False, boundary, bool(written)),)
    return Opened(replace(at.manner, flowing=True), *edges)


def _accent(at: Opening) -> Opened:
    accent = _tone("tone", at.tag.get("tone") or "H*", ACCENTS)
    return Opened(replace(at.manner, accent=accent, accent_marked=True))


ELEMENTS = {
    "input": Kind(nothing, (), "block", False),
    "text": Kind(_text, (), "block"),
    "comm_func": Kind(_function, ("name", "intensity", "sec_emo_context", "max_nb_fd")),
    "silence": Kind(_silence, ("duration",), "loose", False),
    "impulse": Kind(_impulse, ("name", "intensity"), "loose", False),
    "skin": Kind(_skin, ("name", "intensity", "duration"), "loose", False),
    "slide": Kind(_slide, ("src",), "loose", False),
    "gesture": Kind(_move, ("name", "hand", "intensity", *_SITE), "loose", False),
    "point": Kind(_move, (*_SITE, "hand"), "loose", False),
    "look": Kind(_move, _SITE, "loose", False),
    "walk": Kind(_move, _SITE, "loose", False),
    "phrase": Kind(_phrase, ("boundary",), "loose"),
    "accent": Kind(_accent, ("tone",)),
}
