"""The cues that cue text knows, such as `[pause 0.5]`."""

import re
from collections.abc import Callable

from mien.errors import InputError, suggest, warn
from mien.script.model import Cue, Pause

DEFAULT_PAUSE = 0.5
LONGEST_PAUSE = 600.0
_MOST_WARNINGS = 20

_NAMED = re.compile(r"\s*(/?[^\W\d]*)[\s:=]*(.*)", re.DOTALL)
_DURATION = re.compile(r"\+?(\d+(?:[.,]\d*)?|[.,]\d+)\s*(ms|milliseconds?|s|secs?|seconds?)?")


def _pause(argument: str, at: int) -> Pause:
    if not argument:
        return Pause(at, DEFAULT_PAUSE)
    found = _DURATION.fullmatch(argument.lower())
    if not found or re.fullmatch(r"[1-9]\d*,\d{3}", found[1]):
        raise InputError("a pause needs a length of 0 seconds or more. Write it as [pause 0.5].")
    seconds = float(found[1].replace(",", ".")) / (1000 if (found[2] or "s")[0] == "m" else 1)
    if seconds > LONGEST_PAUSE:
        raise InputError(
            f"a pause is at most {LONGEST_PAUSE:g} seconds. "
            "Write seconds, as in [pause 0.5], or milliseconds, as in [pause 500ms]."
        )
    return Pause(at, seconds)


CUES: dict[str, Callable[[str, int], Cue]] = {"pause": _pause}
"""For each name, a function of the cue's argument and the number of the next token."""


class CueReader:
    """Reads the cues of one text, and warns once about each thing that it leaves unspoken."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._warned: set[str] = set()

    def cue(self, written: str, line: int, at: int) -> Cue | None:
        """Return the cue for text such as "[pause 1]", or None where it is unknown."""
        found = _NAMED.match(written[1:].removesuffix("]"))
        assert found
        name = found[1].lower()
        if name not in CUES:
            hint = suggest(name, CUES) if self._is_new(name) else ""
            hint = hint or f" The cues are: {', '.join(CUES)}."
            self._warn(name, line, f"the unknown cue {written} is left unspoken.{hint}")
            return None
        try:
            if not written.endswith("]"):
                raise InputError("the cue is not closed. End it with ].")
            return CUES[name](found[2].strip(), at)
        except InputError as error:
            raise InputError(f"{self._source}, line {line}: {written}: {error}") from None

    def tag(self, written: str, line: int) -> None:
        name = re.split(r"[\s/>]", written.lstrip("</"))[0]
        message = f"the unknown element <{name}> is left unspoken; any text inside it is spoken."
        hint = " For a pause, write [pause 0.5]." if name in ("break", "pause", "silence") else ""
        self._warn(f"<{name}", line, message + hint)

    def command(self, written: str, line: int) -> None:
        self._warn(written, line, f"the unknown command {written} is left unspoken.")

    def _is_new(self, key: str) -> bool:
        return key not in self._warned and len(self._warned) <= _MOST_WARNINGS

    def _warn(self, key: str, line: int, message: str) -> None:
        if self._is_new(key):
            self._warned.add(key)
            if len(self._warned) > _MOST_WARNINGS:
                message += " Any further unknown marks are left unspoken without a warning."
            warn(f"{self._source}, line {line}: {message}")
