"""What surrounds the actor: so far, the camera."""
