"""Random walks played on each actor's skeleton at 30 fps, and judged from its joints alone.

python -m benchmarks.walking [WALKS]
"""

import sys
import time
from functools import cache
from itertools import pairwise

import numpy as np

from mien.avatar import rotation
from mien.avatar.cast import list_cast, member
from mien.avatar.glb import read_glb
from mien.avatar.rig import SIDES
from mien.avatar.skeleton import Skeleton
from mien.body.gait import Gait
from mien.body.stance import Stance

FPS = 30


@cache
def skeleton_of(name):
    return Skeleton.of(read_glb(member(name).glb.read_bytes()))


def gait_of(name):
    return Gait(skeleton_of(name), Stance(skeleton_of(name)))


def random_walk(random, start):
    """Return corners, a heading and a pace: a turn on the spot, a few steps, or a long way."""
    longest = random.choice([0, 0.3, 0.9, 2.5, 2.5])
    count = random.integers(1, 5) if longest > 1 else int(longest > 0)
    lengths, ways = (
        random.uniform(0.02, max(longest, 0.02), count),
        random.uniform(-3.2, 3.2, count),
    )
    moves = lengths[:, None] * np.column_stack([np.sin(ways), np.cos(ways)])
    pace = random.choice([1, 1, random.uniform(0.5, 1.4)])
    return start + np.cumsum(moves, axis=0), random.uniform(-np.pi, np.pi), pace


class Played:
    def __init__(self, name, gait, start, end):
        self.skeleton = skeleton = skeleton_of(name)
        self.times = np.arange(np.floor(start * FPS) - 1, end * FPS + 2) / FPS
        self.stride = stride = gait.take(self.times)
        still = np.zeros((len(self.times), 3))
        self.rotations = turns = {
            bone: rotation.from_degrees(angles + stride.angles.get(bone, still))
            for bone, angles in Stance(skeleton).angles.items()
        }
        turns["Hips"] = rotation.multiply(rotation.about((0, 1, 0), stride.heading), turns["Hips"])
        turns |= gait.legs(stride, turns["Hips"], stride.root)
        ends = ("Head", *(side + bone for side in SIDES for bone in ("ToeBase", "HandMiddle3")))
        self.placed = skeleton.place(turns, stride.root, ends)

    def height(self, bone):
        return self.placed[bone][0][:, 1] - self.skeleton.rest(bone)[1]

    def floor(self, bone):
        return self.placed[bone][0][:, ::2]

    def slip(self, joint, threshold):
        """The longest way that a joint goes over the floor while it is within `threshold` of it."""
        return max(
            np.linalg.norm(np.diff(self.floor(side + joint)[run], axis=0), axis=1).sum()
            for side in SIDES
            for run in runs(self.height(side + joint) < threshold)
        )

    def swings(self):
        """Each swing in order: its first frame, its side, and the lower joint's greatest height."""
        found = []
        for side in SIDES:
            lower = np.minimum(self.height(f"{side}Foot"), self.height(f"{side}ToeBase"))
            found += [(run.start, side, lower[run].max()) for run in runs(lower > 0.008)]
        return sorted(found)

    def fastest_turn(self):
        """The most degrees that any joint turns in a frame."""
        turns = np.array(list(self.rotations.values()))
        return degrees(np.abs((turns[:, 1:] * turns[:, :-1]).sum(axis=-1)).min())

    def knees(self):
        return degrees(np.abs([self.rotations[f"{side}Leg"][:, 3] for side in SIDES]))

    def gap(self):
        """The least distance over the floor between the feet's lines from ankle to toe joint."""
        shares = np.linspace(-0.3, 1.3, 9)[:, None, None]
        left, right = (
            self.floor(f"{side}Foot") * (1 - shares) + self.floor(f"{side}ToeBase") * shares
            for side in SIDES
        )
        return np.linalg.norm(left[:, None] - right, axis=-1).min()

    def away(self, bone, corners):
        """The furthest that a joint gets from a path."""
        points, nearest = self.floor(bone), np.inf
        for a, b in pairwise([corners[0], *corners]):
            share = np.clip((points - a) @ (b - a) / max((b - a) @ (b - a), 1e-12), 0, 1)
            nearest = np.minimum(
                nearest, np.linalg.norm(a + np.outer(share, b - a) - points, axis=1)
            )
        return nearest.max()


def runs(flags):
    edges = np.flatnonzero(np.diff(np.r_[0, flags, 0]))
    return [slice(*pair) for pair in edges.reshape(-1, 2)]


def degrees(w):
    return np.degrees(2 * np.arccos(np.minimum(w, 1)))


def random_walks(name, count, seed):
    """Yield walks in a row, each with its corners and its last heading.

    Every third is stopped short, and has None for that heading.
    """
    gait, random = gait_of(name), np.random.default_rng(seed)
    for number in range(count):
        start = gait.free + random.uniform(0.1, 0.5)
        place = gait.standing(start)[0]
        path, facing, pace = random_walk(random, place)
        end = gait.walk(path, facing, start, pace)
        if number % 3 == 2:
            end, facing = gait.stop(random.uniform(start, end)), None
        yield Played(name, gait, start, end), [place, *path], facing


def milliseconds(action):
    spent = []
    for _ in range(50):
        start = time.thread_time()
        action()
        spent.append(time.thread_time() - start)
    return 1000 * np.median(spent)


def main(count=300):
    print("steps, same foot twice; mm of slip, clearance, gap, hips, any joint; degrees a frame")
    for seed, name in enumerate(actor["name"] for actor in list_cast()):
        swings, worst = [], np.full(5, -np.inf)
        for walk, corners, _ in random_walks(name, count, 100 + seed):
            swings += walk.swings()
            slip = max(walk.slip(joint, 0.02) for joint in ("Foot", "ToeBase"))
            furthest = max(walk.away(bone, corners) for bone in walk.placed)
            found = slip, -walk.gap(), walk.away("Hips", corners), furthest, walk.fastest_turn()
            worst = np.maximum(worst, found)
        twice = sum(a[1] == b[1] for a, b in pairwise(swings))
        metres = np.abs(np.insert(worst[:4], 1, min(height for _, _, height in swings)))
        print(name, len(swings), twice, *(1000 * metres).round(1), worst[4].round(1))

    gait, hips = gait_of("maya"), np.tile(rotation.IDENTITY, (FPS, 1))
    path = np.array([[0, 3.0], [2, 4], [4, 2]])

    def piece(start):
        stride = gait.take(start + np.arange(FPS) / FPS)
        gait.legs(stride, hips, stride.root)

    planning = milliseconds(lambda: (gait.stop(0), gait.walk(path, 0, 0)))
    print(f"ms to plan a walk of {gait.free:.1f} s: {planning:.1f}")
    print(f"ms for a second of walking: {milliseconds(lambda: piece(2)):.2f}")
    print(f"ms for a second of standing: {milliseconds(lambda: piece(99)):.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
