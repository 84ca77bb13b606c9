from dataclasses import replace

import pytest

from mien import Actor, InputError, Performance
from mien.messages import Action, Feeling, Function, Impulse, Phrase, Signal

LINE = "[anger 0.8] That is *not* what I asked for."


@pytest.fixture
def actor():
    return Actor(voice="espeak", liveliness=0)


def test_a_listener_hears_every_stage_until_it_is_removed(actor):
    heard = []
    stop = actor.bus.listen(object, heard.append)
    actor.perform(LINE)
    kinds = list(dict.fromkeys(type(message).__name__ for message in heard))
    assert [kind for kind in kinds if kind != "Feeling"] == [
        *("Phrase", "Impulse", "Activation", "Signal", "Speech", "Function", "Performance")
    ]
    count = len(heard)
    stop()
    actor.advance(1)
    assert len(heard) == count


def test_a_stage_can_change_signals(actor):
    def halved(signal):
        actions = tuple(replace(a, intensity=a.intensity / 2) for a in signal.actions)
        return replace(signal, actions=actions)

    full = Actor(voice="espeak", liveliness=0).perform("It is *you*.")
    actor.bus.insert(Signal, halved)
    half = actor.perform("It is *you*.")
    assert half.curves["AU2"] == pytest.approx(full.curves["AU2"] / 2)
    assert half.curves["AU2"].max() > 0.1


def test_a_stage_can_drop_impulses(actor):
    actor.bus.insert(Impulse, lambda impulse: None)
    assert not actor.perform(LINE).curves["emotion.anger"].any()


def test_a_stage_can_change_words_accents_and_feelings(actor):
    actor.bus.insert(
        Phrase, lambda p: replace(p, words=("Bother", *p.words[1:]), accents=(None, "L*"))
    )
    actor.bus.insert(Feeling, lambda feeling: replace(feeling, emotions={"sadness": 1}))
    take = actor.perform("Darn it.")
    assert [(w.text, w.accent) for w in take.words] == [("Bother", None), ("it", "L*")]
    assert take.curves["AU1"].min() > 0.5


def test_posted_messages_are_acted_on_from_the_next_tick(actor):
    actor.advance(1.005)
    actor.bus.post(Impulse("happiness", 0.3))
    actor.bus.post(Function("portrayal", duration=1, intensity=1, emotion="disgust"))
    actor.bus.post(Signal("wink", (Action("left upper eyelid", "close"),), start=3))
    take = actor.advance(4)
    assert [(e.name, e.start) for e in take.events if e.kind == "signal"] == [
        ("portrayal: fake disgust", 1.01),
        ("wink", 3),
    ]
    assert take.curves["emotion.happiness"].max() > 0.2
    assert take.curves["AU9"].max() == 1
    assert (take.curves["eyeBlinkLeft"] - take.curves["eyeBlinkRight"]).max() == 1


def test_a_listener_that_posts_cannot_stop_the_clock(actor):
    heard = []
    actor.bus.listen(Impulse, lambda impulse: (heard.append(impulse), actor.bus.post(impulse)))
    actor.feel("fear", 0.01)
    assert isinstance(actor.advance(0.5), Performance)
    assert len(heard) == 50


def test_mistakes_on_the_bus_are_named(actor):
    with pytest.raises(InputError, match="Post one of: Impulse"):
        actor.bus.post("anger")
    with pytest.raises(InputError, match="no action 'wag'"):
        Action("nose", "wag")
    actor.bus.insert(Feeling, lambda feeling: 3)
    with pytest.raises(InputError, match="Return a Feeling"):
        actor.advance(0.1)
