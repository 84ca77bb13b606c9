"""The warnings about one text: each kind once, and only so many in all."""

from collections.abc import Iterable

from mien.errors import suggest, warn
from mien.names import ALSO, ALSO_ON_SKIN

MOST_WARNINGS = 20
_MOST_HINTS = 1000


class Notes:
    def __init__(self, source: str, *, every: bool = False) -> None:
        """`every` asks for a warning at each line where a fault occurs, with no limit."""
        self.source = source
        self.every = every
        self._given: set[tuple[str, int]] = set()
        self._hints: dict[str, str] = {}

    def place(self, line: int) -> str:
        return f"{self.source}, line {line}"

    def warn(self, key: str, line: int, message: str) -> None:
        """Warn, unless a warning with this key has been given."""
        entry = (key, line if self.every else 0)
        if entry in self._given or (len(self._given) > MOST_WARNINGS and not self.every):
            return
        self._given.add(entry)
        if len(self._given) > MOST_WARNINGS and not self.every:
            message += " No more warnings are shown; `mien check` lists them all."
        warn(f"{self.place(line)}: {message}")

    def unknown(self, key: str, line: int, message: str, name: str, known: Iterable[str]) -> None:
        """Warn of an unknown name, and add the nearest known one, or else all of them."""
        if key not in self._hints and len(self._hints) < _MOST_HINTS:
            self._hints[key] = _hint(name[:60], list(known))
        self.warn(key, line, message + self._hints.get(key, ""))


def _hint(name: str, known: list[str]) -> str:
    """An emotion's or effect's own name is offered before the other words for it."""
    main = [each for each in known if each not in ALSO and each not in ALSO_ON_SKIN]
    listed = f" Use one of: {', '.join(main)}." if main else ""
    return suggest(name, main) or suggest(name, known) or listed
