import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien import InputError, Performance
from mien.performance import SAMPLE_RATE, Event, Word, frame_at, shifted


def counting(start, end, fps=30.0, **fields):
    """Return a piece in which every frame and sample holds its own number."""
    frames = np.arange(frame_at(start, fps), frame_at(end, fps), dtype=np.float32)
    samples = np.arange(round(start * SAMPLE_RATE), round(end * SAMPLE_RATE))
    return Performance(
        fps=fps,
        audio=(samples % 30_000).astype(np.int16),
        curves={"jawOpen": frames},
        rotations={"Head": np.outer(frames, np.ones(4, np.float32))},
        root=np.outer(frames, np.ones(3, np.float32)),
        targets={"gaze": np.outer(frames, np.ones(3, np.float32))},
        start=start,
        **fields,
    )


@given(st.integers(0, 200_000), st.sampled_from([24, 29.97, 30, 60, 240]))
def test_a_frame_is_at_its_own_time(frame, fps):
    assert frame_at(frame / fps, fps) == frame
    assert frame_at((frame + 0.01) / fps, fps) == frame + 1


@given(st.lists(st.integers(0, 200), max_size=8), st.sampled_from([24, 29.97, 30]))
def test_joined_pieces_are_the_whole(hundredths, fps):
    edges = [0, *sorted(n / 100 for n in hundredths), 2]
    joined = Performance.join([counting(*edges[i : i + 2], fps) for i in range(len(edges) - 1)])
    whole = counting(0, 2, fps)
    assert np.array_equal(joined.audio, whole.audio)
    assert np.array_equal(joined.root, whole.root)
    assert np.array_equal(joined.curves["jawOpen"], whole.curves["jawOpen"])
    assert np.array_equal(joined.rotations["Head"], whole.rotations["Head"])
    assert np.array_equal(joined.targets["gaze"], whole.targets["gaze"])


def test_nothing_cannot_be_joined():
    with pytest.raises(InputError, match="no pieces"):
        Performance.join([])


@given(st.floats(0, 1.9), st.floats(0.001, 3), st.sampled_from([24, 29.97, 30]))
def test_a_cut_keeps_sound_and_frames_together(start, length, fps):
    part = counting(0, 2, fps).cut(start, start + length)
    first = int(part.curves["jawOpen"][0])
    assert start - 1 / fps < first / fps <= start + 1e-6
    assert part.audio[0] == round(first / fps * SAMPLE_RATE) % 30_000
    assert part.duration == pytest.approx(part.frames / fps, abs=1 / fps)
    assert first / fps + part.duration >= min(start + length, 2) - 1e-4


def test_a_cut_trims_what_straddles_its_edges():
    words = (Word("a", 5.0, 5.4), Word("b", 5.4, 5.7), Word("c", 5.9, 6.3), Word("d", 6.4, 6.9))
    part = counting(5, 7, words=words).cut(0.5, 1.0)
    assert part.start == 0
    assert part.words == (Word("b", 0.0, 0.2), Word("c", 0.4, 0.5))


@pytest.mark.parametrize("edges", [(2, 3), (-1, 1), (1, 1), (1, 0.5), (float("nan"), 1)])
def test_a_range_outside_the_take_gives_its_length(edges):
    with pytest.raises(InputError, match=r"lasts 2\.00 s"):
        counting(0, 2).cut(*edges)


def test_an_event_shifts_with_its_stroke():
    assert shifted([Event("blink", "", 0.1, 0.2, 0.3)], 0.2) == (Event("blink", "", 0.3, 0.4, 0.5),)
