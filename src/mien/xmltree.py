"""Reading users' XML within the limits, so that each complaint names the file and the line."""

import html
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from xml.parsers import expat

from mien import limits
from mien.errors import InputError
from mien.files import PathLike, read_text

_DECLARATION = re.compile(r"\A\s*<\?xml\b[^>]*\?>")


@dataclass(eq=False)
class Element:
    """Names of elements and attributes are in lower case, and keep any prefix, declared or not."""

    name: str
    attributes: dict[str, str]
    source: str
    line: int
    content: list["Element | str"] = field(default_factory=list)

    def __iter__(self) -> Iterator["Element"]:
        return (child for child in self.content if isinstance(child, Element))

    @property
    def text(self) -> str:
        """All the text inside, without the space around it."""
        return "".join(c if isinstance(c, str) else c.text for c in self.content).strip()

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.line}"

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: <{self.name}> {problem}")

    def number(
        self, attribute: str | None = None, low: float = -math.inf, high: float = math.inf
    ) -> float:
        """Return the number in an attribute, or else in the text. A decimal comma is accepted."""
        written = self.text if attribute is None else self.attributes.get(attribute, "")
        try:
            value = float(written.replace(",", "."))
        except ValueError:
            value = math.nan
        if not (math.isfinite(value) and low <= value <= high):
            span = f" from {low:g} to {high:g}" if math.isfinite(high) else ""
            span = span or (f" of {low:g} or more" if math.isfinite(low) else "")
            what = f"needs {attribute} to be" if attribute else "must hold"
            raise self.error(f"{what} a number{span}, not {written[:40]!r}.")
        return value


def read_xml(path: PathLike, what: str) -> Element:
    """Return the root of a file. `what` names it for the user, such as "dictionary"."""
    return parse_xml(read_text(path, what, limits.SCRIPT_BYTES), str(path))


def parse_xml(text: str, source: str) -> Element:
    """Return the root of a text that is already decoded, whatever encoding it declares."""
    path = [Element("", {}, source, 0)]
    for event in xml_events(text, source):
        if event.kind == "start":
            path.append(Element(event.text, event.attributes, source, event.line))
            path[-2].content.append(path[-1])
        elif event.kind == "end":
            path.pop()
        else:
            path[-1].content.append(event.text)
    return next(iter(path[0]))


class Event(NamedTuple):
    kind: Literal["start", "text", "end"]
    text: str
    """The element's name, or the text itself."""
    attributes: dict[str, str]
    line: int


def xml_events(text: str, source: str) -> list[Event]:
    """Return the tags and texts of a well-formed document in order, each with its first line."""
    parser = expat.ParserCreate("utf-8")
    events: list[Event] = []
    path: list[Event] = []
    chunks: list[tuple[int, str]] = []

    def refusal(problem: str) -> InputError:
        return InputError(f"{source}, line {parser.CurrentLineNumber}: {problem}")

    def end_text() -> None:
        if chunks:
            events.append(Event("text", "".join(chunk for _, chunk in chunks), {}, chunks[0][0]))
            chunks.clear()

    def characters(chunk: str) -> None:
        if chunks and parser.CurrentLineNumber > chunks[-1][0] + chunks[-1][1].count("\n"):
            end_text()  # A comment of several lines stood between.
        chunks.append((parser.CurrentLineNumber, chunk))

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(path) >= limits.XML_DEPTH:
            raise refusal(f"elements are nested past the limit of {limits.XML_DEPTH}. Use fewer.")
        end_text()
        lowered = {key.lower(): value for key, value in attributes.items()}
        path.append(Event("start", name.lower(), lowered, parser.CurrentLineNumber))
        events.append(path[-1])

    def end(_: str) -> None:
        end_text()
        events.append(Event("end", path.pop().text, {}, parser.CurrentLineNumber))

    def entity(*_: object) -> None:
        raise refusal("entity definitions are not allowed. Write their text where it is used.")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = entity
    # An outer DTD is never fetched, and a default from an inner one could multiply the text.
    parser.SkippedEntityHandler = lambda name, _: characters(html.unescape(f"&{name};"))
    parser.specified_attributes = True
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text.lstrip("\ufeff"))
    try:
        parser.Parse(text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        unclosed = f" <{path[-1].text}> from line {path[-1].line} is open." if path else ""
        raise InputError(
            f"{source}, line {error.lineno}, column {error.offset + 1}: the XML is not well "
            f"formed: {expat.ErrorString(error.code)}.{unclosed} Close every element, quote every "
            "attribute, and write & as &amp; and < as &lt;."
        ) from None
    return events
