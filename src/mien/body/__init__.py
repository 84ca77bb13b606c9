"""The body: stance, gestures, head, gaze and walking. Only this room writes bones."""
