"""python -m benchmarks.lips FOLDER: how true the lips are to labelled recordings, on the mesh.

FOLDER holds NAME.wav, NAME.txt and NAME.phones.tsv (start, end, ARPAbet phone).
"""

import argparse
import tempfile
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.lip_gauge import LipGauge
from mien import Actor
from mien.avatar.cast import list_cast

_TOLERANCE = 0.04


@dataclass
class Readings:
    """A reading in millimetres for each labelled phone of its kind."""

    closures: list[float] = field(default_factory=list)
    open_vowels: list[float] = field(default_factory=list)
    lip_to_teeth: list[float] = field(default_factory=list)
    rounded: list[float] = field(default_factory=list)
    spread: list[float] = field(default_factory=list)

    def add(self, gauge: LipGauge, start: float, end: float, phone: str) -> None:
        around = (start - _TOLERANCE, end + _TOLERANCE)
        if phone in ("p", "b", "m"):
            self.closures.append(gauge.during(gauge.gap, *around).min())
        elif phone in ("aa", "ae", "aw", "ay") and end - start >= 0.08:
            self.open_vowels.append(np.median(gauge.during(gauge.gap, start, end)))
        elif phone in ("f", "v"):
            self.lip_to_teeth.append(gauge.during(gauge.to_teeth, *around).min())
        elif phone in ("uw", "w", "iy"):
            widths = self.spread if phone == "iy" else self.rounded
            widths.append(np.median(gauge.during(gauge.width, start, end)))

    @property
    def narrowing(self) -> float:
        return float(1 - np.mean(self.rounded) / np.mean(self.spread))


def measure(folder: Path, actor: str, emotion: str | None = None) -> Readings:
    """With an emotion, it is held at full strength, and an impulse of it opens each line."""
    readings = Readings()
    with tempfile.TemporaryDirectory() as scratch:
        glb = Path(scratch) / "take.glb"
        for wav in sorted(folder.glob("*.wav")):
            text = (f"[{emotion}] " if emotion else "") + wav.with_suffix(".txt").read_text("utf-8")
            Actor(actor, emotion=emotion).perform(text, audio=wav).save(glb)
            gauge = LipGauge(glb)
            for line in wav.with_suffix(".phones.tsv").read_text("utf-8").splitlines():
                start, end, phone = line.split()
                readings.add(gauge, float(start), float(end), phone)
    return readings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--emotion", nargs="*", default=[None, "anger", "happiness"])
    parser.add_argument("--actor", nargs="*", default=[member["name"] for member in list_cast()])
    options = parser.parse_args()
    for actor, emotion in product(options.actor, options.emotion):
        found = measure(options.folder, actor, emotion)
        shut, opened = np.array(found.closures), np.array(found.open_vowels)
        teeth = np.array(found.lip_to_teeth)
        print(actor, emotion or "")
        for label, met, worst in (
            ("p/b/m shut to 1 mm", shut <= 1, shut.max()),
            ("open vowels of 4 mm or more", opened >= 4, opened.min()),
            ("f/v within 1 mm of the teeth", teeth <= 1, teeth.max()),
        ):
            print(f"  {label}: {met.sum()} of {len(met)}, worst {worst:.2f} mm")
        print(f"  uw/w narrower than iy by {found.narrowing:.0%}")


if __name__ == "__main__":
    main()
