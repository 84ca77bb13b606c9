"""Short ways to write the reading rules' word lists."""

import re


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def table(entries: str) -> dict[str, str]:
    """Return `key value words` entries, parted by semicolons or line ends, as a mapping."""
    return dict(entry.split(maxsplit=1) for entry in re.split("[;\n]", entries.strip()))
