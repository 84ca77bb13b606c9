"""python -m benchmarks.accents CORPUS: how often plain text is accented as its reader did it.

CORPUS is a file of the Helsinki Prosody Corpus. Each fifth of its speakers is measured with weights
and majority labels that were fitted on the others.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from mien.script.intonation import Discourse
from mien.script.intonation.odds import Weights
from mien.script.intonation.vocabulary import look_up
from tools.accents.corpus import Line, read_corpus, split
from tools.accents.fit import fit

FOLDS = 5


def agreements(fitted_on: list[Line], measured_on: list[Line]) -> dict[str, list[bool]]:
    """Return, for each way of placing accents, whether it is right about each labelled word."""
    votes: Counter[str] = Counter()
    for label in (label for line in fitted_on for label in line.labels if label):
        votes[label.word.lower()] += 1 if label.accented else -1
    labels = [label for line in measured_on for label in line.labels if label]
    weights = fit(fitted_on)
    return {
        "content words": [look_up(each.word).content == each.accented for each in labels],
        "majority label": [(votes[each.word.lower()] >= 0) == each.accented for each in labels],
        "Mien, each line alone": [
            right for line in measured_on for right in _marked([line], weights)
        ],
        "Mien, running through": list(_marked(measured_on, weights)),
    }


def _marked(lines: list[Line], weights: Weights) -> Iterator[bool]:
    discourse = Discourse(weights)
    for line in lines:
        tokens = [token for phrase in line.phrases for token in discourse.mark(phrase).tokens]
        for token, label in zip(tokens, line.labels, strict=True):
            if label:
                yield (token.accent is not None) == label.accented


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    lines = read_corpus(parser.parse_args().corpus)
    folds = [agreements(*split(lines, fold, FOLDS)) for fold in range(FOLDS)]
    for name in folds[0]:
        whole = np.concatenate([fold[name] for fold in folds])
        each = " ".join(f"{np.mean(fold[name]):.1%}" for fold in folds)
        print(f"{name:22} {whole.mean():.2%} of {len(whole)} words; by fold: {each}")


if __name__ == "__main__":
    main()
