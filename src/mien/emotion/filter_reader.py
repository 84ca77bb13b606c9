"""Reading `<dynamic_filter>` elements, as in figures 4-7 and 4-8 of Tanguy's thesis."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from mien.emotion.filters import (
    COMBINATIONS,
    DEFAULTS,
    GAIN,
    PEAK,
    RANGES,
    SHAPES,
    VALENCE,
    Filter,
    Influence,
    Source,
)
from mien.emotion.markup import LARGEST, Parts, choice
from mien.emotion.model import MOOD, VALENCES, folded
from mien.xmltree import Element

_ATTRIBUTES = ("name", "type", "input_type", "selective_para", "selective_value", "input_para")
_PARAMETERS = tuple({name: None for defaults in DEFAULTS.values() for name in defaults})
_SIGNS = {"negative": -1, "neutral": 0, "positive": 1, "-1": -1, "0": 0, "1": 1, "+1": 1}


@dataclass
class Mentions:
    """Names that filters use, which can be checked only once the whole model is read."""

    dimensions: list[tuple[Element, str]] = field(default_factory=list)
    impulses: list[tuple[Element, str]] = field(default_factory=list)


def read_filters(
    elements: list[Element], inherited: tuple[Filter, ...], mentions: Mentions, own: str = ""
) -> tuple[Filter, ...]:
    """Return the inherited filters, changed where an element has the same name, and the new."""
    filters = list(inherited)
    places = {each.name: i for i, each in enumerate(inherited) if each.name}
    for element in elements:
        parts = Parts(element, (), ("function", "influence"))
        function = parts.one("function")
        if function is None:
            raise element.error('needs a function. Add <function type="linear"/> or a sigmoid.')
        place = places.pop(function.attributes.get("name", "").strip().casefold(), None)
        if place is None:
            filters.append(_filter(parts, function, None, mentions, own))
        else:
            filters[place] = _filter(parts, function, inherited[place], mentions, own)
    return tuple(filters)


def _filter(
    parts: Parts, element: Element, base: Filter | None, mentions: Mentions, own: str
) -> Filter:
    function = Parts(element, _ATTRIBUTES, _PARAMETERS)
    function.choice("input_type", ("stimulus",), "stimulus")
    shape = function.choice("type", SHAPES, base.shape if base else "linear")
    changes = function.choice("input_para", RANGES, base.changes if base else PEAK)
    selector = function.choice(
        "selective_para", ("name", *RANGES), base.selector if base else "name"
    )
    if base and selector == base.selector and "selective_value" not in function:
        selected = base.selected
    else:
        selected = _selected(function, selector, mentions)
    defaults = dict(DEFAULTS[shape])
    if base and base.shape == shape:
        defaults |= base.parameters
    elif GAIN in defaults and changes == PEAK and _opposed(own, selected):
        defaults[GAIN] *= -0.5
    if base and base.shape == shape and not parts.all("influence"):
        influences = base.influences
    else:
        found = (_influence(each, shape, mentions) for each in parts.all("influence"))
        influences = tuple(each for each in found if each)
    name = function.text("name").casefold()
    parameters = _parameters(function, shape, defaults)
    return Filter(name, shape, parameters, changes, selector, selected, influences)


def _opposed(own: str, selected: tuple[str | float, ...]) -> bool:
    """Figure 4-7 prints no gains. Anger lowers happiness, so such a filter inhibits by default."""
    signs = [VALENCES.get(each, 0) if isinstance(each, str) else each for each in selected]
    return bool(signs) and all(sign * VALENCES.get(own, 0) < 0 for sign in signs)


def _selected(function: Parts, selector: str, mentions: Mentions) -> tuple[str | float, ...]:
    element = function.element
    words = [word.strip() for word in re.split("[,;|]", function.text("selective_value"))]
    words = [word for word in words if word]
    if not words:
        if "selective_para" in function:
            raise element.error(f"selects by {selector}. Add a selective_value to say which.")
        return ()
    if selector == "name":
        mentions.impulses += [(element, folded(word)) for word in words]
        return tuple(map(folded, words))
    if selector != VALENCE:
        return (round(function.number("selective_value", *RANGES[selector]), 6),)
    signs = [_SIGNS.get(word.casefold().removesuffix(".0")) for word in words]
    if None in signs:
        raise element.error(f"selects by valence. Use one of: {', '.join(_SIGNS)}.")
    return tuple(sign for sign in signs if sign is not None)


def _parameters(function: Parts, shape: str, defaults: Mapping[str, float]) -> dict[str, float]:
    parameters = dict(defaults)
    for name in _PARAMETERS:
        if (element := function.one(name)) is not None:
            if name not in defaults:
                raise element.error(
                    f"is not a parameter of a {shape} function. Set the function's type, "
                    f"or use one of: {', '.join(defaults)}."
                )
            parameters[name] = element.number(None, -LARGEST, LARGEST)
    return parameters


def _influence(element: Element, shape: str, mentions: Mentions) -> Influence | None:
    """Return None for an empty element, which is how figure 4-7 shows one."""
    names = ("influenced_parameter", "operation", "influencing_factor", "influencing_source")
    parts = Parts(element, (), names)
    target, operation, factor, source = map(parts.one, names)
    if not list(element):
        return None
    if target is None:
        raise element.error(
            f"needs an <influenced_parameter>. Add one of: {', '.join(DEFAULTS[shape])}."
        )
    if source is None or not list(source):
        raise element.error("needs an <influencing_source>. Add one that holds a <function>.")
    sources = Parts(source, ("type", "operation"), ("function",))
    kind = sources.choice("type", ("dimension", MOOD), "dimension")
    if not sources.all("function"):
        raise source.error("holds no function. Add a <function> that names a dimension.")
    operations = ("addition", "replace")
    return Influence(
        choice(target, f"{shape} parameter", target.text, DEFAULTS[shape]),
        operation is not None
        and choice(operation, "kind", operation.text, operations) == "replace",
        1.0 if factor is None else factor.number(None, -LARGEST, LARGEST),
        sources.choice("operation", COMBINATIONS, "sum"),
        tuple(_source(each, kind, mentions) for each in sources.all("function")),
    )


def _source(element: Element, kind: str, mentions: Mentions) -> Source:
    function = Parts(element, _ATTRIBUTES, _PARAMETERS)
    function.choice("selective_para", ("name",), "name")
    function.choice("input_para", ("intensity",), "intensity")
    is_mood = function.choice("input_type", ("dimension", MOOD), kind) == MOOD
    dimension = MOOD if is_mood else " ".join(function.text("selective_value").casefold().split())
    if not dimension:
        raise element.error('names no dimension. Add selective_value="...".')
    mentions.dimensions.append((element, dimension))
    shape = function.choice("type", SHAPES, "linear")
    return Source(dimension, shape, _parameters(function, shape, DEFAULTS[shape]))
