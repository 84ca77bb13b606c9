"""Reading elements of a model's XML forgivingly: the thesis's slips, any case, unknown names."""

import re
from collections.abc import Collection

from mien.errors import suggest, warn
from mien.xmltree import Element

LARGEST = 1e6
"""No number in a model is larger, so no sum of products overflows."""

_SLIPS = {
    "inflencing factor": "influencing factor",
    "abosulte maximum": "absolute maximum",
    "filter what": "input type",
    "add": "addition",
    "mean": "average",
    "max": "maximum",
    "min": "minimum",
    "peak": "peak intensity",
    "attack": "attack duration",
    "sustain": "sustain duration",
    "decay": "decay duration",
}


def _plain(name: str) -> str:
    words = " ".join(re.split(r"[\s_/-]+", name.casefold())).strip()
    return _SLIPS.get(words, words)


def _match(name: str, known: Collection[str]) -> str | None:
    return next((each for each in known if _plain(each) == _plain(name)), None)


def choice(element: Element, what: str, written: str, known: Collection[str]) -> str:
    """Return the one of `known` that is written."""
    found = _match(written, known)
    if found is None:
        raise element.error(
            f"has no {what} {written[:40]!r}.{suggest(written[:40], known)} "
            f"Use one of: {', '.join(known)}."
        )
    return found


def _unknown(element: Element, what: str, name: str, known: Collection[str]) -> None:
    fix = suggest(name, known) or (f" Use one of: {', '.join(known)}." if known else "")
    warn(f"{element.place}: {what} is not known here, and is ignored.{fix}")


class Parts:
    """An element's attributes and children, under the names given. Any other draws a warning."""

    def __init__(
        self, element: Element, attributes: Collection[str] = (), children: Collection[str] = ()
    ) -> None:
        self.element = element
        self._written: dict[str, str] = {}
        self._children: list[tuple[str, Element]] = []
        for name in element.attributes:
            if found := _match(name, attributes):
                self._written[found] = name
            elif not name.startswith(("xml", "xsi:")):
                _unknown(element, f"the attribute {name} of <{element.name}>", name, attributes)
        for child in element:
            if found := _match(child.name, children):
                self._children.append((found, child))
            else:
                _unknown(child, f"<{child.name}>", child.name, children)

    def __contains__(self, attribute: str) -> bool:
        return attribute in self._written

    def text(self, attribute: str) -> str:
        """Return an attribute's value, or "" where there is none."""
        return self.element.attributes.get(self._written.get(attribute, ""), "").strip()

    def name(self) -> str:
        if not self.text("name"):
            raise self.element.error('needs a name. Add name="...".')
        return self.text("name")

    def number(self, attribute: str, low: float, high: float) -> float:
        return self.element.number(self._written[attribute], low, high)

    def choice(self, attribute: str, known: Collection[str], default: str) -> str:
        written = self.text(attribute)
        return choice(self.element, attribute, written, known) if written else default

    def all(self, name: str) -> list[Element]:
        return [child for found, child in self._children if found == name]

    def one(self, name: str) -> Element | None:
        found = self.all(name)
        if len(found) > 1:
            raise found[1].error(f"is already given on line {found[0].line}. Keep one of them.")
        return found[0] if found else None
