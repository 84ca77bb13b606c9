"""The body: stance, breath, head and gaze. Only this room writes bones."""
