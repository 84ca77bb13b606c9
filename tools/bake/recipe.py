"""Completes a short recipe from the defaults and the named styles in `styles.toml`."""

import tomllib
from pathlib import Path
from typing import Any

_STYLES = Path(__file__).with_name("styles.toml")


def completed(recipe: dict[str, Any]) -> dict[str, Any]:
    """Return the recipe with each table laid over its `style`, and that over the defaults."""
    whole = dict(recipe)
    for table, styles in tomllib.loads(_STYLES.read_text(encoding="utf-8")).items():
        own = recipe.get(table, {})
        style = own.get("style", "default")
        if style not in styles:
            raise SystemExit(f"There is no {table} style '{style}'. Use {', '.join(styles)}.")
        whole[table] = styles["default"] | styles[style] | own
    return whole
