"""python -m tools.accents CORPUS: fit the accent weights and write them into the package.

CORPUS is a file of the Helsinki Prosody Corpus. The shipped weights are from its `dev.txt`.
"""

import argparse
import gzip
import json
from pathlib import Path

from mien.script.intonation.odds import WEIGHTS_FILE
from tools.accents.corpus import read_corpus
from tools.accents.fit import fit

_CREDIT = (
    "Fitted on the automatic prominence labels of the Helsinki Prosody Corpus (Talman et al. 2019),"
    " https://github.com/Helsinki-NLP/prosody, CC BY 4.0."
)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    weights = fit(read_corpus(parser.parse_args().corpus))
    text = json.dumps({"credit": _CREDIT, "weights": weights}, indent=0, separators=(",", ":"))
    size = WEIGHTS_FILE.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{WEIGHTS_FILE}: {len(weights)} weights in {size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
