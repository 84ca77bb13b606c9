"""Bakes each recipe in `src/mien/avatar/cast` into a GLB. See docs/cast.md."""
