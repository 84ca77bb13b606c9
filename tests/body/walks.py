"""Walks played on a skeleton, and judged from its joints alone."""

from functools import cache
from itertools import pairwise

import numpy as np

from mien.avatar import rotation
from mien.avatar.cast import member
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
            if bone in stride.angles or "Hand" not in bone
        }
        turns["Hips"] = rotation.multiply(rotation.about((0, 1, 0), stride.heading), turns["Hips"])
        turns |= gait.legs(stride, turns["Hips"], stride.root)
        ends = ("Head", *(side + bone for side in SIDES for bone in ("ToeBase", "Hand")))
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
