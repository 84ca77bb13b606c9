"""One XML tag, and the reading of its attributes. Callers add the place to each error."""

import html
import re
from collections.abc import Collection
from typing import NamedTuple

from mien.errors import InputError, suggest

_NAME = re.compile(r"</?([^\s/>]+)")
_ATTRIBUTE = re.compile(
    r"""([^\s=/<>"']++)(?:\s*=\s*(?:["“”„]([^"“”]*)["“”]|['‘’]([^'‘’]*)['‘’]|([^\s"'>]*)))?"""
)


class Tag(NamedTuple):
    """Names are in lower case. An empty element, such as `<break/>`, both opens and closes."""

    name: str
    attributes: dict[str, str]
    line: int
    opens: bool = True
    closes: bool = False

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default).strip()

    def choice(self, attribute: str, known: Collection[str], default: str) -> str:
        written = self.get(attribute, default)
        if written.lower() not in known:
            raise refusal(attribute, written, known)
        return written.lower()


def refusal(attribute: str, written: str, known: Collection[str], more: str = "") -> InputError:
    return InputError(
        f'{attribute}="{written[:40]}" is not known.{suggest(written[:40], known)} '
        f"Use one of: {', '.join(known)}{more}."
    )


def loose_tag(written: str, line: int) -> Tag:
    """Read a tag that stands in prose, where its values may have curly quotes or none."""
    name = _NAME.match(written)
    assert name
    inside = written[name.end() : -1].rstrip()
    attributes = {
        found[1].lower(): html.unescape(found[2] or found[3] or found[4] or "")
        for found in _ATTRIBUTE.finditer(inside.removesuffix("/"))
    }
    opens = written[1] != "/"
    return Tag(name[1].lower(), attributes, line, opens, not opens or inside.endswith("/"))
