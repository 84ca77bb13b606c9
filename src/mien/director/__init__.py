"""Decides what happens when, on a fixed tick, and sends timed commands to the channels."""
