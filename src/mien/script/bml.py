"""Reading BML 1.0 into blocks of behaviours and the constraints on their times."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from mien.errors import InputError, suggest
from mien.script.bml_behaviours import KINDS, UnableError, choice, spelling, written
from mien.script.bml_model import SPAN, UNDONE, Behaviour, Block, Constraint, Moment
from mien.script.bml_references import moment, sync_named
from mien.script.bml_speech import local_name, read_speech
from mien.script.notes import Notes
from mien.script.reader import within_limit
from mien.xmltree import Element, parse_xml

_PROLOG = r"(?:[\s\ufeff]++|<!--.*?-->|<\?.*?\?>|<!DOCTYPE[^\[>]*+(?:\[.*?\])?\s*>)*+"
_BLOCK = r"<(?:[\w.-]+:)?bml(?![\w.:-])"
_OPENING = re.compile(
    rf"({_PROLOG})(?:<(?!speak\b|input\b)[A-Za-z][^<>]*+>{_PROLOG})??{_BLOCK}", re.DOTALL | re.I
)
_FENCE = re.compile(r"\A[\s\ufeff]*+```\w*+[^\S\n]*+$|```\s*+\Z", re.MULTILINE)
_DECLARATION = re.compile(r"\ufeff|<\?xml\b[^<>]*+>")
_STANDARD = re.compile(r"bml-initiative\.org|mindmakers\.org|\A\Z", re.IGNORECASE)
_COMPOSITIONS = ("MERGE", "APPEND", "REPLACE")


def is_bml(text: str) -> bool:
    return bool(_OPENING.match(_FENCE.sub("", text)))


def read_bml(text: str, source: str = "the text", *, every_warning: bool = False) -> list[Block]:
    """Return the blocks of a text, which may stand side by side or in one outer element."""
    within_limit(text, 0, source)
    notes = Notes(source, every=every_warning)
    found = list(_blocks(_parsed(_FENCE.sub("", text), source), {}))
    readers = [_BlockReader(element, spaces, notes) for element, spaces in found]
    blocks = [reader.block() for reader in readers]
    left_out = [each for reader in readers for each in reader.left_out]
    if left_out and all(each.kind == UNDONE for block in blocks for each in block.behaviours):
        raise InputError(f"{notes.place(left_out[0][0])}: {left_out[0][1]} Nothing else is asked.")
    for line, problem in left_out:
        notes.warn(problem, line, f"{problem} It is left out.")
    last = max((n for n, block in enumerate(blocks) if block.composition == "replace"), default=0)
    if last:
        problem = "this block has composition REPLACE, so those before it are never performed."
        notes.warn(problem, found[last][0].line, f"{problem} To keep them, write APPEND.")
    return blocks[last:]


def _parsed(text: str, source: str) -> Element:
    """Blocks side by side are no XML document, so they get a root, on the line of the first."""
    opening = _OPENING.match(text)
    if not opening:
        raise InputError(f"{source}: this is not BML. Begin it with <bml>.")
    head, rest = text[: opening.end(1)], text[opening.end(1) :]
    if len(re.findall(_BLOCK, rest, re.IGNORECASE)) == 1:
        return parse_xml(text, source)
    rest = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), rest)
    return parse_xml(f"{head}<blocks>{rest}</blocks>", source)


def _blocks(element: Element, outer: Mapping[str, str]) -> Iterator[tuple[Element, dict[str, str]]]:
    spaces = _namespaces(element, outer)
    if local_name(element) == "bml":
        yield element, spaces
        return
    if not len(list(element)):
        raise element.error("stands outside every block. Put it between <bml> and </bml>.")
    for child in element:
        yield from _blocks(child, spaces)


def _namespaces(element: Element, outer: Mapping[str, str]) -> dict[str, str]:
    own = element.attributes.items()
    return {**outer, **{key[6:]: uri for key, uri in own if key.partition(":")[0] == "xmlns"}}


class _Item(NamedTuple):
    element: Element
    required: bool
    standard: bool


def _items(parent: Element, outer: Mapping[str, str], required: bool) -> Iterator[_Item]:
    for element in parent:
        spaces = _namespaces(element, outer)
        standard = bool(_STANDARD.search(spaces.get(element.name.rpartition(":")[0], "")))
        if local_name(element) == "required":
            yield from _items(element, spaces, True)
        else:
            yield _Item(element, required, standard)


class _BlockReader:
    def __init__(self, element: Element, spaces: Mapping[str, str], notes: Notes) -> None:
        self._element, self._notes = element, notes
        self._id = written(element, "id")
        self._items = list(_items(element, spaces, False))
        self._behaviours: dict[str, Behaviour] = {}
        self.left_out: list[tuple[int, str]] = []
        """The line of each behaviour that cannot be performed, and why not."""

    def block(self) -> Block:
        element = self._element
        self._check_attributes(element, ("id", "composition", "characterId"))
        composition = choice(element, "composition", _COMPOSITIONS, "MERGE").lower()
        if not self._items and not self._id:
            raise element.error(
                'has no id and no behaviour. Write <bml id="bml1"><head lexeme="NOD"/></bml>.'
            )
        if any(isinstance(text, str) and text.strip() for text in element.content):
            self._warn(element, "holds text, which is not spoken. Put it in <speech><text>.")
        elif not self._items and composition != "replace":
            self._warn(element, f'"{self._id}" is empty, so the actor does nothing.')
        acts = [item for item in self._items if local_name(item.element) != "constraint"]
        behaviours = [self._behaviour(item) for item in acts]
        constraints = [
            constraint
            for item, behaviour in zip(acts, behaviours, strict=True)
            for constraint in self._attached(item.element, behaviour)
        ]
        for item in self._items:
            if local_name(item.element) == "constraint":
                constraints += self._constraints(item.element, item.required)
        return Block(self._id, composition, tuple(behaviours), tuple(constraints), element.place)

    def _behaviour(self, item: _Item) -> Behaviour:
        element = item.element
        name = written(element, "id") or f"{local_name(element)} {len(self._behaviours) + 1}"
        if name in self._behaviours:
            taken = self._behaviours[name].place
            raise element.error(f'has the id "{name}", as has another at {taken}. Change one.')
        behaviour = Behaviour(name, UNDONE, SPAN, element.place, item.required)
        try:
            behaviour = self._read(item, behaviour)
        except UnableError as error:
            problem = f'<{element.name[:60]} id="{name}"> {error}'
            if item.required:
                raise InputError(f"{element.place}: {problem} It is in <required>.") from None
            self.left_out.append((element.line, problem))
        self._behaviours[name] = behaviour
        return behaviour

    def _read(self, item: _Item, base: Behaviour) -> Behaviour:
        element = item.element
        if not item.standard:
            raise UnableError("is a vendor's extension, and only BML 1.0 core is performed.")
        kind = KINDS.get(spelling(local_name(element)))
        if kind is None:
            names = [kind.name for kind in KINDS.values()]
            hint = suggest(local_name(element)[:60], [*names, "constraint", "required"])
            raise UnableError("is not in BML 1.0." + (hint or f" Use one of: {', '.join(names)}."))
        self._check_attributes(element, ("id", *kind.attributes), kind.syncs)
        behaviour = kind.read(element, replace(base, kind=kind.name, syncs=kind.syncs))
        if spelling(written(element, "manner")) not in ("", "walk"):
            self._warn(element, "walks, whatever its manner. Set the speed with start and end.")
        if kind.name != "speech":
            return behaviour
        script, marks = read_speech(element, every_warning=self._notes.every)
        return replace(behaviour, syncs=("start", *marks, "end"), script=script, marks=marks)

    def _attached(self, element: Element, behaviour: Behaviour) -> Iterator[Constraint]:
        """Yield the constraints that a behaviour's own attributes make."""
        if behaviour.kind == "wait" and element.attributes.get("duration"):
            length = self._moment(element.attributes["duration"], element)
            if length != Moment(offset=abs(length.offset)):
                raise element.error('needs a duration of 0 seconds or more, as in duration="1.5".')
            end = Moment(behaviour.id, "start", length.offset)
            yield Constraint(Moment(behaviour.id, "end"), end, True, element.place, True)
        syncs = SPAN if behaviour.kind == "speech" else behaviour.syncs
        for key, value in element.attributes.items():
            if value.strip() and (sync := sync_named(key, syncs)):
                own, time = Moment(behaviour.id, sync), self._moment(value, element)
                yield Constraint(own, time, True, element.place, behaviour.required)

    def _constraints(self, constraint: Element, required: bool) -> Iterator[Constraint]:
        for rule in constraint:
            name = local_name(rule).replace("synchronise", "synchronize")
            if name not in ("synchronize", "before", "after"):
                raise rule.error("is no constraint. Use <synchronize>, <before> or <after>.")
            refs = [rule] if "ref" in rule.attributes or name != "synchronize" else []
            moments = [self._moment(written(each, "ref"), each) for each in (*refs, *rule)]
            if len(moments) < 2:
                raise rule.error('needs two times. Put <sync ref="speech1:start"/> in it.')
            for other in moments[1:]:
                first, second = (other, moments[0]) if name == "before" else (moments[0], other)
                yield Constraint(first, second, name == "synchronize", rule.place, required)

    def _moment(self, text: str, element: Element) -> Moment:
        if not text:
            raise element.error('has no ref. Add one, as in ref="speech1:start".')
        return moment(text, self._id, self._behaviours, element.place)

    def _check_attributes(
        self, element: Element, known: tuple[str, ...], syncs: tuple[str, ...] = ()
    ) -> None:
        for key in element.attributes:
            if key.startswith(("xml", "xsi:")) or sync_named(key, syncs):
                continue
            if spelling(key) not in map(spelling, known):
                hint = suggest(key[:60], (*known, *syncs))
                self._warn(element, f"has the attribute {key[:60]}, which is ignored.{hint}")

    def _warn(self, element: Element, problem: str) -> None:
        message = f"<{element.name[:60]}> {problem}"
        self._notes.warn(message, element.line, message)
