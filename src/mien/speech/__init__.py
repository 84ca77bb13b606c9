"""Speech, from a voice or a recording, as audio with timed words and phones."""
