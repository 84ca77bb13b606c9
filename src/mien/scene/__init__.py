"""What surrounds the actor: the camera, the background and a user's pictures."""
