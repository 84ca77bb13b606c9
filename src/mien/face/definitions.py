"""Reading a dictionary's XML, in the forms of the thesis's figures 5-6 and 5-7 or a shorter one.

Every value may be a child element or an attribute. Intensities run from 0 to 100.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from mien.errors import InputError, suggest, warn
from mien.face.actions import actions_named
from mien.face.signal import BLENDS, Action
from mien.files import PathLike
from mien.names import EMOTIONS, emotion_named
from mien.xmltree import Element, read_xml

VERSION = 1
_LONGEST = 600.0

_SPELLINGS = {
    "contrained_by_time": "constrained_by_time",
    "comm_func": "comm_function",
    "comm_func_name": "name",
    "facial_component": "fc",
    "facial_signal": "genuine_fd_definition",
    "fca_weight": "weight",
    "merging_mode": "priority",
    "peak_intensity": "intensity",
    "secondary_emotion": "emotion",
    "tc": "combine_level",
    "bl": "blend",
    "action_name": "action",
}
_TIMES = ("delay", "attack", "sustain", "decay")
_FC = ("name", "action", "intensity", "weight", "combine_level", "blend", *_TIMES)
_DEFINITION = ("type", "priority", "starting_time", "weight", "combine_level", "blend", *_TIMES)
_YES, _NO = ("yes", "true", "1"), ("no", "false", "0")


@dataclass(frozen=True)
class Part:
    action: Action
    given: frozenset[str]
    """The durations that the file gives. The emotion and the words decide the others."""


@dataclass(frozen=True)
class Definition:
    parts: tuple[Part, ...]
    categorical: bool
    priority: int


@dataclass(frozen=True)
class Context:
    emotions: frozenset[str]
    """Without any, it serves every emotion."""
    genuine: tuple[Definition, ...]
    fake: tuple[Definition, ...]


@dataclass(frozen=True)
class Function:
    constrained: bool | None
    """Whether its signals decay within its words, rather than after them."""
    contexts: tuple[Context, ...]


@dataclass(frozen=True)
class Expression:
    definition: Definition
    pauses_speech: float
    """The intensity from which an activation stops the voice, up to 1."""


@dataclass(frozen=True)
class Entries:
    functions: dict[str, Function]
    expressions: dict[str, Expression]


def read_entries(path: PathLike) -> Entries:
    root = read_xml(path, "dictionary")
    if "version" in root.attributes and root.number("version", 1) > VERSION:
        raise root.error(f"is newer than version {VERSION}, which this Mien reads. Upgrade Mien.")
    entries = Entries({}, {})
    kinds = ("comm_function", "emotional_expression")
    for element in [root] if _name(root.name) in kinds else root:
        if _name(element.name) == "comm_function":
            name, function = _function(element)
            earlier = entries.functions.get(name, Function(None, ())).contexts
            entries.functions[name] = Function(function.constrained, earlier + function.contexts)
        elif _name(element.name) == "emotional_expression":
            values = _Values(element, ("name", "pauses_speech", *_DEFINITION), ("fc",))
            entries.expressions[values.emotion(values.need("name"))] = Expression(
                _definition(values, categorical=True), values.number("pauses_speech", 100) / 100
            )
        else:
            _unknown(element, element.name, kinds)
    if not (entries.functions or entries.expressions):
        raise root.error("holds no <comm_function> or <emotional_expression>. Give a dictionary.")
    return entries


class _Values:
    """An element's values by name, and its children that are more than values."""

    def __init__(self, element: Element, known: Collection[str], nested: Collection[str]) -> None:
        self.element = element
        self.found: dict[str, Element] = {}
        self.children: list[Element] = []
        for child in _flattened(element):
            if _name(child.name) in nested:
                self.children.append(child)
            elif _name(child.name) in known:
                self.found[_name(child.name)] = child
            else:
                _unknown(child, child.name, [*known, *nested])

    def need(self, name: str) -> Element:
        if name not in self.found or not self.found[name].text:
            raise self.element.error(f'has no {name}. Add {name}="...".')
        return self.found[name]

    def number(self, name: str, default: float, low: float = 0, high: float = 100) -> float:
        return self.found[name].number(None, low, high) if name in self.found else default

    def word(self, name: str, choices: Collection[str]) -> str | None:
        if name not in self.found:
            return None
        word = self.found[name].text.lower()
        if word not in choices:
            raise self.found[name].error(f"cannot be {word!r}. Use one of: {', '.join(choices)}.")
        return word

    @staticmethod
    def emotion(element: Element, written: str | None = None) -> str:
        try:
            return emotion_named(written or element.text, (*EMOTIONS, "shame", "pride", "neutral"))
        except InputError as error:
            raise InputError(f"{element.place}: {error}") from None


def _flattened(element: Element) -> Iterator[Element]:
    """Yield the attributes as elements, and the children without the wrappers around them."""
    for key, value in element.attributes.items():
        yield Element(key, {}, element.source, element.line, [value])
    for child in element:
        if child.name in ("possible_emotional_states", "description"):
            yield from _flattened(child)
        elif child.name == "action" and any(child):
            for inner in _flattened(child):
                name = "action" if inner.name == "name" else inner.name
                yield Element(name, {}, inner.source, inner.line, inner.content)
        else:
            yield child


def _function(element: Element) -> tuple[str, Function]:
    values = _Values(element, ("name", "constrained_by_time"), ("emotional_context",))
    constrained = values.word("constrained_by_time", (*_YES, *_NO))
    # A context for every emotion comes after those for some.
    contexts = sorted(map(_context, values.children), key=lambda context: not context.emotions)
    function = Function(None if constrained is None else constrained in _YES, tuple(contexts))
    return values.need("name").text, function


def _context(element: Element) -> Context:
    values = _Values(element, (), ("emotion", "genuine_fd_definition", "fake_fd_definition"))
    by_kind: dict[str, list[Element]] = {}
    for child in values.children:
        by_kind.setdefault(_name(child.name), []).append(child)
    emotions = frozenset(
        values.emotion(child, word)
        for child in by_kind.get("emotion", ())
        for word in re.findall(r"[^\s,;]+", child.text)
    )
    genuine, fake = (
        tuple(_definition(_Values(child, _DEFINITION, ("fc",))) for child in by_kind.get(kind, ()))
        for kind in ("genuine_fd_definition", "fake_fd_definition")
    )
    return Context(emotions, genuine, fake)


def _definition(values: _Values, categorical: bool = False) -> Definition:
    kind = values.word("type", ("categorical", "componential"))
    categorical = categorical if kind is None else kind == "categorical"
    priority = values.word("priority", list("12345678")) or (1 if categorical else 4)
    parts: list[Part] = []
    for child in values.children:
        own = _Values(child, _FC, ())
        own.found = {k: v for k, v in values.found.items() if k in _FC and k != "name"} | own.found
        parts += _parts(own)
    return Definition(tuple(parts), categorical, int(priority))


def _parts(values: _Values) -> list[Part]:
    component, action = values.need("name"), values.need("action")
    try:
        keys = actions_named(component.text, action.text)
    except InputError as error:
        raise InputError(f"{action.place}: {error}") from None
    delay, attack, sustain, decay = (values.number(name, 0, high=_LONGEST) for name in _TIMES)
    intensity = values.number("intensity", 100) / 100
    weight = values.number("weight", 2)
    single = values.word("combine_level", ("fc", "fca", "single", "multi")) in ("fc", "single")
    blend = values.word("blend", BLENDS) or "overwrite"
    return [
        Part(
            Action(*key, intensity, delay, attack, sustain, decay, weight, single, blend),
            frozenset(name for name in _TIMES if name in values.found),
        )
        for key in keys
    ]


def _name(written: str) -> str:
    name = written.replace("-", "_").removesuffix("_duration")
    return _SPELLINGS.get(name, name)


def _unknown(element: Element, name: str, known: Collection[str]) -> None:
    if not name.startswith(("xmlns", "xsi:", "version")):
        hint = suggest(_name(name), known)
        warn(f"{element.place}: {name} is not known here, and is ignored.{hint}")
