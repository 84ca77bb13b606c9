"""Use the emotion model without an actor: the same afternoon, as three people live it."""

from mien.emotion import Feelings, Impulse

AFTERNOON = [
    (0, "praised", Impulse("happiness", 0.6)),
    (8, "a door slams", Impulse("surprise", 0.4)),
    (15, "spills the tea", Impulse("anger", 0.4)),
    (20, "bad news", Impulse("sadness", 0.7)),
]

for personality in ("balanced", "irritable", "gloomy"):
    feelings = Feelings(personality)
    print(personality)
    for time, event, impulse in AFTERNOON:
        activation = feelings.feel(impulse, time)
        felt = feelings.emotions(time + 1)
        shown = activation.behaviour if activation else "-"
        levels = ", ".join(f"{name} {level:.2f}" for name, level in felt.items() if level > 0.05)
        print(f"{time:4} s  {event:15} {shown:10} mood {feelings.mood(time + 1):+.2f}  {levels}")
