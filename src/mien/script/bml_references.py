"""BML's references to times, such as `1.5`, `s1:end+0.5` and `bml1:s1:mark`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from mien.errors import InputError, suggest
from mien.limits import AUDIO_SECONDS
from mien.script.bml_behaviours import spelling
from mien.script.bml_model import SPAN, UNDONE, Behaviour, Block, Moment
from mien.script.values import NUMBER, number

Outline = Mapping[str, Behaviour]
"""A block's behaviours by their ids."""

_SECONDS = rf"({NUMBER}(?:e[-+]?\d{{1,2}})?)(ms|s)?"
_TIME = re.compile(rf"(?:([^:]+):)?([-+]?){_SECONDS}", re.IGNORECASE)
_OFFSET = re.compile(rf"(.+?)([-+]|\+-){_SECONDS}", re.IGNORECASE)
_LONGEST = 300
_SAME = {"stroke": ("ready", "attackPeak"), "ready": ("attackPeak",), "attackpeak": ("ready",)}
"""What a sync point stands for in a behaviour that lacks it."""


def moment(written: str, block: str, own: Outline, place: str) -> Moment:
    """Return what a reference in a block means. `resolved` checks that it exists."""
    text, offset = "".join(written.replace("−", "-").split())[:_LONGEST], 0.0
    names = text.split(":")
    is_mark = len(names) > 1 and names[-2] in own and names[-1] in own[names[-2]].syncs
    if not is_mark and (found := _TIME.fullmatch(text) or _OFFSET.fullmatch(text)):
        offset = number(found[3]) / (1000 if (found[4] or "").lower() == "ms" else 1)
        offset *= -1 if "-" in found[2] else 1
        names = found[1].split(":") if found.re is _OFFSET else [found[1] or block, "start"]
    if len(names) not in (2, 3) or not names[-1]:
        raise InputError(
            f'{place}: "{written[:60]}" is no time. Write seconds, as in "1.5", or a sync point, '
            'as in "speech1:end" or "speech1:end+0.5".'
        )
    if abs(offset) > AUDIO_SECONDS:
        raise InputError(f'{place}: "{written[:60]}" is past the limit of {AUDIO_SECONDS} seconds.')
    if len(names) == 3:
        return Moment(names[1], names[2], offset, "" if names[0] == block else names[0])
    if names[0] in own:
        return Moment(names[0], names[1], offset)
    return Moment("", names[1], offset, "" if names[0] == block else names[0])


def resolved(block: Block, earlier: Mapping[str, Outline]) -> Block:
    """Return the block with each sync point spelt as its behaviour has it, or refuse it."""
    own = {behaviour.id: behaviour for behaviour in block.behaviours}

    def found(at: Moment, place: str) -> Moment:
        if at.block and at.block not in earlier:
            if at.behaviour:
                raise _unknown(place, at, "earlier block", at.block, earlier)
            raise _unknown(place, at, "behaviour", at.block, own)
        outline = earlier[at.block] if at.block else own
        if at.behaviour and at.behaviour not in outline:
            raise _unknown(place, at, "behaviour", at.behaviour, outline)
        syncs = outline[at.behaviour].syncs if at.behaviour else SPAN
        if sync := sync_named(at.sync, syncs):
            return at._replace(sync=sync)
        if at.behaviour and outline[at.behaviour].kind == UNDONE:
            return at._replace(sync="start")
        raise _unknown(place, at, "sync point", at.sync, syncs)

    constraints = (
        replace(each, first=found(each.first, each.place), second=found(each.second, each.place))
        for each in block.constraints
    )
    return replace(block, constraints=tuple(constraints))


def sync_named(name: str, syncs: Collection[str]) -> str | None:
    if name in syncs:
        return name
    alike = [sync for sync in syncs if spelling(sync) == spelling(name)]
    alike += [sync for sync in _SAME.get(spelling(name), ()) if sync in syncs]
    return alike[0] if alike else None


def _unknown(place: str, at: Moment, what: str, name: str, known: Collection[str]) -> InputError:
    listed = f" Use one of: {', '.join(list(known)[:20])}." if known else ""
    return InputError(
        f'{place}: "{at}" names the {what} {name!r}, and there is none.'
        f"{suggest(name, known)}{listed}"
    )
