"""What a cue, a BML block or the choice of gestures asks of the body."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Order:
    """Times are seconds on the actor's clock. One that is None is left to the body."""

    kind: str
    """"gesture" (any entry of the library), "point", "look" or "walk"."""
    name: str = ""
    """The library's entry."""
    site: str = ""
    """As the script wrote it; "" with "look" is the audience."""
    hand: str = ""
    """"left", "right" or "both"; "" leaves the choice to the body."""
    amount: float = 1.0
    repeats: int | None = None
    start: float | None = None
    ready: float | None = None
    stroke: float | None = None
    relax: float | None = None
    end: float | None = None
    lasting: bool = False
    """It stays until another takes its place, as BML's shifts do."""
    influence: str = "head"
    """How much of the body a look turns: "eyes", "head", "shoulder", "waist" or "whole"."""
    offset: tuple[float, float] = (0.0, 0.0)
    """The degrees left and up by which a look misses its site."""
    asked: bool = True
    """False for a gesture that was chosen for plain text, which gives way or is dropped."""
    then: "Order | None" = None
    """What follows in the same sentence, so that the actor does not turn away from its site."""
    place: str = ""
    """The file and line, for messages."""
