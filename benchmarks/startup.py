"""How long `mien --help` takes, beside a Python that does nothing. The target is 0.3 s.

python benchmarks/startup.py
"""

import argparse
import statistics
import subprocess
import sys
import time

COMMANDS = {
    "python -c pass": [sys.executable, "-c", "pass"],
    "mien --help": [sys.executable, "-m", "mien", "--help"],
}


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=20)
    runs = range(parser.parse_args().runs)
    rounds = [[seconds(command) for command in COMMANDS.values()] for _ in runs]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, median in zip(COMMANDS, medians, strict=True):
        print(f"{name:16}{median:.3f} s (median of {len(runs)})")
    print(f"{'ratio':16}{medians[1] / medians[0]:.1f}")


if __name__ == "__main__":
    main()
