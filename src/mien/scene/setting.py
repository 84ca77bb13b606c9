"""What is behind the actor and where they stand in the frame, read as people write them."""

import os
import re
from numbers import Real
from pathlib import Path

from mien.errors import InputError, suggest
from mien.files import PathLike
from mien.scene.pictures import check_picture, read_picture

STUDIO = ""
TRANSPARENT = "transparent"

Place = tuple[str, float]
SIDES = ("left", "centre", "right")
CENTRE: Place = ("centre", 1.0)
SCALES = (0.1, 2.0)


def read_background(value: PathLike | bytes) -> str | bytes:
    """Return "#rrggbb", `TRANSPARENT`, `STUDIO` or a picture. A name wins over a file so named."""
    from PIL.ImageColor import colormap

    if isinstance(value, bytes):
        check_picture(value, "background")
        return value
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"The background {value!r} is not text. Give a colour such as '#00b140'.")
    if isinstance(value, str):
        if (plain := plain_background(value)) is not None:
            return plain
        is_name = not Path(value).suffix and not re.search(r"[/\\]", value)
        if (is_name or value.endswith(")")) and not os.path.lexists(value):
            raise InputError(
                f"The background {value!r} is neither a colour nor a picture file."
                f"{suggest(value, [TRANSPARENT, 'studio', *colormap])} Give a colour such as "
                "white, '#00b140' or 'rgb(0, 177, 64)', a picture, or transparent."
            )
    return read_picture(value, "background")


def plain_background(text: str) -> str | None:
    """Return the background that is not a picture, or None where the text names none."""
    from PIL.ImageColor import getrgb

    name = re.sub(r"(?<=[\d%])\s+(?=\d)", ",", text.strip().lower())
    name = re.sub(r"[\s_]|(?<=[a-z])-", "", name)
    if name in (STUDIO, "studio"):
        return STUDIO
    if name == TRANSPARENT:
        return TRANSPARENT
    try:
        # A shell takes an unquoted "#" for a comment, so six digits may come without it.
        colour = getrgb(re.sub(r"^(?:0x)?([0-9a-f]{6})$", r"#\1", name))
    except ValueError:
        return None
    if max(colour) > 255 or colour[3:] not in ((), (255,)):
        return None
    return f"#{bytes(colour[:3]).hex()}"


def read_place(value: str | Place) -> Place:
    """Read "left", "right:0.6", "center:60%" or ("left", 0.6)."""
    side: object = value
    scale: object = 1.0
    if isinstance(value, str):
        side, colon, amount = (part.strip() for part in value.partition(":"))
        try:
            number = float(amount.replace(",", ".").removesuffix("%")) if colon else 1.0
            scale = number / 100 if amount.endswith("%") else number
        except ValueError:
            scale = amount
    elif isinstance(value, tuple | list) and len(value) == 2:
        side, scale = value
    name = str(side).lower().replace("center", "centre")
    if name not in SIDES:
        raise InputError(
            f"There is no place {side!r}.{suggest(name, SIDES)} "
            "Use left, centre or right, perhaps with a scale, as in right:0.6."
        )
    if not isinstance(scale, Real) or not SCALES[0] <= float(scale) <= SCALES[1]:
        raise InputError(
            f"The actor's scale is {scale!r}. "
            f"Give a number from {SCALES[0]:g} to {SCALES[1]:g}, as in {name}:0.6."
        )
    return name, float(scale)
