"""The faults in BML that show before anything is spoken or placed."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping

from mien.body.library import Library
from mien.director.bml_lexemes import FACES, face_of, impossible_poses, orders_of
from mien.director.bml_timing import contradictions
from mien.errors import InputError, warn
from mien.face.dictionary import Dictionary
from mien.script.bml_model import Behaviour, Block
from mien.script.bml_references import Outline, resolved


def outline_of(block: Block) -> Outline:
    return {behaviour.id: behaviour for behaviour in block.behaviours}


def checked_blocks(
    blocks: Iterable[Block], earlier: Mapping[str, Outline], library: Library, faces: Dictionary
) -> Iterator[Block]:
    """Yield blocks whose references and lexemes all exist, and whose constraints agree."""
    known = ChainMap[str, Outline]({}, dict(earlier))
    for written in blocks:
        block = resolved(written, known)
        for behaviour in block.behaviours:
            orders_of(behaviour, library)
            if behaviour.kind in FACES:
                face_of(behaviour, faces)
            for pose in impossible_poses(behaviour):
                leave_out(behaviour, f"has the pose {pose}, which the actor cannot take")
        for constraint, seconds in contradictions(block):
            raise InputError(
                f"{constraint.place}: {constraint} contradicts the block's other times, by "
                f"{seconds:.3g} s. Keep each behaviour's sync points in their order, and give "
                "each one time."
            )
        known[block.id] = outline_of(block)
        yield block


def leave_out(behaviour: Behaviour, problem: str) -> None:
    fall_short(f"{behaviour.place}: {behaviour.label} {problem}.", behaviour.required, "left out")


def fall_short(message: str, required: bool, outcome: str) -> None:
    if required:
        raise InputError(f"{message} It is in <required>.")
    warn(f"{message} It is {outcome}.")
