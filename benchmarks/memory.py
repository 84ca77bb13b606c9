"""Peak memory of a video, and of one ten times longer. The target: under 1 GB, and the same.

    python benchmarks/memory.py [--size 1280x720] [any other option of `mien say`]

It runs on Linux and macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av

LINE = "Maybe we both need a moment, before we say any more."
REPEATS = (1, 12)
"""Over ten, since the stillness at each end of a take is not repeated."""


def measure(times: int, options: list[str], folder: Path) -> tuple[float, float, float]:
    """Return the video's seconds, the seconds that making it took, and the peak in megabytes."""
    video = folder / f"{times}.mp4"
    text = " ".join([LINE] * times)
    start = time.perf_counter()
    command = [sys.executable, "-m", "mien", "say", text, "-o", str(video), *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    took = time.perf_counter() - start
    if status:
        sys.exit("mien failed")
    with av.open(str(video)) as file:
        length = (file.duration or 0) / av.time_base
    return length, took, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0]).parse_known_args()[1]
    with tempfile.TemporaryDirectory() as folder:
        short, long = (measure(times, options, Path(folder)) for times in REPEATS)
    for length, took, peak in (short, long):
        print(f"{length:6.1f} s of video in {took:6.1f} s, peak {peak:5.0f} MB")
    print(
        f"{long[0] / short[0]:.1f} times the length takes {long[2] / short[2]:.2f} times the peak"
    )


if __name__ == "__main__":
    main()
