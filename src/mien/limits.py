"""Input past these sizes is refused at once. Below them, time grows linearly with length."""

SCRIPT_BYTES = 1_000_000
XML_DEPTH = 64
AUDIO_SECONDS = 2 * 60 * 60
PICTURE_SIDE = 8192
MAX_FPS = 240
SCENE_OBJECTS = 200
SCENE_METRES = 100
