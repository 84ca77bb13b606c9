"""`mien wrinkle-map`: make a normal map from a photograph of wrinkles."""

import re
from argparse import Namespace

from mien import export
from mien.cli.console import announce
from mien.cli.delivery import same_file
from mien.errors import InputError
from mien.files import writing
from mien.render.photo import Crop, wrinkle_map


def run(arguments: Namespace) -> int:
    for output in arguments.outputs:
        export.check_output(output, (".png",))
        if same_file(output, arguments.photo):
            raise InputError(
                f"{output}: this is the photograph, and would be overwritten. "
                "Give the output another name."
            )
    blur, depth = (1.0 if n is None else n for n in (arguments.blur, arguments.depth))
    normals = wrinkle_map(arguments.photo, _crop(arguments.crop), blur, depth)
    for output in arguments.outputs:
        with writing(output) as scratch:
            normals.save(scratch, "PNG")
        announce(output)
    return 0


def _crop(written: str | None) -> Crop | None:
    if written is None:
        return None
    found = re.fullmatch(r"[\s,;x×]+".join([r"(\d{1,9})"] * 4), written.strip(" ()[]"))
    if not found:
        raise InputError(
            f"--crop {written!r:.60} is not LEFT,TOP,WIDTH,HEIGHT in whole pixels, such as "
            "120,40,600,250."
        )
    left, top, width, height = map(int, found.groups())
    return left, top, width, height
