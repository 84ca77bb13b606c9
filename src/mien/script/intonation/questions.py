"""The tune of a question, which depends on its kind."""

from collections.abc import Sequence

from mien.script.intonation.punctuation import stretches
from mien.script.intonation.vocabulary import AUXILIARIES, PRONOUNS, Entry

_TAGS = frozenset({"right", "okay", "ok", "no", "yes", "yeah", "eh", "huh", "correct", "remember"})
_LEAD_INS = frozenset({"and", "interjection", "then", "preposition", "particle", "relation"})
_LEAD_IN_WORDS = frozenset({"so", "just", "exactly", "since", "until"})
_SUBJECTS = PRONOUNS | {"article", "possessive", "demonstrative", "there"}
_VAGUE = frozenset({"so", "something", "anything", "someone", "somebody", "what", "less", "two"})
_FOREIGN_WH = frozenset(
    "qué quién quiénes cómo dónde cuándo cuál cuánto cuántos où pourquoi comment combien quel"  # noqa: SIM905
    " quelle qui wer wie wo warum wann woher wohin welche welcher perché dove".split()
)


def question_tones(words: Sequence[Entry], marks: Sequence[str]) -> dict[int, str]:
    """Return the boundary tones, by place, of a question that ends with the last word."""
    last = len(words) - 1
    clauses = [words[part.start : part.stop] for part in stretches(marks)]
    asks = next((kind for c in clauses if (kind := _asks(c, c is clauses[-1]))), None)
    if len(clauses) > 1 and _is_tag(clauses[-1]):
        return {last - len(clauses[-1]): "L", last: "HH%"}
    choices = [
        at
        for at in range(1, last)
        if words[at].key == "or" and words[at + 1].key not in _VAGUE
        if not any(word.key in ("either", "whether", "any", "ever") for word in words[:at])
    ]
    if choices:
        listed = [at for at in range(choices[-1]) if marks[at] == "," and choices[-1] - at <= 4]
        return dict.fromkeys([*listed, *(at - 1 for at in choices)], "H") | {last: "LL%"}
    return {last: "LL%" if asks == "wh" else "HH%"}


def _asks(clause: Sequence[Entry], is_last: bool) -> str | None:
    """Return "wh" or "whether" if the clause opens as such a question does."""
    for at, word in enumerate(clause):
        if word.kind == "wh" or word.key in _FOREIGN_WH:
            # "When you get home, will you call?" only sets the scene with its first clause.
            following = clause[at + 1].kind if at + 1 < len(clause) else None
            scene = word.key in ("when", "where") and following not in {*AUXILIARIES, None}
            scene |= word.key == word.base and following == "subject"
            return None if scene and not is_last else "wh"
        if word.kind in AUXILIARIES:
            return "whether"
        if word.kind not in _LEAD_INS and word.key not in _LEAD_IN_WORDS:
            return None
    return None


def _is_tag(clause: Sequence[Entry]) -> bool:
    if len(clause) == 1:
        return clause[0].key in _TAGS
    rest = [word.kind for word in clause[1:] if word.kind != "not"]
    return clause[0].kind in AUXILIARIES and len(rest) == 1 and rest[0] in _SUBJECTS
