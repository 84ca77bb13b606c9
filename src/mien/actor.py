"""The actor: owns the clock and the seed, and turns the channels' curves into a Performance."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from mien import limits
from mien.avatar.cast import DEFAULT_ACTOR, member
from mien.avatar.glb import read_glb
from mien.avatar.skeleton import Skeleton
from mien.body.channel import Body
from mien.body.library import read_gestures
from mien.bus import Bus
from mien.director.director import TICK, Director, Part, Recording
from mien.director.slides import Slides
from mien.director.stage import Stage
from mien.director.still import hold_expression, hold_units
from mien.director.wording import Wording
from mien.emotion import Feelings, Impulse
from mien.errors import InputError
from mien.face.channel import Face
from mien.face.dictionary import read_dictionary
from mien.face.facs import UNITS
from mien.face.lip_rules import read_lip_rules
from mien.files import PathLike
from mien.messages import Function, Signal
from mien.names import effect_named
from mien.nets import Net
from mien.performance import SAMPLE_RATE, Floats, Performance, frame_at
from mien.progress import progress
from mien.scene.stage import read_scene
from mien.script import Fragments, Script, read_script, sentences
from mien.script.bml import is_bml, read_bml
from mien.script.bml_model import Block
from mien.skin.channel import Skin
from mien.skin.rules import read_skin_rules
from mien.speech.channel import Speech
from mien.speech.lexicon import read_lexicon
from mien.speech.utterance import Utterance
from mien.speech.voices import Voice, VoiceStyle, load_voice
from mien.timeline import Array

_LONGEST_PIECE = 5 * SAMPLE_RATE


class Actor:
    """A person who performs lines. The same seed and the same calls give the same frames.

    `actor` is a member of the cast, and `voice` replaces theirs. `rate` scales the speed of
    synthetic speech, and `liveliness` all movement but lips and blinks. `lexicon` is a file of
    `word = respelling` lines, and `lips` a file of changes to the lip shapes and constants.

    `emotion` is a name, or names with their amounts, that hold for the actor's whole life, and
    `mood` is negative, neutral or positive. `personality` is a preset or an emotion model's file,
    and `dictionary` a file of changes to the facial signals. `skin` is an effect, or effects with
    their amounts, set outright, and `skin_rules` a file of changes to when effects appear.

    `scene` is a shipped scene or a file, `gestures` a file of more gestures, and `selection` a
    file of changes to which words call for them.
    """

    def __init__(
        self,
        actor: str = DEFAULT_ACTOR,
        *,
        voice: PathLike | None = None,
        seed: int = 0,
        fps: float = 30,
        rate: float = 1.0,
        liveliness: float = 1.0,
        lexicon: PathLike | None = None,
        lips: PathLike | None = None,
        emotion: str | Mapping[str, float] | None = None,
        mood: str | None = None,
        personality: PathLike | None = None,
        dictionary: PathLike | None = None,
        skin: str | Mapping[str, float] | None = None,
        skin_rules: PathLike | None = None,
        scene: PathLike | None = None,
        gestures: PathLike | None = None,
        selection: PathLike | None = None,
    ) -> None:
        if not isinstance(seed, int | np.integer):
            raise InputError(f"The seed cannot be {seed!r}. Give a whole number.")
        fps = _within("fps", fps, 1, limits.MAX_FPS)
        self._fps = int(fps) if fps.is_integer() else fps
        self._member = member(actor)
        rate = _within("rate", rate, 0.25, 4)
        self._lexicon = None if lexicon is None else read_lexicon(lexicon)
        self._voice_name = voice
        self._voice: Voice | None = None
        self._feelings = Feelings(personality, mood)
        for name, amount in _amounts(emotion).items():
            if str(name).strip().lower() != "neutral":
                self._feelings.hold(name, amount, 0)
        outright = {effect_named(name): amount for name, amount in _amounts(skin).items()}
        rules = read_skin_rules(skin_rules, UNITS, self._feelings.emotions(0))
        setting, library = read_scene(scene), read_gestures(gestures)
        self._scene = setting.text
        self._stage = Stage(
            Speech(),
            Face(read_lip_rules(lips), fps),
            Skin(rules, self._member.prone, outright, fps),
            Body(Skeleton.of(read_glb(self._member.glb.read_bytes())), fps, setting.boxes),
            read_dictionary(dictionary),
            library,
            setting,
            int(seed) % 2**64,
            _within("liveliness", liveliness, 0, 3),
        )
        wording = Wording(selection, library, setting)
        self._director = Director(self._stage, self._feelings, self._speak, rate, wording)
        self._stage.bus.accept(Impulse, lambda impulse: self._feelings.known(impulse.name))
        self._stage.bus.accept(Function, lambda f: self._stage.dictionary.function_named(f.name))
        self._stage.bus.accept(Signal, lambda _: None)
        self._slides = Slides()
        self._now = 0
        self._part_sample = 0.0

    @property
    def bus(self) -> Bus:
        """Where other code listens to the actor's stages, inserts its own, and posts to them."""
        return self._stage.bus

    @property
    def nets(self) -> tuple[Net, ...]:
        """The PaT-Nets that the actor runs on, to be looked at, as with `mien.nets.to_dot`."""
        return self._stage.clock.nets

    def feel(self, emotion: str, intensity: float = 1.0) -> None:
        """Give the actor an emotional impulse, from 0 to 1. It rises, and then decays."""
        self.bus.post(Impulse(emotion, _within("intensity", intensity, 0, 1)))

    def say(self, text: str | Iterable[str]) -> None:
        """Queue a line, whole or as fragments. Fragments are read as the actor needs them."""
        if not isinstance(text, str):
            self._director.queue(self._streamed(text), self._now)
        elif is_bml(text):
            self._director.queue_blocks(self._blocks(text), self._now)
        else:
            self._director.queue(sentences(self._loaded(read_script(text))), self._now)

    def check(self, text: str, source: str = "the text") -> None:
        """Raise the errors, and give the warnings, that saying a text would. No voice is loaded."""
        if is_bml(text):
            self._blocks(text, source)
        else:
            self._loaded(read_script(text, source), source)

    def interrupt(self) -> None:
        """Stop speaking at once, drop the queued lines, and relax."""
        self._director.interrupt(self._now)

    def advance(self, seconds: float) -> Performance:
        """Return the next piece. Its times are on the actor's clock, from its `start` on."""
        exact = _within("length of a piece", seconds, 0, limits.AUDIO_SECONDS) * SAMPLE_RATE
        samples = round(exact + self._part_sample)
        self._part_sample += exact - samples
        return self._advance_to(self._now + samples)

    def perform(
        self,
        text: str | None = None,
        *,
        audio: PathLike | None = None,
        timings: PathLike | None = None,
        source: str = "the text",
    ) -> Performance:
        """Act a whole line or recording, after any that are queued, as a take that starts at 0.

        With `audio`, the text is its transcript, and `timings` a TextGrid; with neither, the
        recording is transcribed. `source` names the text in messages; where it is the script's
        file, slides are looked for beside it.
        """
        if text is not None and audio is None and timings is None and is_bml(text):
            blocks = self._blocks(text, source)
            return self._take(partial(self._director.queue_blocks, blocks), None)
        script = None if text is None else self._loaded(read_script(text, source), source)
        line: list[Script] | list[Recording]
        if audio is not None:
            from mien.speech.recordings import read_recording

            line = [
                Recording(read_recording(audio, script, timings, self._lexicon), script or Script())
            ]
        elif timings is not None:
            raise InputError(f"{timings}: timings belong to a recording. Give the audio as well.")
        elif script is None or not (script.tokens or script.cues):
            raise InputError(
                f"There is nothing to say in {source}. Give some words or a recording."
            )
        else:
            line = sentences(script)
        words = len(script.tokens) if script else None
        return self._take(partial(self._director.queue, line), words)

    def _take(self, queue: Callable[[int], None], words: int | None) -> Performance:
        # A take begins on a frame.
        first_frame = frame_at(self._now / SAMPLE_RATE, self._fps)
        self._advance_to(max(self._now, math.floor(first_frame * SAMPLE_RATE / self._fps)))
        director = self._director
        pieces: list[Performance] = []
        queue(self._now)
        director.prepare(self._now)
        with progress("Acting", words) as done:
            while director.has_lines or self._now < director.finish or not pieces:
                pieces.append(self._advance_to(self._now + _LONGEST_PIECE, or_finish=True))
                done(len(pieces[-1].words))
        return Performance.join(pieces).cut(0)

    def _loaded(self, script: Script, source: str = "") -> Script:
        return self._slides.loaded(self._director.checked(script), source)

    def _blocks(self, text: str, source: str = "the text") -> list[Block]:
        blocks = read_bml(text, source)
        return self._director.checked_blocks(
            block.with_scripts(partial(self._loaded, source=source)) for block in blocks
        )

    def _streamed(self, fragments: Iterable[str]) -> Iterator[Part]:
        """Yield each phrase as soon as it is certain, and BML once it is whole."""
        reader = Fragments()
        for fragment in fragments:
            yield from map(self._loaded, reader.add(fragment))
        if is_bml(reader.document):
            yield self._blocks(reader.document)
        else:
            yield from map(self._loaded, reader.end())

    def _advance_to(self, end: int, or_finish: bool = False) -> Performance:
        start, stage, director = self._now, self._stage, self._director
        tick = -(-start // TICK) * TICK
        while tick < end and (not or_finish or director.has_lines or tick < director.finish):
            director.tick(tick)
            tick += TICK
        if or_finish and not director.has_lines:
            end = min(end, max(director.finish, tick - TICK + 1, start + 1))
        self._now = end
        frames = range(*(frame_at(sample / SAMPLE_RATE, self._fps) for sample in (start, end)))
        audio, words, phones = stage.speech.take(start, end)
        poses = stage.body.take(frames)
        faces = stage.face.take(frames, poses.eyes)
        felt = self._feelings.curves(np.arange(frames.start, frames.stop) / self._fps)
        self._feelings.forget(end / SAMPLE_RATE - 1)
        events = stage.take_events(end / SAMPLE_RATE)
        piece = Performance(
            fps=self._fps,
            audio=audio,
            curves=_stored(faces.curves | felt | stage.skin.take(frames, faces.units)),
            rotations=_stored(poses.rotations),
            root=poses.root.astype(np.float32),
            targets=_stored(poses.targets),
            words=words,
            phones=phones,
            events=events,
            pictures=stage.take_pictures(events),
            start=start / SAMPLE_RATE,
            actor=self._member.name,
            scene=self._scene,
        )
        if end > start:
            stage.bus.tell(piece)
        return piece

    def _speak(self, phrase: Script, style: VoiceStyle) -> Utterance:
        if self._voice is None:
            if self._voice_name is None:
                own = self._member
                self._voice = load_voice(
                    own.voice,
                    fallback=own.fallback_voice,
                    pitch=own.voice_pitch,
                    formants=own.voice_formants,
                )
            else:
                self._voice = load_voice(self._voice_name)
        return self._voice.speak(phrase, style, self._lexicon)


def portrait(
    actor: str,
    units: Mapping[int, float],
    expression: tuple[str, float] | None = None,
    dictionary: PathLike | None = None,
    skin: str | Mapping[str, float] | None = None,
) -> Performance:
    """Return one frame of an actor who looks at the camera, with an expression and Action Units."""
    sitter = Actor(actor, liveliness=0, dictionary=dictionary, skin=skin)
    if expression:
        name, amount = expression
        hold_expression(sitter._stage, name, _within(f"amount of {name}", amount, 0, 1))
    hold_units(sitter._stage, {n: _within(f"amount of AU{n}", a, 0, 1) for n, a in units.items()})
    return replace(sitter.advance(1 / sitter._fps), shot="portrait")


def _amounts(given: str | Mapping[str, float] | None) -> dict[str, float]:
    if isinstance(given, str):
        return {given: 1.0}
    try:
        amounts = dict(given or ())
    except (TypeError, ValueError):
        raise InputError(
            f"{given!r:.60} is neither a name nor amounts by name. Write it as {{name: 0.5}}."
        ) from None
    return {name: _within(f"amount of {name}", n, 0, 1) for name, n in amounts.items()}


def _stored(tracks: Mapping[str, Array]) -> dict[str, Floats]:
    return dict(zip(tracks, np.array(list(tracks.values()), np.float32), strict=True))


def _within(name: str, value: object, low: float, high: float) -> float:
    if (
        not isinstance(value, int | float | np.integer | np.floating)
        or not low <= float(value) <= high
    ):
        raise InputError(f"The {name} cannot be {value!r}. Give a number from {low:g} to {high:g}.")
    return float(value)
