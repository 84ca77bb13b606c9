"""Reading a table of timed impulses, however a person or a spreadsheet saved it."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from mien.emotion.der import Impulse
from mien.errors import InputError, warn
from mien.files import PathLike, read_text

_MAX_BYTES = 50_000_000
_MAX_DAYS = 31
_EARLY = 50
"""The delimiter and the header are looked for in this many rows."""
_HEADINGS = {
    "time": ("time", "t", "seconds", "sec", "secs", "timestamp", "start", "onset", "when"),
    "emotion": ("emotion", "impulse", "name", "feeling"),
    "intensity": ("intensity", "amount", "strength", "value", "level"),
    "valence": ("valence",),
}
_SECONDS_A_UNIT = {
    **dict.fromkeys(("ms", "msec", "milliseconds"), 0.001),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hour", "hours"), 3600),
}
_QUANTITY = re.compile(r"([-+]?[\d.,]*\d\.?(?:e[-+]?\d+)?)([a-z]*|%)")
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)")
_REMARK = re.compile(r"```|#(?![A-Z/0]+[!?]$|N/A$)")
"""A comment, but not a spreadsheet's error such as #REF!."""
_FORM = "Write rows of time,emotion,intensity, such as 1.5,anger,0.8."

Row = tuple[int, list[str]]
Columns = dict[str, tuple[int, str]]
"""The place of each column, and the unit that its heading gives."""


def read_impulses(path: PathLike, known: Callable[[str], str]) -> list[tuple[float, Impulse]]:
    """Return the impulses in the order of their times. `known` gives each name's spelling."""
    text = read_text(path, "table of impulses", _MAX_BYTES)
    try:
        delimiter = max(",;\t| ", key=lambda each: _fit(text, each))
        rows = list(_rows(text, delimiter))
    except csv.Error as error:
        raise InputError(f"{path}: this is not a table: {error}. {_FORM}") from None
    # Whatever comes before the header, or before the first row of data, is a title.
    headed = (i for i, (_, cells) in enumerate(rows[:_EARLY]) if _header(cells))
    first = next(chain(headed, (i for i, (_, cells) in enumerate(rows) if _is_data(cells))), None)
    if first is None:
        raise InputError(f"{path}: no impulse is found in it. {_FORM}")
    for line, cells in rows[:first]:
        if len(cells) > 1 and (_is_number(cells[0]) or any(_names(known, c) for c in cells[:3])):
            raise InputError(f"{path}, row {line}: this is neither a title nor an impulse. {_FORM}")
    line, top = rows[first]
    header = _header(top)
    columns = header or _guessed(rows[first:])
    width = max(len(top) if header else 0, *(place + 1 for place, _ in columns.values()))
    if header and "intensity" not in header and len(top) > len(header):
        warn(f"{path}, row {line}: no column is headed 'intensity', so each impulse counts as 1.")
    impulses = []
    for line, cells in rows[first:]:
        if header and cells == top:
            continue
        try:
            if len(cells) > width:
                raise InputError(
                    f"it has {len(cells)} cells, and the table has {width} columns. Write "
                    "decimals with a point, and name any further columns in a header."
                )
            impulses.append(_impulse(cells, columns, known, delimiter))
        except InputError as error:
            raise InputError(f"{path}, row {line}: {error}") from None
    if not impulses:
        warn(f"{path}: the table has a header and no impulses.")
    return sorted(impulses, key=lambda timed: timed[0])


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for row in reader:
        cells = [cell.strip().strip("'\"‘’“”\u200b\ufeff") for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells and (not _REMARK.match(cells[0]) or _header(cells)):
            yield line, cells
        line = reader.line_num + 1


def _fit(text: str, delimiter: str) -> int:
    """Count the early rows that this delimiter splits into a header, or into a name and numbers."""
    rows = [cells for _, cells in islice(_rows(text[:100_000], delimiter), _EARLY)]
    return sum(100 if _header(cells) else _is_data(cells) for cells in rows)


def _is_data(cells: list[str]) -> bool:
    names = sum(bool(re.fullmatch(r"[^\W\d][\w -]*", cell)) for cell in cells)
    numbers = sum(map(_is_number, cells))
    return bool(names and numbers) and (names == 1 or _is_number(cells[0]))


def _names(known: Callable[[str], str], cell: str) -> bool:
    try:
        return bool(known(cell))
    except InputError:
        return False


def _is_number(cell: str) -> bool:
    return bool(_QUANTITY.fullmatch(_tight(cell)) or _CLOCK.fullmatch(cell))


def _tight(cell: str) -> str:
    """Take out spaces before a unit and between thousands."""
    return re.sub(r"\s+(?=\D)|(?<=\d)[\s'’](?=\d{3}\b)", "", cell.casefold()).replace("−", "-")


def _header(cells: list[str]) -> Columns:
    if any(cell[:1].isdigit() for cell in cells[:2]):
        return {}
    headings = [re.findall(r"[a-z]+|%", cell.casefold()) or [""] for cell in cells]
    columns: Columns = {}
    for column, names in _HEADINGS.items():
        found = [(names.index(w[0]), len(w), i) for i, w in enumerate(headings) if w[0] in names]
        if found:
            place = min(found)[-1]
            columns[column] = place, headings[place][-1]
    return columns if "time" in columns and "emotion" in columns else {}


def _guessed(rows: list[Row]) -> Columns:
    """With no header, the name is the cell that is no number, and time comes before intensity."""
    margin = min(next(i for i, cell in enumerate(cells) if cell) for _, cells in rows)
    cells, places = rows[0][1], [margin, margin + 1, margin + 2]
    words = (i for i in places if i < len(cells) and cells[i] and not _is_number(cells[i]))
    name = next(words, margin + 1)
    places.remove(name)
    if places[0] < len(cells) and cells[places[0]].endswith("%"):
        places.reverse()
    return {"time": (places[0], ""), "emotion": (name, ""), "intensity": (places[1], "")}


def _impulse(
    cells: list[str], columns: Columns, known: Callable[[str], str], delimiter: str
) -> tuple[float, Impulse]:
    def cell(column: str) -> str:
        place = columns[column][0] if column in columns else len(cells)
        return cells[place] if place < len(cells) else ""

    for column in ("time", "emotion"):
        if not cell(column):
            raise InputError(f"it has no {column}. {_FORM}")
    time = _seconds(cell("time"), columns["time"][1], delimiter)
    intensity, valence = 1.0, None
    if written := cell("intensity"):
        number, unit = _quantity(written)
        intensity = number / 100 if "%" in (unit, columns["intensity"][1]) else number
        if unit not in ("", "%") or not 0 <= intensity <= 1:
            raise InputError(
                f"the intensity {written[:40]!r} is not from 0 to 1. Write it as 0.8, or as 80%."
            )
    if written := cell("valence"):
        valence, unit = _quantity(written)
        if unit or not -1 <= valence <= 1:
            raise InputError(f"the valence {written[:40]!r} is not from -1 to 1. Write -1, 0 or 1.")
    return time, Impulse(known(cell("emotion")), intensity, valence)


def _seconds(written: str, column_unit: str, delimiter: str) -> float:
    if clock := _CLOCK.fullmatch(written):
        time = int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3].replace(",", "."))
    elif delimiter == "," and re.fullmatch(r"[1-9]\d{0,2},\d{3}", written):
        raise InputError(
            f"the time {written!r} can be read in two ways. "
            f"Write {written.replace(',', '')} or {written.replace(',', '.')}."
        )
    else:
        number, unit = _quantity(written)
        scale = _SECONDS_A_UNIT.get(unit, math.nan) if unit else _SECONDS_A_UNIT.get(column_unit, 1)
        time = number * scale
    if not 0 <= time <= _MAX_DAYS * 86400:
        raise InputError(
            f"the time {written[:40]!r} is not from 0 to the limit of {_MAX_DAYS} days. "
            "Write the seconds from the start, as 90.5 or 1:30.5."
        )
    return time


def _quantity(written: str) -> tuple[float, str]:
    """Return the number, or NaN, and its unit. Of a point and a comma, the last is the decimal."""
    found = _QUANTITY.fullmatch(_tight(written))
    if not found:
        return math.nan, ""
    digits = found[1]
    if "." in digits and "," in digits:
        digits = digits.replace(min(".,", key=digits.rfind), "")
    try:
        return float(digits.replace(",", ".")), found[2]
    except ValueError:
        return math.nan, ""
