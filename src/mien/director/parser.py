"""The nets that read the queue of lines, and that work the voice and the face."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from mien.director.phrasing import decibels
from mien.director.signals import communicate, show
from mien.director.stage import Stage
from mien.messages import Function, Signal, Speech
from mien.nets import Net, Step
from mien.performance import SAMPLE_RATE, Phone, Word
from mien.speech.utterance import Utterance

WAIT = "wait"
DUE = "a step is due"
"""The message that wakes the parser net."""


@dataclass(frozen=True, eq=False)
class Sound:
    """An utterance, the sample at which it starts, and its words and phones on the clock."""

    utterance: Utterance
    start: int
    words: tuple[Word, ...]
    phones: tuple[Phone, ...]
    now: float


def parser_net(choose: Callable[[], str], steps: Mapping[str, Callable[[], None]]) -> Net:
    """Return the net that directs all others. `choose` names one of the steps, or `WAIT`."""
    net = Net("parser")
    wait, read = net.normal(WAIT), net.call("read", lambda _: choose())
    wait.to(read, on=DUE)
    read.to(wait)
    for name, step in steps.items():
        read.to(net.normal(name, _without_step(step))).to(read)
    return net


def speech_net(stage: Stage) -> Net:
    def play(step: Step) -> None:
        stage.speech.play(step.message.utterance, step.message.start)
        stage.bus.tell(Speech(step.message.words, step.message.phones))

    def end(step: Step) -> float:
        sound: Sound = step.message
        return sound.start / SAMPLE_RATE + sound.utterance.duration

    net = Net("speech")
    both, together = net.monitor("take phrases", on=Sound).to(net.pal("say")), net.join("together")
    both.to(net.normal("voice", play)).to(together, at=end, label="silent")
    both.to(net.normal("lips", lambda step: step.send("face", step.message))).to(together)
    together.to(net.halt())
    return net


def face_net(stage: Stage) -> Net:
    def speak(step: Step) -> None:
        sound: Sound = step.message
        if sound.phones:
            stage.face.speak(sound.phones, decibels(sound.utterance).tolist(), sound.now)

    def look_up(step: Step) -> None:
        function: Function = step.message
        stage.agenda.at(function.start, lambda at: communicate(stage, replace(function, start=at)))

    def signal(step: Step) -> None:
        posted: Signal = step.message
        stage.agenda.at(posted.start, lambda at: show(stage, replace(posted, start=at)))

    net = Net("face")
    start, done = net.pal("start"), net.halt()
    for what, kind, name, action in (
        ("phrases", Sound, "shape the lips", speak),
        ("functions", Function, "look up its signals", look_up),
        ("signals", Signal, "show it", signal),
    ):
        start.to(net.monitor(f"take {what}", on=kind)).to(net.normal(name, action)).to(done)
    return net


def _without_step(action: Callable[[], None]) -> Callable[[Step], None]:
    return lambda _: action()
