"""How many times faster than real time the actor is solved, in 1 s pieces on one core.

Speech is synthesised first and played from memory, so that only the acting is timed: emotion, face,
skin and body, by the processor time of the quickest of four runs.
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


def run(voice):
    actor = Actor()
    actor._director._voice = voice
    actor.say(LINE * REPEATS)
    seconds, start = 0, time.process_time()
    while actor._director.has_lines:
        actor.advance(1)
        seconds += 1
    return seconds, time.process_time() - start


def main() -> None:
    voice = cache(load_voice("espeak").speak)
    seconds, took = min(run(voice) for _ in range(4))
    print(f"{seconds} s of acting in {took:.3f} s: {seconds / took:.0f} times real time")


if __name__ == "__main__":
    main()
