"""The pictures that a script shows behind the actor."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path

from mien.errors import InputError
from mien.scene.pictures import read_picture
from mien.script import Script, Slide


class Slides:
    """Reads the pictures of an actor's lines. A file that has changed gets a name of its own."""

    def __init__(self) -> None:
        self._versions: dict[str, list[bytes]] = {}

    def loaded(self, script: Script, source: str = "") -> Script:
        """Return the script with its pictures, which lie beside the file `source`, or here."""
        file = os.path.expanduser(source)  # noqa: PTH111 - never raises
        folder = Path(file).parent if os.path.isfile(file) else Path()  # noqa: PTH113 - nor this
        read: dict[str, Slide] = {}
        cues = list(script.cues)
        for index, cue in enumerate(cues):
            if isinstance(cue, Slide) and cue.name:
                if cue.name not in read:
                    read[cue.name] = self._read(cue, folder)
                cues[index] = replace(read[cue.name], at=cue.at)
        return replace(script, cues=tuple(cues))

    def _read(self, slide: Slide, folder: Path) -> Slide:
        # A script that was written on Windows works anywhere.
        path = slide.name.replace("\\", "/")
        try:
            picture = read_picture(path if path.startswith("~/") else folder / path, "slide")
        except InputError as error:
            raise InputError(f"{slide.place}: {error}") from None
        digest = hashlib.sha256(picture).digest()
        versions = self._versions.setdefault(slide.name, [])
        if digest not in versions:
            versions.append(digest)
        number = versions.index(digest) + 1
        name = f"{slide.name} ({number})" if number > 1 else slide.name
        return replace(slide, name=name, picture=picture)
