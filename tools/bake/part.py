"""A finished piece of an actor: its surface and how it looks."""

from dataclasses import dataclass

from tools.bake.surface import Array, Surface


@dataclass
class Part:
    name: str
    surface: Surface
    shading: str
    roughness: float
    albedo: Array
    """sRGB, with a fourth channel where the part is see-through."""
    normal_map: Array | None = None
    roughness_map: Array | None = None
    """Multiplies `roughness`."""
    normals: Array | None = None
    """For each vertex, where they are not the surface's own."""
    occlusion: Array | None = None
    """For each vertex, from 0 (buried) to 1 (under open sky)."""
