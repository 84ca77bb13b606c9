"""Pointing, walking and the timing of strokes, measured on exported GLBs of seeded random scenes.

    python benchmarks/body.py [SCENES]

Each scene has six boxes round the actor. The script points at four, reaches for one, walks to two,
and makes three other gestures; the cast and four emotions take turns.
"""

import json
import sys
import tempfile
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from mien import Actor, Performance
from mien.avatar import rotation
from mien.avatar.cast import list_cast
from mien.avatar.glb import read_glb
from mien.avatar.rig import PARENTS, SIDES
from mien.avatar.skeleton import Skeleton
from mien.scene.stage import Scene, scene_of

CAST = [member["name"] for member in list_cast()]
EMOTIONS = (None, "happiness", "anger", "sadness")
DEGREES = (
    *("reject", "unlikely", "not", "improbable", "doubtful", "probable"),
    *("is", "certain", "obvious", "enchanting", "absolute"),
)
# The stress of each falls on its first syllable, which thus starts with the word.
WORDS = ("people", "many", "seven", "children", "water", "nothing", "simple", "station", "every")
GESTURES = ("wave", "shrug", "size_big", "stop", "arm_absolute", "self", "give_take", "warning")
PLANTED = 0.005
"""A joint that is within so many metres of its standing height is on the floor."""


def random_scene(seed: int) -> dict:
    """Return boxes with at least 0.55 m, or for odd seeds 1 m, between them and round the actor."""
    chance, objects, taken = np.random.default_rng(seed), [], [(np.zeros(2), np.zeros(2))]
    while len(objects) < 6:
        place, size = chance.uniform(-4, 4, 2), chance.uniform((0.3, 0.7, 0.3), (1.2, 2.0, 1.2))
        size[1] = size[1] if objects else chance.uniform(0.75, 1.1)
        gaps = [np.maximum(abs(place - p) - half - size[::2] / 2, 0) for p, half in taken]
        if min(map(np.linalg.norm, gaps)) > (1.0 if seed % 2 else 0.55):
            taken.append((place, size[::2] / 2))
            objects.append(
                {
                    "name": f"box{len(objects)}",
                    "position": [place[0], 0, place[1]],
                    "size": size.tolist(),
                    "sites": {"top": [0, size[1], 0]},
                }
            )
    return {"objects": objects}


def random_script(seed: int) -> str:
    chance = np.random.default_rng([seed, 1])
    cues = [f"[point box{n}{chance.choice(['', '.top'])}]" for n in chance.permutation(6)[:4]]
    cues += [f"[walk box{n}]" for n in chance.permutation(6)[:2]]
    cues += [f"[gesture {name}]" for name in chance.choice(GESTURES, 3, replace=False)]
    cues.append(r"\hand_relaxed{box0}")
    before = ("", "Here are ", "And we can all see that there are ")
    after = (".", ",", " today.")
    return " ".join(
        f"{chance.choice(before)}{cue} {chance.choice(WORDS)} of them{chance.choice(after)}"
        for cue in chance.permutation(cues)
    )


@dataclass
class Played:
    """A take's GLB, read back and played."""

    take: Performance
    scene: Scene
    turns: dict
    joints: dict

    @classmethod
    def of(cls, take: Performance, scene: Scene) -> "Played":
        with tempfile.TemporaryDirectory() as folder:
            take.save(Path(folder, "take.glb"))
            glb = read_glb(Path(folder, "take.glb").read_bytes())
        skeleton, (animation,) = Skeleton.of(glb), glb.doc["animations"]
        turns, root = {}, None
        for channel in animation["channels"]:
            values = glb.array(animation["samplers"][channel["sampler"]]["output"]).astype(float)
            if channel["target"]["path"] == "rotation":
                turns[glb.doc["nodes"][channel["target"]["node"]]["name"]] = values
            elif channel["target"]["path"] == "translation":
                root = values - skeleton.offsets["Hips"]
        joints = {bone: place for bone, (place, _) in skeleton.place(turns, root).items()}
        return cls(take, scene, turns, joints)

    def events(self, *kinds: str) -> list:
        return [event for event in self.take.events if event.kind in kinds]

    def at(self, bone: str, time: float) -> np.ndarray:
        return self.joints[bone][round(time * self.take.fps)]

    def aims(self) -> list[float]:
        """The degrees by which each pointing finger misses its site."""
        misses = []
        for event in self.events("point"):
            base, tip = (self.at(f"{event.hand.title()}HandIndex{n}", event.stroke) for n in (1, 3))
            misses.append(_angle(tip - base, self.scene.site(event.target) - base))
        return misses

    def arm_angles(self) -> list[float]:
        """At each stroke, the degrees between straight down and the line from shoulder to wrist."""
        lines = [
            self.at(f"{e.hand.title()}Hand", e.stroke) - self.at(f"{e.hand.title()}Arm", e.stroke)
            for e in self.events("gesture")
            if e.name.startswith("arm_")
        ]
        return [_angle(line, np.array([0, -1, 0])) for line in lines]

    def strokes(self) -> list[float]:
        """Seconds from the start of the nearest of WORDS to each stroke that followed no walk."""
        starts = np.array([word.start for word in self.take.words if word.text in WORDS])
        walks = [walk for walk in self.events("walk") if walk.name == "walk"]
        return [
            min(event.stroke - starts, key=abs)
            for event in self.events("point", "gesture")
            if (event.target or event.name in GESTURES)
            and not (event.target and any(w.start < event.start < w.end + 0.5 for w in walks))
            and event.stroke > starts[0] - 0.3
        ]

    def swings(self) -> list[tuple[int, str, float]]:
        """Each swing's first frame, its side, and the height that the foot's lower joint gains."""
        found = []
        for side in SIDES:
            lift = np.minimum(*(self._lift(side + joint) for joint in ("Foot", "ToeBase")))
            found += [(a, side, lift[a:b].max()) for a, b in _runs(lift > PLANTED)]
        return sorted(found)

    def missteps(self) -> int:
        """How often the same foot swings twice running within a walk."""
        fps, swings = self.take.fps, self.swings()
        walks = [
            [side for frame, side, _ in swings if walk.start <= frame / fps < walk.end]
            for walk in self.events("walk")
        ]
        return sum(a == b for sides in walks for a, b in pairwise(sides))

    def slip(self) -> float:
        """The furthest that an ankle or a toe joint moves along the floor while it is on it."""
        return max(
            np.linalg.norm(np.ptp(self.joints[bone][a:b, ::2], axis=0))
            for bone in (side + joint for side in SIDES for joint in ("Foot", "ToeBase"))
            for a, b in _runs(self._lift(bone) <= PLANTED)
        )

    def gaps(self) -> dict[str, np.ndarray]:
        """For each bone, the metres from its axis to the nearest obstacle in each frame."""
        low, high = self.scene.boxes[:, 0], self.scene.boxes[:, 1]
        gaps, shares = {}, np.linspace(0, 1, 4)[:, None, None]
        for bone, ends in self.joints.items():
            if PARENTS[bone]:
                points = (ends + shares * (self.joints[PARENTS[bone]] - ends))[:, :, None]
                gaps[bone] = np.maximum(low - points, points - high).max(axis=3).min(axis=(0, 2))
        return gaps

    def fastest_turn(self) -> tuple[float, str, float]:
        """The most degrees that a joint turns in a frame, the joint, and the time."""
        found = []
        for bone, turns in self.turns.items():
            cosines = np.abs((turns[1:] * turns[:-1]).sum(axis=1)).clip(0, 1)
            degrees = np.degrees(2 * np.arccos(cosines))
            found.append((degrees.max(), bone, degrees.argmax() / self.take.fps))
        return max(found)

    def heading(self, frame: int = -1) -> float:
        x, _, z = rotation.rotate(self.turns["Hips"][frame], (0, 0, 1))
        return float(np.degrees(np.arctan2(x, z)))

    def _lift(self, bone: str) -> np.ndarray:
        return self.joints[bone][:, 1] - self.joints[bone][0, 1]


def _angle(a: np.ndarray, b: np.ndarray) -> float:
    return float(np.degrees(np.arccos(np.clip(rotation.unit(a) @ rotation.unit(b), -1, 1))))


def _runs(mask: np.ndarray) -> list[tuple[int, int]]:
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2).tolist()


def played(text: str, scene: dict | None = None, actor: str = CAST[0], **options) -> Played:
    """Return a script as it is acted, with the eSpeak voice."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "scene.json")
        file.write_text(json.dumps(scene or {"objects": []}), encoding="utf-8")
        take = Actor(actor, voice="espeak", scene=file, **options).perform(text)
        return Played.of(take, scene_of(file.read_text(encoding="utf-8")))


def random_take(seed: int) -> Played:
    options = {"seed": seed, "emotion": EMOTIONS[seed % len(EMOTIONS)]}
    return played(random_script(seed), random_scene(seed), CAST[seed % len(CAST)], **options)


def affirmation(actor: str, **options) -> Played:
    text = " ".join(f"[gesture arm_{name}] {name}" for name in DEGREES)
    return played(text, None, actor, **options)


def main() -> None:
    rows = []
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 20):
        p = random_take(seed)
        gap = min(gaps.min() for gaps in p.gaps().values())
        lifts = [lift for _, _, lift in p.swings()]
        rows.append((p.aims(), p.strokes(), lifts, [p.missteps()], [p.slip()], [gap]))
        rows[-1] += ([p.fastest_turn()[0]], [abs(p.heading())], [p.take.duration])
    aims, strokes, lifts, twice, slips, gaps, turns, headings, seconds = (
        np.concatenate(column) for column in zip(*rows, strict=True)
    )
    rises = [np.diff(affirmation(actor).arm_angles()).min() for actor in CAST]
    print(f"{len(rows)} scenes, {seconds.sum():.0f} s of acting")
    print(f"aim of {len(aims)} points: median {np.median(aims):.2f}°, worst {aims.max():.2f}°")
    print(f"{len(strokes)} strokes: {1000 * strokes.min():+.0f} to {1000 * strokes.max():+.0f} ms")
    print(f"{len(lifts)} steps: {twice.sum()} out of turn, lowest {100 * lifts.min():.1f} cm")
    print(f"worst slip of a planted foot: {100 * slips.max():.2f} cm")
    print(f"nearest bone to an obstacle: {100 * gaps.min():.1f} cm")
    print(f"fastest joint: {turns.max():.1f}° a frame")
    print(f"heading at the end: at most {headings.max():.1f}° from the audience")
    print(f"least rise between degrees of affirmation: {min(rises):.1f}°")


if __name__ == "__main__":
    main()
