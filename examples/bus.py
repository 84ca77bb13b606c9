"""Listen to an actor's stages, make its face more reserved, and startle it from outside."""

from dataclasses import replace

from mien import Actor
from mien.messages import Activation, Impulse, Signal


def reserved(signal):
    actions = tuple(replace(action, intensity=0.6 * action.intensity) for action in signal.actions)
    return replace(signal, actions=actions)


actor = Actor(voice="espeak")
actor.bus.listen(Activation, print)
actor.bus.insert(Signal, reserved)

actor.say("The museum closes at five, so we have plenty of time.")
actor.advance(1.2)
actor.bus.post(Impulse("surprise", 0.9))
print([event.name for event in actor.advance(4).events])
