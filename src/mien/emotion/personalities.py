"""The shipped personalities: each is one XML file in `data/`."""

import os
from pathlib import Path

from mien.errors import InputError, suggest
from mien.files import PathLike, existing
from mien.xmltree import read_xml

PRESETS = Path(__file__).with_name("data")
DEFAULT = "balanced"


def _names() -> list[str]:
    return sorted((file.stem for file in PRESETS.glob("*.xml")), key=lambda n: (n != DEFAULT, n))


def list_personalities() -> list[dict[str, str]]:
    """Return the `name` and `description` of each, the default first."""
    roots = {name: read_xml(PRESETS / f"{name}.xml", "personality") for name in _names()}
    return [{"name": n, "description": root.attributes["description"]} for n, root in roots.items()]


def find(name: PathLike, folder: Path | None = None) -> Path:
    """Return the file of a preset, or else the file of that name, which may be in `folder`."""
    names = _names()
    if isinstance(name, str) and name.strip().casefold() in names:
        return PRESETS / f"{name.strip().casefold()}.xml"
    if isinstance(name, str | os.PathLike) and os.fspath(name).strip():
        file = Path(name) if folder is None or str(name).startswith("~") else folder / name
        if Path(name).suffix or len(Path(name).parts) > 1 or os.path.lexists(file):
            return existing(file, "emotion model")
    written = str(name)[:60]
    raise InputError(
        f"There is no personality {written!r}.{suggest(written, names)} "
        f"Use an XML file, or one of: {', '.join(names)}."
    )
