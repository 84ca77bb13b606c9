import numpy as np
import pytest

from benchmarks.lips import measure
from mien.avatar.cast import list_cast

# Each run takes a while, so two of the actors also stand for speaking with feeling.
EMOTIONS = {"maya": "happiness", "theo": "anger"}


@pytest.mark.parametrize("actor", [member["name"] for member in list_cast()])
def test_the_exported_lips_match_labelled_recordings(data, actor):
    found = measure(data / "speech", actor, EMOTIONS.get(actor))
    assert len(found.closures) == 40
    assert (np.array(found.closures) <= 1).sum() >= 39
    assert np.mean(np.array(found.open_vowels) >= 4) >= 0.95
    assert max(found.lip_to_teeth) <= 1
    assert found.narrowing >= 0.15
