"""What surrounds the actor: scenes and routes through them, the camera, the background."""
