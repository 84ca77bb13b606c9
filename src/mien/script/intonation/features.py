"""Describing each word, in its sentence, by the names of the facts that bear on its accent."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from mien.script.intonation.context import Said
from mien.script.intonation.punctuation import stretches

_VOWELS = re.compile(r"[aeiouy]+")
_SILENT_E = re.compile(r"(?:[^aeiouyl]e|[aeiouy]le|[^aeiouytd]ed|[^aeiouyscgxzh]es)$")
_COUNTS = (0, 1, 2, 3, 4, 6, 9, 14, 22)
_DISTANCES = (2, 6, 12, 25, 60)


def features(words: Sequence[Said], marks: Sequence[str], start: int) -> list[list[str]]:
    """Return the facts about each word from `start` on."""
    kinds = [word.entry.kind for word in words]
    syllables = [_syllables(word.entry.key) for word in words]
    result = []
    for part in stretches(marks):
        content = [at for at in part if words[at].entry.content]
        opening, closing = marks[part.start - 1] if part.start else "^", marks[part[-1]]
        kind = [opening, opening, *kinds[part.start : part.stop], closing, closing]
        for at in range(max(part.start, start), part.stop):
            token, entry, ago, sentences_ago = words[at]
            far_before, before, own, after, far_after = kind[at - part.start : at - part.start + 5]
            key, role = entry.key, int(entry.content)
            earlier = bisect_left(content, at)
            later = len(content) - earlier - role
            facts = [
                f"word {key}",
                f"stem {entry.stem}",
                f"kind {own}",
                f"word,next {key} {after}",
                f"word,last {key} {before}",
                f"kind,next {own} {after}",
                f"kind,last {own} {before}",
                f"next {after}",
                f"last {before}",
                f"second next {far_after}",
                f"second last {far_before}",
                f"next two {role} {after} {far_after}",
                f"last two {role} {before} {far_before}",
                f"syllables {role} {syllables[at]}",
                f"letters {role} {min(len(key), 13)}",
                f"capital {role} {token.text[:1].isupper()} {at == 0}",
                f"clitic {key[len(entry.base) :]}",
                f"from start {role} {_step(at)}",
                f"to end {role} {_step(len(words) - at - 1)}",
                f"from mark {role} {_step(at - part.start)}",
                f"to mark {role} {_step(part.stop - at - 1)}",
                f"stretch {role} {_step(len(part))}",
                f"sentence {_step(len(words))}",
                f"content {role} {min(earlier, 3)} {min(later, 3)}",
                f"closing {role} {closing} {min(later, 2)}",
                f"opening {opening} {kinds[part.start]}",
            ]
            if earlier:
                facts.append(f"since content {role} {_step(at - content[earlier - 1])}")
            if later:
                facts.append(f"until content {role} {_step(content[-later] - at)}")
            if ago is not None:
                distance = bisect_left(_DISTANCES, ago)
                facts.append(f"given {role} {distance} {sentences_ago == 0}")
            if entry.content:
                facts += [f"ends {key[-2:]}", f"ends {key[-3:]}", f"starts {key[:2]}"]
            for side, other in (("last", at - 1), ("next", at + 1)):
                if other in part:
                    near = words[other]
                    facts += [
                        f"{side} word {role} {near.entry.key}",
                        f"{side} shape {role} {near.entry.content} {syllables[other]}",
                        f"{side} capital {role} {near.token.text[:1].isupper()}",
                        f"{side} given {role} {near.entry.content and near.ago is not None}",
                    ]
                    if not (entry.content or near.entry.content):
                        facts.append(f"{side} pair {key} {near.entry.key}")
            result.append(facts)
    return result


def _syllables(word: str) -> int:
    return min(max(len(_VOWELS.findall(word)) - bool(_SILENT_E.search(word)), 1), 5)


def _step(count: int) -> int:
    return bisect_left(_COUNTS, count)
