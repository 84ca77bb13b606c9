"""Reading a TOML file of rules, so that each complaint about it names the file and the line."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from mien import limits
from mien.errors import InputError, suggest
from mien.files import PathLike, read_text


@dataclass(frozen=True)
class Rules:
    """One table in the file."""

    _file: str
    _text: str
    _values: dict[str, Any]
    _path: tuple[str, ...] = ()

    @classmethod
    def read(cls, path: PathLike, what: str) -> "Rules":
        text = read_text(path, what, limits.SCRIPT_BYTES)
        try:
            return cls(str(path), text, tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path}: the {what} is not valid TOML: {error}.") from None
        except RecursionError:
            raise InputError(f"{path}: the {what} is nested too deeply to be TOML.") from None

    def over(self, defaults: "Rules") -> "Rules":
        """Return these rules, with whatever they leave out taken from `defaults`."""

        def merged(under: Any, over: Any) -> Any:
            if not (isinstance(under, dict) and isinstance(over, dict)):
                return over
            return under | {key: merged(under.get(key), value) for key, value in over.items()}

        return replace(self, _values=merged(defaults._values, self._values))

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def error(self, key: str, problem: str) -> InputError:
        """Return a complaint about a key, placed by finding each name of its path in turn."""
        path, place = (*self._path, key), 0
        for name in path:
            word = re.compile(rf"^[^#\n]*?\b({re.escape(name)})\b", re.MULTILINE)
            if found := word.search(self._text, self._text.rfind("\n", 0, place) + 1):
                place = found.start(1)
        line = self._text.count("\n", 0, place) + 1
        return InputError(f"{self._file}, line {line}: {'.'.join(path)} {problem}")

    def only(self, known: Collection[str]) -> "Rules":
        for key in self:
            if key not in known:
                raise self.error(
                    key, f"is not known.{suggest(key, known)} Use one of: {', '.join(known)}."
                )
        return self

    def table(self, key: str) -> "Rules":
        """Return a table within this one; a missing table is empty."""
        values = self._values.get(key, {})
        if not isinstance(values, dict):
            raise self.error(key, "must be a table, such as { name = 0.5 }.")
        return replace(self, _values=values, _path=(*self._path, key))

    def number(self, key: str, low: float = 0, high: float = 1) -> float:
        value = self._values.get(key)
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not low <= value <= high
        ):
            raise self.error(key, f"must be a number from {low:g} to {high:g}.")
        return float(value)

    def tables(self, key: str) -> list["Rules"]:
        """Return a list of tables; a missing list is empty."""
        values = self._values.get(key, [])
        if not (isinstance(values, list) and all(isinstance(value, dict) for value in values)):
            raise self.error(key, "must be a list of tables, such as [{ name = 0.5 }].")
        return [replace(self, _values=value, _path=(*self._path, key)) for value in values]

    def vector(self, key: str, length: int, low: float, high: float) -> tuple[float, ...]:
        values = self._values.get(key)
        if not (isinstance(values, list) and len(values) == length):
            raise self.error(key, f"must be a list of {length} numbers.")
        return tuple(replace(self, _values={key: v}).number(key, low, high) for v in values)

    def numbers(self, known: Collection[str], low: float = 0, high: float = 1) -> dict[str, float]:
        return {key: self.number(key, low, high) for key in self.only(known)}

    def text(self, key: str, choices: Collection[str] | None = None) -> str:
        value = self._values.get(key)
        if not isinstance(value, str) or (choices and value not in choices):
            wanted = f"one of: {', '.join(choices)}" if choices else "text in quotes"
            raise self.error(key, f"must be {wanted}.")
        return value

    def texts(self, key: str) -> list[str]:
        """Return a list of texts, which may also be one text with commas."""
        value = self._values.get(key)
        values = value.split(",") if isinstance(value, str) else value
        if not (isinstance(values, list) and all(isinstance(text, str) for text in values)):
            raise self.error(key, 'must be a list of texts in quotes, such as ["one", "two"].')
        return [text.strip() for text in values if text.strip()]

    def flag(self, key: str) -> bool:
        """Return a switch; a missing one is off."""
        value = self._values.get(key, False)
        if not isinstance(value, bool):
            raise self.error(key, "must be true or false.")
        return value
