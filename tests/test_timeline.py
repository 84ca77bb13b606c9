import numpy as np

from mien.timeline import Envelope, Timeline


def test_clips_add_up_and_are_forgotten():
    timeline = Timeline(["a", "b"], 10)
    timeline.pulse({"a": 1.0}, Envelope(0, 0.2, 0.5, 0.7))
    timeline.pulse({"a": 0.5, "b": 2.0}, Envelope(0.2, 0.4, 0.4, 0.6))
    curves = timeline.take(range(10))
    assert np.allclose(curves["a"], [0, 0.5, 1, 1.25, 1.5, 1.25, 0.5, 0, 0, 0])
    assert curves["b"][4] == 2
    assert not timeline.take(range(10))["a"].any()


def test_a_cancelled_clip_leaves_with_its_position_and_velocity():
    def played(cancel):
        timeline = Timeline(["a"], 1000)
        timeline.pulse({"a": 1.0}, Envelope(0, 1, 1, 2), "line")
        timeline.pulse({"a": 1.0}, Envelope(0.8, 1, 1, 2), "line")
        timeline.take(range(500))
        if cancel:
            timeline.cancel("line", 0.5)
        return timeline.take(range(500, 2000))["a"]

    cancelled, whole = played(True), played(False)
    assert np.allclose(cancelled[:3], whole[:3], atol=1e-4)
    assert not cancelled[200:].any()
