"""The canonical rig: the names that every actor answers to.

Metres, Y up, facing +Z; left is the actor's left, at +X. At rest the skeleton is a T-pose in which
every rotation is identity.
"""

SIDES = ("Left", "Right")
FINGERS = ("Thumb", "Index", "Middle", "Ring", "Pinky")


def _parents() -> dict[str, str | None]:
    parents: dict[str, str | None] = {"Hips": None}

    def chain(*bones: str) -> None:
        parents.update(zip(bones[1:], bones, strict=False))

    chain("Hips", "Spine", "Spine1", "Spine2", "Neck", "Head")
    for side in SIDES:
        chain("Head", f"{side}Eye")
        chain("Spine2", *(side + bone for bone in ("Shoulder", "Arm", "ForeArm", "Hand")))
        for finger in FINGERS:
            chain(f"{side}Hand", *(f"{side}Hand{finger}{n}" for n in (1, 2, 3)))
        chain("Hips", *(side + bone for bone in ("UpLeg", "Leg", "Foot", "ToeBase")))
    return parents


PARENTS = _parents()
"""Each bone's parent. A parent always comes before its children."""

BONES = tuple(PARENTS)


def _both(*names: str) -> tuple[str, ...]:
    return tuple(name + side for name in names for side in SIDES)


_EYE = ("Blink", "LookDown", "LookIn", "LookOut", "LookUp", "Squint", "Wide")

MORPHS = (
    *(f"eye{name}{side}" for side in SIDES for name in _EYE),
    *("jawForward", "jawRight", "jawLeft", "jawOpen"),
    *("mouthClose", "mouthFunnel", "mouthPucker", "mouthRight", "mouthLeft"),
    *_both("mouthSmile", "mouthFrown", "mouthDimple", "mouthStretch"),
    *("mouthRollLower", "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper"),
    *_both("mouthPress", "mouthLowerDown", "mouthUpperUp", "browDown"),
    "browInnerUp",
    *_both("browOuterUp"),
    "cheekPuff",
    *_both("cheekSquint", "noseSneer"),
    "tongueOut",
)
"""The 52 ARKit morphs, in the order of a Live Link Face take."""
