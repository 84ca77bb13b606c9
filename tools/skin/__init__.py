"""Draws the maps of wrinkles, veins, tears and sweat."""
