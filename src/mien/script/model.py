"""What every markup is read into."""

from dataclasses import dataclass, field

ACCENTS = ("H*", "L*", "L+H*", "L*+H", "H+L*", "H*+L", "!H*")
"""Pierrehumbert's pitch accents."""
BOUNDARIES = ("L", "H", "LL%", "LH%", "HL%", "HH%")
"""The first two end an intermediate phrase, and the others an intonational phrase."""


@dataclass(frozen=True, slots=True)
class Token:
    """One written word, as in `“Dr.` or `$4.50,`."""

    text: str
    """As written, without the punctuation around it."""
    before: str = ""
    """Opening punctuation."""
    after: str = ""
    """Closing punctuation."""
    stress: int = 0
    """1 for `*stress*`, 2 for `**stress**`."""
    ends_sentence: bool = False
    accent: str | None = None
    boundary: str | None = None
    """The tone that ends a phrase on this word."""
    accent_marked: bool = False
    """The writer chose the accent, or that there is none, and so it stays."""
    boundary_marked: bool = False
    prominence: float = 0.0
    """How much an accented word stands out, up to 1."""
    say: str | None = None
    """What is read aloud in place of `text`."""
    rate: float = 1.0
    """The writer's changes to the voice on this word: a factor, semitones, a factor, decibels."""
    pitch: float = 0.0
    pitch_range: float = 1.0
    decibels: float = 0.0
    phones: str | None = None
    """The writer's pronunciation of `text`, in IPA."""

    @property
    def caption(self) -> str:
        return self.before + self.text + self.after


@dataclass(frozen=True, slots=True)
class Pause:
    """Silence before token number `at`, or after the last token where `at` is their count."""

    at: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Feel:
    """An emotional impulse, from 0 to 1, that arrives before token number `at`."""

    at: int
    emotion: str
    intensity: float


@dataclass(frozen=True, slots=True)
class Begin:
    """A communicative function starts before token number `at`, and lasts until its `End`."""

    at: int
    number: int
    """Tells this span from the others of its text."""
    function: str
    """Its name in the dictionary, as the writer spelt it."""
    intensity: float = 0.6
    emotion: str | None = None
    """The emotion to display, felt or not: the thesis's `sec_emo_context`."""
    displays: int = 1
    """2 shows the strongest other felt emotion with it: the thesis's `max_nb_fd`."""
    place: str = ""
    """The file and line, for messages."""


@dataclass(frozen=True, slots=True)
class End:
    """The span with this number ends before token number `at`."""

    at: int
    number: int


@dataclass(frozen=True, slots=True)
class SkinCue:
    """An effect of the skin is forced to an amount, from token number `at` on."""

    at: int
    effect: str
    amount: float
    seconds: float | None = None
    """For how long, where that is not the effect's usual time."""


@dataclass(frozen=True, slots=True)
class Slide:
    """The background changes at token number `at`."""

    at: int
    name: str
    """The picture's file as it was written, or "" for the take's own background."""
    place: str = field(default="", compare=False)
    picture: bytes = field(default=b"", repr=False)
    """The file's content, once the director has read it."""


@dataclass(frozen=True, slots=True)
class Move:
    """Something for the body to do, with token number `at` or, at the end, after the last."""

    at: int
    kind: str
    """"gesture", "point", "look" or "walk"."""
    name: str = ""
    """An entry of the gesture library, as the writer spelt it."""
    site: str = ""
    hand: str = ""
    amount: float = 1.0
    place: str = field(default="", compare=False)
    command: str = field(default="", compare=False)
    """The backslash command that asked for it. An unknown one may be a path, and is no error."""


Cue = Move | Pause | Feel | Begin | End | SkinCue | Slide


@dataclass(frozen=True, slots=True)
class Script:
    tokens: tuple[Token, ...] = ()
    cues: tuple[Cue, ...] = ()
    """In the order in which they were written. Every `Begin` of a whole text has its `End`."""
