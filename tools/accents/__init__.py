"""Fits the weights that place accents on plain text. Run it with `python -m tools.accents`."""
