"""Drive an actor live, a tenth of a second at a time, and cut in on it."""

from mien import Actor

actor = Actor("theo")
actor.say("I have been waiting here for hours, and nobody has told me anything.")
for step in range(40):
    if step == 18:
        actor.interrupt()
        actor.say("Sorry. Go on.")
    piece = actor.advance(0.1)
    for word in piece.words:
        print(f"{word.start:5.2f} s  {word.text:10} jaw {piece.curves['jawOpen'].max():.2f}")
