import numpy as np
import pytest

from benchmarks.lips import measure
from mien.avatar.cast import list_cast


@pytest.mark.parametrize(
    ("actor", "emotion"),
    [*((member["name"], None) for member in list_cast()), ("maya", "happiness"), ("theo", "anger")],
)
def test_the_exported_lips_match_labelled_recordings(data, actor, emotion):
    found = measure(data / "speech", actor, emotion)
    assert len(found.closures) == 40
    assert (np.array(found.closures) <= 1).sum() >= 39
    assert np.mean(np.array(found.open_vowels) >= 4) >= 0.95
    assert max(found.lip_to_teeth) <= 1
    assert found.narrowing >= 0.15
