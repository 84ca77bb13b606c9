"""The actors that ship with Mien. Each is a recipe, NAME.toml, and the NAME.glb baked from it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mien.errors import InputError, suggest

DEFAULT_ACTOR = "maya"

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Member:
    name: str
    description: str
    voice: str
    fallback_voice: str
    """The voice that needs no download."""
    glb: Path
    voice_pitch: float = 0.0
    """Semitones by which the voice is shifted to fit the actor."""
    voice_formants: float = 1.0
    """The factor on the voice's formants: above 1 for a smaller throat."""
    prone: Mapping[str, float] = field(default_factory=dict, hash=False)
    """How readily tears, blush, sweat, pallor, veins and wrinkles show. One left out counts 1."""
    lines: float = 0.0
    """How lined with age the face is at rest, from 0 to 1."""


def _names() -> list[str]:
    return sorted(recipe.stem for recipe in FOLDER.glob("*.toml"))


def member(name: str) -> Member:
    key, names = str(name).strip().lower(), _names()
    if key not in names:
        raise InputError(
            f"There is no actor '{name}'.{suggest(key, names)} The cast is: {', '.join(names)}."
        )
    recipe = tomllib.loads((FOLDER / f"{key}.toml").read_text(encoding="utf-8"))
    return Member(
        key,
        recipe["description"],
        recipe["voice"],
        recipe["fallback_voice"],
        FOLDER / f"{key}.glb",
        float(recipe.get("voice_pitch", 0)),
        float(recipe.get("voice_formants", 1)),
        {effect: float(factor) for effect, factor in recipe.get("prone", {}).items()},
        float(recipe.get("lines", 0)),
    )


def list_cast() -> list[dict[str, str]]:
    members = map(member, _names())
    return [{"name": m.name, "description": m.description, "voice": m.voice} for m in members]
