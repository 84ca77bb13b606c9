"""Numbers whose thousands are set apart by spaces, as in `1 000 000`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mien.script.model import Token
from mien.speech.reading.quantities import BEFORE_CODES

_HEAD = re.compile(r"[-−~$€£¥]?[1-9][0-9]{0,2}")
_GROUP = re.compile(r"[0-9]{3}(?:[.,][0-9]+)?(?:[%$€£¥]|k?[gm])?")
_MOST = 6


def joined(tokens: Sequence[Token]) -> Iterator[tuple[Token, int]]:
    """Yield the tokens with each such number as one, and how many written tokens each holds."""
    at = 0
    while at < len(tokens):
        first, *rest = run = tokens[at : at + _length(tokens, at)]
        if rest:
            text = ",".join([first.text, *(token.text.replace(",", ".") for token in rest)])
            first = replace(rest[-1], text=text, before=first.before)
        yield first, len(run)
        at += len(run)


def _length(tokens: Sequence[Token], at: int) -> int:
    def runs_on(place: int) -> bool:
        one, other = tokens[place], tokens[place + 1]
        plain = all(each.say is None and not each.phones for each in (one, other))
        return plain and not (one.after or other.before or one.ends_sentence)

    if not _HEAD.fullmatch(tokens[at].text):
        return 1
    end = at + 1
    while end < len(tokens) and end - at < _MOST and runs_on(end - 1):
        if not _GROUP.fullmatch(tokens[end].text) or (end > at + 1 and tokens[end - 1].text[3:]):
            break
        end += 1
    # More digits beside it, or a word such as "call", make it a telephone number or a code.
    before = [token.text.lower() for token in tokens[max(at - 2, 0) : at] if token.text != "is"]
    if before and (before[-1] in BEFORE_CODES or (runs_on(at - 1) and before[-1][-1].isdigit())):
        return 1
    if end < len(tokens) and runs_on(end - 1) and tokens[end].text[0].isdigit():
        return 1
    # "101 102 103" is a list.
    texts = [token.text for token in tokens[at:end]]
    is_list = all(len(text) == 3 and text[0] in "123456789" and text[1:] != "00" for text in texts)
    return 1 if is_list else end - at
