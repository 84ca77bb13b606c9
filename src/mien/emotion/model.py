"""A DER's structure as its XML gives it, and the defaults for all that a file leaves out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from mien.emotion.filters import ATTACK, DECAY, PRECISION, SUSTAIN, Filter, Parameters
from mien.names import ALSO

EMOTION, MOOD, ACTIVATION = "emotion", "mood", "activation"
"""The kinds of module that an actor reads. A module of any other kind is known by its name."""
TENSION, ENERGY = "mood.tension", "mood.energy"

VALENCES = {"happiness": 1, "sadness": -1, "anger": -1, "fear": -1, "surprise": 0, "disgust": -1}
"""For impulses that a file does not declare."""

_ENVELOPES = {
    ACTIVATION: {ATTACK: 0.1, SUSTAIN: 0.3, DECAY: 0.5, PRECISION: 0.01},
    EMOTION: {ATTACK: 0.5, SUSTAIN: 5.0, DECAY: 55.0, PRECISION: 0.01},
    MOOD: {ATTACK: 4.0, SUSTAIN: 30.0, DECAY: 600.0, PRECISION: 0.01},
}


def folded(name: str) -> str:
    """Return the one spelling of a name: "Angry" and "anger" are both "anger"."""
    plain = " ".join(name.casefold().split())
    return ALSO.get(plain, plain)


def kind_of(module: str) -> str:
    name = " ".join(module.casefold().split())
    if "behavio" in name or name.removesuffix("s") == ACTIVATION:
        return ACTIVATION
    word = name.removesuffix(" module").removesuffix("s")
    return word if word in (EMOTION, MOOD) else name


@dataclass(frozen=True, slots=True)
class Dimension:
    """`name` is as written. `own` names the impulse that it takes with no filter, and its curve."""

    name: str
    own: str
    rest: float = 0.0
    envelope: Parameters = field(default_factory=dict)
    filters: tuple[Filter, ...] = ()


@dataclass(frozen=True, slots=True)
class Module:
    kind: str
    envelope: Parameters = field(default_factory=dict)
    perception: tuple[Filter, ...] = ()
    dimensions: tuple[Dimension, ...] = ()

    def envelope_of(self, dimension: Dimension) -> dict[str, float]:
        default = _ENVELOPES.get(self.kind, _ENVELOPES[EMOTION])
        return {**default, **self.envelope, **dimension.envelope}

    def key_of(self, dimension: Dimension) -> str:
        return f"{self.kind}.{dimension.own}"


@dataclass(frozen=True, slots=True)
class Model:
    description: str = ""
    valences: Mapping[str, float] = field(default_factory=dict)
    perception: tuple[Filter, ...] = ()
    modules: tuple[Module, ...] = ()

    def dimensions(self) -> Iterator[tuple[Module, Dimension]]:
        return ((module, each) for module in self.modules for each in module.dimensions)

    def impulses(self) -> dict[str, float]:
        """Return the valence of each impulse that is declared, or that some dimension takes."""
        names = list(self.valences)
        for module, dimension in self.dimensions():
            if module.kind != MOOD:
                names.append(dimension.own)
            for each in dimension.filters:
                by_name = each.selector == "name" and each.selected
                names += map(str, by_name or (() if self.valences else VALENCES))
        return {name: self.valences.get(name, VALENCES.get(name, 0)) for name in names}

    def keys(self) -> dict[str, str]:
        """Return the key of a dimension under each name for it. A shared name means the emotion."""
        keys: dict[str, str] = {}
        for module, each in sorted(self.dimensions(), key=lambda pair: pair[0].kind == EMOTION):
            key = module.key_of(each)
            keys |= dict.fromkeys((key, each.own, each.name.casefold()), key)
        return keys
