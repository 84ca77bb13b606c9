"""Draws a Performance. Python computes all the animation; the shaders only light it."""

from mien.render.context import opengl_name
from mien.render.renderer import Renderer

__all__ = ["Renderer", "opengl_name"]
