"""Reading a `<DERModel>`, as in figure 4-6 of Tanguy's thesis, over the model that it extends."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from mien.emotion.filter_reader import Mentions, read_filters
from mien.emotion.filters import ATTACK, DECAY, PRECISION, RANGES, SUSTAIN
from mien.emotion.markup import LARGEST, Parts
from mien.emotion.model import MOOD, VALENCES, Dimension, Model, Module, folded, kind_of
from mien.emotion.personalities import PRESETS, find
from mien.errors import InputError, suggest, warn
from mien.files import PathLike
from mien.xmltree import Element, read_xml

VERSION = 1
_ENVELOPE = {"attack": ATTACK, "sustain": SUSTAIN, "decay": DECAY, "precision": PRECISION}
_LONGEST_CHAIN = 16


def read_model(name: PathLike) -> Model:
    """Return the model of a shipped personality, or of an XML file."""
    return _load(find(name), ())


def _load(file: Path, heirs: tuple[Path, ...]) -> Model:
    return _preset(file) if file.parent == PRESETS else _read(file, heirs)


@cache
def _preset(file: Path) -> Model:
    return _read(file, ())


def _read(file: Path, heirs: tuple[Path, ...]) -> Model:
    root = read_xml(file, "emotion model")
    if root.name != "dermodel":
        raise root.error("does not begin an emotion model. Put the modules inside <DERModel>.")
    if "version" in root.attributes and root.number("version", 0, LARGEST) >= VERSION + 1:
        raise root.error(
            f"is of version {root.attributes['version']}, and this Mien reads up to version "
            f"{VERSION}. Upgrade Mien."
        )
    parts = Parts(
        root,
        ("version", "extends", "name", "description"),
        ("impulse", "emotional_perception", "module"),
    )
    base = _base(parts, file, heirs) if "extends" in parts else Model()
    mentions = Mentions()
    modules = {module.kind: module for module in base.modules}
    for kind, element in _named(parts.all("module"), kind_of):
        modules[kind] = _module(element, modules.get(kind, Module(kind)), mentions)
    model = Model(
        parts.text("description"),
        {**base.valences, **dict(map(_impulse, parts.all("impulse")))},
        read_filters(_filters(parts, "emotional_perception"), base.perception, mentions),
        tuple(modules.values()),
    )
    if not model.keys():
        raise root.error('has no dimension. Add a <module> with one, or extends="balanced".')
    _check(model, mentions)
    return model


def _base(parts: Parts, file: Path, heirs: tuple[Path, ...]) -> Model:
    heirs = (*heirs, file.resolve())
    try:
        parent = find(parts.text("extends"), file.parent)
    except InputError as error:
        raise parts.element.error(f"cannot extend it: {error}") from None
    if parent.resolve() in heirs or len(heirs) > _LONGEST_CHAIN:
        raise parts.element.error(
            f"extends {parent.name} in a circle, or through more than {_LONGEST_CHAIN} files. "
            'Extend another model, such as "balanced".'
        )
    return _load(parent, heirs)


def _named(elements: list[Element], key_of: Callable[[str], str]) -> Iterable[tuple[str, Element]]:
    found: dict[str, Element] = {}
    for element in elements:
        key = key_of(element.attributes.get("name", ""))
        if not key:
            raise element.error('needs a name. Add name="...".')
        if key in found:
            raise element.error(
                f"{key!r} is already given on line {found[key].line}. Join them, or rename one."
            )
        found[key] = element
    return found.items()


def _impulse(element: Element) -> tuple[str, float]:
    parts = Parts(element, ("name", "valence"))
    name = folded(parts.name())
    return name, parts.number("valence", -1, 1) if "valence" in parts else VALENCES.get(name, 0)


def _filters(parts: Parts, group: str) -> list[Element]:
    """Return the filters in a group, which may have a `<filters>` of its own around them."""
    found = []
    for element in parts.all(group):
        inner = Parts(element, ("name",), ("dynamic_filter", "filters"))
        found += inner.all("dynamic_filter") + _filters(inner, "filters")
    return found


def _envelope(parts: Parts) -> dict[str, float]:
    given = ((name, key) for name, key in _ENVELOPE.items() if name in parts)
    return {key: parts.number(name, *RANGES[key]) for name, key in given}


def _module(element: Element, base: Module, mentions: Mentions) -> Module:
    parts = Parts(element, ("name", *_ENVELOPE), ("emotional_perception", "dimension"))
    dimensions = {folded(each.name): each for each in base.dimensions}
    for key, child in _named(parts.all("dimension"), folded):
        rest = 50.0 if base.kind == MOOD and key in ("tension", "energy") else 0.0
        new = Dimension(child.attributes["name"].strip(), key, rest)
        dimensions[key] = _dimension(child, dimensions.get(key, new), mentions)
        if sum(each.own == dimensions[key].own for each in dimensions.values()) > 1:
            raise child.error("has the impulse of another dimension. Select it with a filter.")
    return Module(
        base.kind,
        {**base.envelope, **_envelope(parts)},
        read_filters(_filters(parts, "emotional_perception"), base.perception, mentions),
        tuple(dimensions.values()),
    )


def _dimension(element: Element, base: Dimension, mentions: Mentions) -> Dimension:
    parts = Parts(element, ("name", "impulse", "rest", *_ENVELOPE), ("filters", "dynamic_filter"))
    own = folded(parts.text("impulse")) or base.own
    elements = _filters(parts, "filters") + parts.all("dynamic_filter")
    return replace(
        base,
        own=own,
        rest=parts.number("rest", 0, 100) if "rest" in parts else base.rest,
        envelope={**base.envelope, **_envelope(parts)},
        filters=read_filters(elements, base.filters, mentions, own),
    )


def _check(model: Model, mentions: Mentions) -> None:
    keys = {*model.keys(), MOOD}
    for element, name in mentions.dimensions:
        if name in keys:
            continue
        if name in VALENCES:
            warn(f"{element.place}: the model has no dimension {name!r}, so it counts as 0.")
            continue
        known = [*dict.fromkeys(each.own for _, each in model.dimensions()), MOOD]
        raise element.error(
            f"reads the dimension {name[:40]!r}, and there is none.{suggest(name[:40], known)} "
            f"Use one of: {', '.join(known)}."
        )
    sure = {*VALENCES, *model.valences, *(each.own for _, each in model.dimensions())}
    for element, name in mentions.impulses:
        if name not in sure and (near := suggest(name[:40], sorted(sure))):
            warn(
                f"{element.place}: no impulse {name[:40]!r} is declared.{near} "
                "If it is a new one, declare it with <impulse>."
            )
