"""From meanings to signals: which one a function or an expression gets, given what is felt."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from mien.errors import suggest, warn
from mien.face.definitions import Context, Definition, Entries, Expression, Function, read_entries
from mien.files import PathLike

FELT = 0.12
"""An emotion weaker than this is not felt, even where it is the strongest."""
NEUTRAL = "neutral"
REACTION = "personal reaction"

_SHIPPED = Path(__file__).with_name("data") / "dictionary.xml"
_OTHER_NAMES = {
    "emphasis": "emphasiser",
    "emphasise": "emphasiser",
    "question": "questionmarker",
    "pause": "pausemarker",
    "punctuator": "pausemarker",
    "grammaticalmarker": "pausemarker",
    "grammaticalmarkers": "pausemarker",
    "organisationalofstory": "storyorganisation",
    "organisationofstory": "storyorganisation",
    "regulator": "storyorganisation",
    "manipulators": "manipulator",
    "feltemotion": "personalreaction",
    "feltemotions": "personalreaction",
}


@dataclass(frozen=True)
class Choice:
    emotion: str
    genuine: bool
    definition: Definition


@dataclass(frozen=True)
class Dictionary:
    functions: Mapping[str, Function]
    expressions: Mapping[str, Expression]
    _warned: set[str] = field(default_factory=set)

    @property
    def expression_names(self) -> list[str]:
        return list(dict.fromkeys([NEUTRAL, *self.expressions]))

    def function_named(self, name: str, place: str = "") -> str | None:
        """Return the dictionary's spelling of a function, or None, with a warning."""
        if name in self.functions:
            return name
        found = next((known for known in self.functions if _folded(known) == _folded(name)), None)
        if found is None and name not in self._warned:
            self._warned.add(name)
            warn(
                f"{place}{': ' if place else ''}the dictionary has no function {name!r}, so it "
                f"shows nothing.{suggest(name, self.functions)} It has: "
                f"{', '.join(self.functions)}."
            )
        return found

    def choose(
        self,
        function: str,
        emotions: Mapping[str, float],
        shown: str | None = None,
        displays: int = 1,
        draw: float = 0.0,
    ) -> list[Choice]:
        """Return what a function displays, with the main display first.

        `shown` is the emotion to display, felt or not, and a second display is the strongest other
        one that is felt. `draw`, from 0 up to 1, picks among a context's definitions.
        """
        felt = sorted((e for e in emotions if emotions[e] >= FELT), key=lambda e: -emotions[e])[:2]
        main = shown or (felt[0] if felt else NEUTRAL)
        choices = []
        for emotion in [main, *(e for e in felt if e != main)][:displays]:
            genuine = emotion in felt or (emotion == NEUTRAL and not felt)
            if options := self.definitions(function, emotion, genuine):
                choices.append(Choice(emotion, genuine, options[int(draw * len(options))]))
        return choices

    def definitions(self, function: str, emotion: str, genuine: bool) -> Sequence[Definition]:
        context = _context(self.functions[function].contexts, emotion)
        if context is None and function == REACTION and emotion in self.expressions:
            return (replace(self.expressions[emotion].definition, categorical=False, priority=4),)
        if context is None:
            return ()
        return (context.genuine or context.fake) if genuine else (context.fake or context.genuine)


def read_dictionary(path: PathLike | None = None) -> Dictionary:
    """Return the shipped dictionary, with a user's contexts and expressions in front of its own."""
    shipped = _shipped()
    functions, expressions = dict(shipped.functions), dict(shipped.expressions)
    if path is not None:
        own = read_entries(path)
        expressions |= own.expressions
        for written, function in own.functions.items():
            name = next((n for n in functions if _folded(n) == _folded(written)), written)
            under = functions.get(name, Function(None, ()))
            constrained = function.constrained
            functions[name] = Function(
                under.constrained if constrained is None else constrained,
                function.contexts + under.contexts,
            )
    return Dictionary(functions, expressions)


@cache
def _shipped() -> Entries:
    return read_entries(_SHIPPED)


def _context(contexts: Sequence[Context], emotion: str) -> Context | None:
    return next((c for c in contexts if emotion in c.emotions or not c.emotions), None)


def _folded(name: str) -> str:
    plain = re.sub(r"[\W_]+", "", name.casefold()).replace("iz", "is")
    return _OTHER_NAMES.get(plain, plain)
