"""`mien list`: what there is to choose from, as a table or as JSON."""

import json
from argparse import Namespace
from collections.abc import Mapping, Sequence


def run(arguments: Namespace) -> int:
    entries = _entries(arguments.what)
    if arguments.json:
        print(json.dumps(entries, indent=2))
        return 0
    headings = list(dict.fromkeys(key for entry in entries for key in entry))
    rows = [[_cell(entry.get(key)) for key in headings] for entry in entries]
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in ([heading.upper() for heading in headings], *rows):
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    return 0


def _entries(what: str) -> Sequence[Mapping[str, object]]:
    if what == "actors":
        from mien.avatar.cast import list_cast

        return list_cast()
    if what == "personalities":
        from mien.emotion import list_personalities

        return list_personalities()
    if what == "gestures":
        from mien.body.library import read_gestures

        return read_gestures(None).listing()
    if what == "scenes":
        from mien.scene.stage import listing

        return listing()
    if what == "expressions":
        from mien.face.dictionary import read_dictionary

        return [{"name": name} for name in read_dictionary().expression_names]
    from mien.speech.voices import list_voices

    return list_voices()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
