"""The cues of cue text, such as `[pause 0.5]`, `[anger]` and `[show happiness]…[/show]`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mien.errors import InputError
from mien.names import ALSO, ALSO_ON_SKIN, EMOTIONS, SKIN_EFFECTS, effect_named, emotion_named
from mien.script import moves, values
from mien.script.model import Begin, Cue, End, Feel, Pause, SkinCue, Slide
from mien.script.notes import Notes


class _Span(NamedTuple):
    function: str | None
    """None where the cue names it."""
    intensity: float = 0.6
    has_emotion: bool = False
    displays: int = 1


_SPANS = {
    "show": _Span("personal reaction", 0.8, has_emotion=True, displays=2),
    "portray": _Span("portrayal", 0.8, has_emotion=True),
    "think": _Span("thinking"),
    "topic": _Span("story organisation"),
    "signal": _Span(None),
}
EMOTION_NAMES = (*EMOTIONS, *ALSO)
EFFECT_NAMES = (*SKIN_EFFECTS, *ALSO_ON_SKIN)
CUES = ("pause", *_SPANS, *EMOTION_NAMES, *EFFECT_NAMES, "slide", *moves.MOVES)

_NAMED = re.compile(r"\s*(/?)\s*([^\W\d]*)[\s:=]*(.*)", re.DOTALL)
_AMOUNT = re.compile(r"(?:^|(?<=[\s:=,]))(?:[-+−]?[.,]?\d.*|nan|-?inf)\Z", re.DOTALL | re.I)
_LENGTH = re.compile(r"\bfor\b", re.IGNORECASE)


class CueReader:
    """Reads the cues of one text. Each is made with `at` 0, and is placed by its order."""

    def __init__(self, notes: Notes, numbers: Iterator[int]) -> None:
        self._notes = notes
        self._numbers = numbers
        self._open: dict[str, End | None] = {}
        """For each kind of span that is open, its end; None where its opening was not usable."""
        self.brief: set[int] = set()
        """The numbers of the spans that last for one word. The caller ends those."""

    def read(self, written: str, line: int) -> list[Cue]:
        """Return the cues for text such as "[pause 1]"."""
        found = _NAMED.match(written[1:].removesuffix("]"))
        assert found
        closes, name, argument = found[1], found[2].lower(), found[3].strip()
        if name not in CUES:
            message = f"the unknown cue {written} is left unspoken."
            self._notes.unknown(f"[{name}", line, message, name, CUES)
            return []
        try:
            if not written.endswith("]"):
                raise InputError("the cue is not closed. End it with ].")
            if name == "slide":
                # The text of an XML document comes escaped.
                file = argument.removesuffix("/").strip(" \"'“”‘’").replace("&amp;", "&")
                return [Slide(0, "" if closes else file, self._notes.place(line))]
            if name in moves.MOVES and (not closes or name == "look"):
                return self._move(name, "" if closes else argument.removesuffix("/"), written, line)
            if closes:
                return self._close(name, written, line)
            if name == "pause":
                return [Pause(0, values.seconds(argument or values.DEFAULT_PAUSE, "[pause {}]"))]
            if name in EFFECT_NAMES:
                return self._effect(name, argument.removesuffix("/"), written, line)
            words, amount = _parts(argument.removesuffix("/"))
            if name in _SPANS:
                return self._ended(name) + self._begin(name, words, amount, written, line)
            if words:
                self._unusable(written, line, f"[{name}] takes only an amount, as in [{name} 0.6].")
                return []
            return [Feel(0, emotion_named(name), values.amount(amount or "1", f"[{name} {{}}]"))]
        except InputError as error:
            raise InputError(f"{self._notes.place(line)}: {written}: {error}") from None

    def end(self) -> list[Cue]:
        """Return the ends of the spans that were never closed."""
        return [cue for name in list(self._open)[::-1] for cue in self._ended(name)]

    def _move(self, name: str, argument: str, written: str, line: int) -> list[Cue]:
        if move := moves.cued(name, argument, self._notes.place(line)):
            return [move]
        self._unusable(written, line, moves.EXAMPLES[name])
        return []

    def _effect(self, name: str, argument: str, written: str, line: int) -> list[Cue]:
        argument, *length = _LENGTH.split(argument, maxsplit=1)
        words, amount = _parts(argument)
        if words:
            self._unusable(written, line, f"Write [{name}], [{name} 0.6] or [{name} 0.6 for 10s].")
            return []
        level = values.amount(amount or "1", f"[{name} {{}}]")
        seconds = values.seconds(length[0], f"[{name} for {{}}]") if length else None
        return [SkinCue(0, effect_named(name), level, seconds)]

    def _begin(self, name: str, words: str, amount: str, written: str, line: int) -> list[Cue]:
        span, emotion = _SPANS[name], None
        self._open[name] = None
        example = f"[{name} {words}".rstrip() + " {}]"
        intensity = values.amount(amount, example) if amount else span.intensity
        if span.has_emotion and words:
            if words.casefold() not in EMOTION_NAMES:
                message = f"{written} is left unspoken, as there is no emotion {words!r}."
                self._notes.unknown(written, line, message, words, EMOTION_NAMES)
                return []
            emotion = emotion_named(words)
        elif span.function and words:
            self._unusable(written, line, f"Write [{name}] or [{name} 0.6].")
            return []
        elif not (span.function or words):
            self._unusable(written, line, "Name a function, as in [signal question marker].")
            return []
        number, place = next(self._numbers), self._notes.place(line)
        if name == "topic":
            self.brief.add(number)
            del self._open[name]
        else:
            self._open[name] = End(0, number)
        return [Begin(0, number, span.function or words, intensity, emotion, span.displays, place)]

    def _close(self, name: str, written: str, line: int) -> list[Cue]:
        if name not in self._open:
            lasting = name in _SPANS and name != "topic"
            why = f"No [{name}] is open." if lasting else f"[{name}] needs no closing."
            self._unusable(written, line, why)
        return self._ended(name)

    def _ended(self, name: str) -> list[Cue]:
        end = self._open.pop(name, None)
        return [end] if end else []

    def _unusable(self, written: str, line: int, fix: str) -> None:
        self._notes.warn(written, line, f"{written} is left unspoken, and has no effect. {fix}")


def _parts(argument: str) -> tuple[str, str]:
    """Return the words and the amount in "happiness: 60%"."""
    found = _AMOUNT.search(argument)
    words = argument[: found.start()] if found else argument
    return " ".join(words.strip(" :=,\"'").split()), found[0] if found else ""
