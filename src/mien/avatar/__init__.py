"""The canonical rig, and the actors that are built on it."""
