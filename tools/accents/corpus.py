"""Reading the Helsinki Prosody Corpus as written text, with a label for each word."""

from dataclasses import dataclass
from pathlib import Path

from mien.script import Script, read_script, sentences


@dataclass(frozen=True)
class Label:
    word: str
    accented: bool
    prominence: float


@dataclass(frozen=True)
class Line:
    """What one speaker read in one breath of the corpus: usually a sentence."""

    speaker: str
    phrases: list[Script]
    labels: list[Label | None]
    """For each token of the phrases. A few words have none."""


def read_corpus(path: Path) -> list[Line]:
    """Return the lines, each read by Mien's own reader from its words and punctuation."""
    lines = []
    for block in path.read_text(encoding="utf-8").split("<file>")[1:]:
        name, *rows = block.strip().splitlines()
        text, labels = "", []
        for word, label, _, prominence, _ in (row.split("\t") for row in rows):
            if any(char.isalnum() for char in word):
                text += " "
                known = label != "NA"
                labels.append(Label(word, label != "0", float(prominence)) if known else None)
            text += word
        phrases = sentences(read_script(text))
        if sum(len(phrase.tokens) for phrase in phrases) != len(labels):
            raise ValueError(f"{path}: {name} is not read as one token for each word")
        lines.append(Line(name.split("_")[0], phrases, labels))
    return lines


def split(lines: list[Line], fold: int, folds: int) -> tuple[list[Line], list[Line]]:
    """Return the lines to fit on and those to measure on, which share no speaker."""
    held_out = set(sorted({line.speaker for line in lines})[fold::folds])
    return (
        [line for line in lines if line.speaker not in held_out],
        [line for line in lines if line.speaker in held_out],
    )
