"""From communicative functions and activations to timed signals, through the dictionary."""

from dataclasses import replace

from mien.director.conduct import Conduct, conduct_of
from mien.director.stage import Stage
from mien.face.actions import ACTIONS
from mien.face.definitions import Definition
from mien.face.dictionary import Choice
from mien.face.display import envelope_of
from mien.face.signal import Action, Signal
from mien.messages import Activation, Function
from mien.timeline import Envelope

APEX = 0.65
"""The seconds for which an activation's expression is held."""


def communicate(stage: Stage, function: Function, tag: str = "", again: bool = False) -> None:
    """Show a function, from its start, as the dictionary has it for the present emotion.

    Shown `again`, it takes over from the earlier signals with its tag.
    """
    start, sent = function.start, stage.bus.send(function)
    if sent is None or (name := stage.dictionary.function_named(sent.name)) is None:
        return
    function = replace(sent, name=name, start=max(sent.start, start))
    draw = stage.chance("definition").random()
    choices = stage.dictionary.choose(
        name, stage.emotions, function.emotion, function.displays, draw
    )
    # The main display comes last, since the newer of two equals wins.
    signals = [_signal(stage, function, choice, choices) for choice in reversed(choices)]
    if again:
        attacks = [action.attack for signal in signals for action in signal.actions]
        stage.face.relax(tag, function.start, max(attacks[-1] if attacks else 0, 0.1))
    for signal in signals:
        show(stage, signal, "signal", tag)


def express(stage: Stage, activation: Activation, speaking: bool) -> float:
    """Show an activation on the whole face, or above a mouth that is speaking. Return its end."""
    if activation.name not in stage.dictionary.expressions:
        return activation.time
    definition = stage.dictionary.expressions[activation.name].definition
    if speaking:
        parts = tuple(p for p in definition.parts if _region(p.action) == "upper")
        definition = replace(definition, parts=parts, priority=max(definition.priority, 2))
    conduct = conduct_of({activation.name: 1})
    duration = conduct.onset + APEX
    signal = Signal(
        activation.name,
        _timed(definition, activation.intensity, conduct, duration, constrained=False),
        activation.time,
        definition.categorical,
        definition.priority,
    )
    show(stage, signal, "expression")
    return activation.time + duration


def show(stage: Stage, signal: Signal, kind: str = "signal", tag: str = "") -> None:
    sent = stage.bus.send(signal)
    if sent is None or not sent.actions:
        return
    sent = replace(sent, start=max(sent.start, signal.start))
    stage.face.show(sent, tag)
    envelopes = [envelope_of(action, sent.start) for action in sent.actions]
    peak, end = min(e.peak for e in envelopes), max(e.end for e in envelopes)
    stage.note(kind, sent.name, Envelope(sent.start, peak, peak, end), tag.partition(":")[0])


def _signal(stage: Stage, function: Function, choice: Choice, choices: list[Choice]) -> Signal:
    definition, conduct = choice.definition, stage.conduct
    intensity, name = function.intensity, function.name
    hides: tuple[str, ...] = ()
    if choice is not choices[0]:
        intensity *= min(1, 0.4 + stage.emotions[choice.emotion])
        if not choices[0].genuine:
            # A mask takes the mouth, and the feeling shows above it.
            parts = tuple(p for p in definition.parts if _region(p.action) == "upper")
            definition = replace(definition, parts=parts)
    elif function.emotion:
        conduct = conduct_of({choice.emotion: 1} if choice.genuine else {})
        if function.displays == 1 and choice.emotion != _strongest(stage):
            hides = ("upper", "lower")
        elif not choice.genuine:
            hides = ("lower",)
    if function.emotion or len(choices) > 1:
        name += f": {'genuine' if choice.genuine else 'fake'} {choice.emotion}"
    constrained = bool(stage.dictionary.functions[function.name].constrained)
    actions = _timed(definition, intensity, conduct, function.duration, constrained)
    return Signal(name, actions, function.start, definition.categorical, definition.priority, hides)


def _timed(
    definition: Definition, intensity: float, conduct: Conduct, duration: float, constrained: bool
) -> tuple[Action, ...]:
    """Fit the actions to a duration, within which they decay too if they are `constrained`."""
    actions = []
    for part in definition.parts:
        action, given = part.action, part.given
        attack = action.attack if "attack" in given else conduct.onset
        decay = action.decay if "decay" in given else conduct.offset
        room = max(duration - action.delay, 0.1)
        if constrained:
            squeeze = min(1, room / (attack + decay + 1e-9))
            attack, decay = attack * squeeze, decay * squeeze
        sustain = max(room - attack - decay * constrained, 0)
        if "sustain" in given:
            sustain = min(sustain, action.sustain) if constrained else action.sustain
        amount = action.intensity * intensity
        actions.append(
            replace(action, intensity=amount, attack=attack, sustain=sustain, decay=decay)
        )
    return tuple(actions)


def _region(action: Action) -> str:
    return ACTIONS[action.component, action.name].region


def _strongest(stage: Stage) -> str | None:
    return max(stage.emotions, key=lambda name: stage.emotions[name], default=None)
