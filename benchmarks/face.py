"""How many times faster than real time the actor is solved, in 1 s pieces on one core.

Speech is synthesised first and played from memory, so that only the acting is timed: emotion, face,
skin, gestures and walks, by the processor time of the quickest of four runs.
"""

import time
from functools import cache

from mien import Actor
from mien.speech.voices import load_voice

LINE = (
    "[anger 0.7] I have been *waiting* for hours, and nobody has told me anything. "
    "[show happiness]But of course I understand that you are busy.[/show] "
    "[sadness 0.6] Could somebody please find out how my mother is? "
)
REPEATS = 6
WALK = (
    "[walk table] I keep my books on this table, [point door] and that door leads to the garden. "
    "[walk lamp] In the evening I come over here to read for an hour or two, and I never hurry. "
    "[walk home] Then I go back to the front, and [gesture wave] wave to everybody who is there. "
)
CASES = {"talking": (LINE, None), "walking": (WALK, "room")}


def run(voice, line, scene):
    actor = Actor(scene=scene)
    actor._director._voice = voice
    seconds, start = 0, time.process_time()
    actor.say(line * REPEATS)
    while actor._director.has_lines:
        actor.advance(1)
        seconds += 1
    return seconds, time.process_time() - start


def main() -> None:
    voice = cache(load_voice("espeak").speak)
    for name, case in CASES.items():
        seconds, took = min(run(voice, *case) for _ in range(4))
        print(
            f"{name}: {seconds} s of acting in {took:.3f} s, {seconds / took:.0f} times real time"
        )


if __name__ == "__main__":
    main()
