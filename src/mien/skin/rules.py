"""The table of when each effect appears: `data/skin.toml`, with a user's changes over it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from mien.files import PathLike
from mien.names import SKIN_EFFECTS
from mien.rules import Rules

MASKS = ("cheeks", "face", "neck")

_SHIPPED = Path(__file__).with_name("data") / "skin.toml"
_WHAT = "table of skin effects"
_QUICKEST, _SLOWEST = 0.05, 3600.0
_PATTERNS = ("surprise", "sadness", "anger", "nose", "chin", "crows_feet", "fold")
_OWN_TIMES = {
    "sweat": ("runs", "dries"),
    "tears": ("runs", "dries", "wells", "clears", "drop", "gap"),
}


@dataclass(frozen=True, slots=True)
class Cause:
    emotion: str
    threshold: float
    full: float
    most: float
    masks: Mapping[str, float]

    def amount(self, level: float) -> float:
        share = (level - self.threshold) / (self.full - self.threshold)
        return self.most * min(max(share, 0.0), 1.0)


@dataclass(frozen=True, slots=True)
class Effect:
    times: Mapping[str, float]
    """Seconds, by the names in the file."""
    wait: float
    in_stills: bool
    causes: tuple[Cause, ...]
    masks: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Pattern:
    threshold: float
    at_rest: float
    units: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class SkinRules:
    effects: Mapping[str, Effect]
    patterns: Mapping[str, Pattern]
    cue_rise: float


def read_skin_rules(
    path: PathLike | None, units: Collection[str], emotions: Collection[str]
) -> SkinRules:
    """`units` and `emotions` are those that the rules may name."""
    rules = Rules.read(_SHIPPED, _WHAT)
    if path is not None:
        rules = Rules.read(path, _WHAT).over(rules)
    rules.only(("cues", *SKIN_EFFECTS, "patterns"))
    patterns = rules.table("patterns").only(_PATTERNS)
    return SkinRules(
        {name: _effect(name, rules.table(name), emotions) for name in SKIN_EFFECTS},
        {name: _pattern(patterns.table(name), units) for name in _PATTERNS},
        rules.table("cues").only(["rise"]).number("rise", _QUICKEST, _SLOWEST),
    )


def _effect(name: str, table: Rules, emotions: Collection[str]) -> Effect:
    times = ("rise", "recovery", "hold", *_OWN_TIMES.get(name, ()))
    masked = ("masks",) if name == "blush" else ()
    felt = () if name == "wrinkles" else ("wait", "in_stills", "causes")
    causes = table.only((*times, *felt, *masked)).table("causes").only(emotions)
    masks = table.table("masks").numbers(MASKS)
    return Effect(
        {key: table.number(key, _QUICKEST, _SLOWEST) for key in times},
        table.number("wait", 0, _SLOWEST) if "wait" in table else 0.0,
        table.flag("in_stills"),
        tuple(_cause(emotion, causes.table(emotion), masked, masks) for emotion in causes),
        masks,
    )


def _cause(
    emotion: str, table: Rules, masked: tuple[str, ...], usual: Mapping[str, float]
) -> Cause:
    table.only(("threshold", "full", "most", *masked))
    threshold = table.number("threshold", 0, 0.99)
    full = table.number("full") if "full" in table else 1.0
    if full <= threshold:
        raise table.error("threshold", f"must be below `full`, which is {full:g}.")
    most = table.number("most") if "most" in table else 1.0
    return Cause(emotion, threshold, full, most, table.table("masks").numbers(MASKS) or usual)


def _pattern(table: Rules, units: Collection[str]) -> Pattern:
    table.only(("threshold", "at_rest", "units"))
    return Pattern(
        table.number("threshold", 0, 0.99),
        table.number("at_rest"),
        table.table("units").numbers(units, -2, 2),
    )
