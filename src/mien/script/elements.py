"""Following the open elements of one text, whether or not it has a root."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from mien.errors import InputError
from mien.limits import XML_DEPTH
from mien.script import acting, ssml
from mien.script.manner import USUAL, Manner
from mien.script.notes import Notes
from mien.script.opened import Joint, Kind, Mark, Opened, Opening
from mien.script.tags import Tag

ELEMENTS = ssml.ELEMENTS | acting.ELEMENTS
_HTML_BLOCK = re.compile(r"br|hr|li|h\d|div|tr")
_HTML_INLINE = re.compile(r"b|i|u|em|strong|span|sup")
_SSML_NAMESPACE = "/2001/10/synthesis"


class _Open(NamedTuple):
    tag: Tag
    opened: Opened


def _spelling(name: str) -> str:
    """Return what stays the same however a name's parts are joined."""
    return re.sub(r"[-_.]", "", name)


def _by_spelling(names: Iterable[str]) -> dict[str, str]:
    return {_spelling(name): name for name in names}


_NAMES = _by_spelling(ELEMENTS)


class Elements:
    def __init__(self, notes: Notes, numbers: Iterator[int], *, rooted: bool) -> None:
        self._notes = notes
        self._numbers = numbers
        self._rooted = rooted
        self._open: list[_Open] = []
        self._foreign = {"amazon"}
        """The prefixes of other namespaces than SSML's."""
        self._language = "en"

    @property
    def manner(self) -> Manner:
        return self._open[-1].opened.manner if self._open else USUAL

    def read(self, tag: Tag) -> tuple[Joint, list[Mark]]:
        """Return how the tag parts the text around it, and what is placed there."""
        tag = self._resolved(tag)
        if self.manner.unspoken and tag.name != self._open[-1].tag.name:
            return "loose", []
        kind = ELEMENTS.get(tag.name)
        if kind is None:
            return self._unknown(tag), []
        stays = kind.needs_closing or self._rooted
        marks: list[Mark] = []
        if tag.opens:
            opened = self._opened(tag, kind)
            marks += opened.first
            if stays:
                self._open.append(_Open(tag, opened))
        if tag.closes and stays:
            marks += self._close(tag)
        return kind.joint, marks

    def end(self) -> list[Mark]:
        """Return what is placed at the ends of the elements that were never closed."""
        return self._abandon(0, "the end of the text")

    def _resolved(self, tag: Tag) -> Tag:
        for attribute, value in tag.attributes.items():
            if attribute.startswith("xmlns:") and _SSML_NAMESPACE not in value:
                self._foreign.add(attribute.removeprefix("xmlns:"))
        prefix, _, name = tag.name.rpartition(":")
        name = tag.name if prefix in self._foreign else name
        return tag._replace(name=_NAMES.get(_spelling(name), tag.name))

    def _unknown(self, tag: Tag) -> Joint:
        if tag.opens or not self._rooted:
            name = tag.name[:60]
            message = f"the unknown element <{name}> is left unspoken; any text in it is spoken."
            self._notes.unknown(f"<{name}", tag.line, message, name, ELEMENTS)
        if _HTML_BLOCK.fullmatch(tag.name):
            return "block"
        return "tight" if _HTML_INLINE.fullmatch(tag.name) else "loose"

    def _opened(self, tag: Tag, kind: Kind) -> Opened:
        known = _by_spelling(kind.attributes)
        attributes = {known.get(_spelling(key), key): v for key, v in tag.attributes.items()}
        at = Opening(tag._replace(attributes=attributes), self.manner, self._notes, self._numbers)
        for name in attributes:
            if name not in kind.attributes and not name.startswith("xmlns") and ":" not in name:
                problem = f"has the unknown attribute {name[:60]}, which is ignored."
                at.unknown(problem, name, kind.attributes)
        if language := re.split("[-_]", at.tag.get("xml:lang").lower())[0]:
            if tag.name == "speak":
                self._language = language
            elif language != self._language:
                at.warn("changes no language: one voice speaks the whole script.")
        try:
            if len(self._open) >= XML_DEPTH:
                raise InputError(f"elements are nested past the limit of {XML_DEPTH}. Use fewer.")
            opened = kind.read(at)
        except InputError as error:
            raise InputError(f"{self._notes.place(tag.line)}: <{tag.name}>: {error}") from None
        return opened._replace(manner=replace(opened.manner, depth=len(self._open) + 1))

    def _close(self, tag: Tag) -> list[Mark]:
        for depth in reversed(range(len(self._open))):
            if self._open[depth].tag.name == tag.name:
                return [*self._abandon(depth + 1, f"</{tag.name}>"), *self._open.pop().opened.last]
        message = f"</{tag.name}> has no effect, as no <{tag.name}> is open."
        self._notes.warn(message, tag.line, message)
        return []

    def _abandon(self, depth: int, where: str) -> list[Mark]:
        marks: list[Mark] = []
        while len(self._open) > depth:
            tag, opened = self._open.pop()
            effect = "nothing is spoken up to" if opened.manner.unspoken else "it lasts until"
            message = f"<{tag.name}> is never closed, so {effect} {where}. Add </{tag.name}>."
            self._notes.warn(message, tag.line, message)
            marks += opened.last
        return marks
