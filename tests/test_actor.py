import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mien import Actor, InputError, Performance

LINE = "Maybe we both need a moment. [pause 0.3] Five, perhaps?"


def actor(**options):
    return Actor(voice="espeak", **options)


def run(performer, lengths, until):
    pieces, time = [], 0
    while time < until:
        length = min(lengths[len(pieces) % len(lengths)], until - time)
        pieces.append(performer.advance(length / 1000))
        time += length
    return Performance.join(pieces)


def assert_same(a, b):
    assert np.array_equal(a.audio, b.audio)
    assert np.array_equal(a.root, b.root)
    for tracks in ("curves", "rotations", "targets"):
        for name, track in getattr(a, tracks).items():
            assert np.array_equal(track, getattr(b, tracks)[name]), name
    assert (a.words, a.phones, a.events) == (b.words, b.phones, b.events)


def interrupted_scene(lengths, fps):
    performer = actor(seed=3, fps=fps)
    performer.say(LINE)
    first = run(performer, lengths, 1234)
    performer.interrupt()
    performer.say("Popcorn, please.")
    return Performance.join([first, run(performer, lengths, 2500)])


@settings(max_examples=6)
@given(st.lists(st.integers(7, 900), min_size=1, max_size=5), st.sampled_from([24, 29.97, 30, 60]))
def test_any_piece_length_gives_the_same_frames(lengths, fps):
    assert_same(interrupted_scene(lengths, fps), interrupted_scene([5000], fps))


def test_a_take_is_the_live_pieces_joined():
    take = actor().perform(LINE)
    live = actor()
    live.say(LINE)
    pieces = [live.advance(take.duration / 37) for _ in range(37)]
    assert_same(take, Performance.join(pieces).cut(0))


def test_fragments_are_performed_as_the_whole_text_is():
    whole, streamed = actor(), actor()
    whole.say(LINE)
    streamed.say(LINE[i : i + 3] for i in range(0, len(LINE), 3))
    assert_same(whole.advance(6), streamed.advance(6))


def test_the_seed_changes_the_acting_but_not_the_speech():
    a, b = (actor(seed=seed).perform(LINE) for seed in (0, 1))
    assert np.array_equal(a.curves["jawOpen"], b.curves["jawOpen"])
    assert not np.array_equal(a.rotations["Head"], b.rotations["Head"])


def test_the_frame_rate_does_not_change_what_happens():
    slow, fast = (actor(fps=fps).perform(LINE) for fps in (30, 60))
    assert slow.words == fast.words
    assert np.allclose(slow.rotations["Head"], fast.rotations["Head"][::2], atol=1e-6)


def test_a_take_starts_and_ends_with_the_mouth_at_rest():
    take = actor().perform(LINE)
    for name, curve in take.curves.items():
        if name.startswith(("jaw", "mouth")):
            assert curve[0] == curve[-1] == 0, name
    assert 0.25 < take.words[0].start < 0.45


@pytest.mark.parametrize(
    "text", ["Hello [pause {}] there.", "[pause {}] Hello there.", "Hello there. [pause {}]"]
)
def test_a_pause_lasts_as_long_as_it_says(text):
    short, long = (actor().perform(text.format(seconds)) for seconds in (0.1, 1.1))
    assert long.duration - short.duration == pytest.approx(1, abs=0.011)


def test_lines_queue():
    performer = actor()
    performer.say("One.")
    performer.say("Two.")
    one, two = performer.advance(4).words
    assert (one.text, two.text) == ("One", "Two")
    assert 0.2 < two.start - one.end < 0.6


def test_a_second_take_starts_at_zero_again():
    performer = actor()
    first = performer.perform("Hello.")
    performer.advance(0.123)
    second = performer.perform("Hello.")
    assert second.start == 0
    assert np.array_equal(first.audio, second.audio)
    assert second.words[0].start == pytest.approx(first.words[0].start, abs=1e-5)


def test_an_interruption_silences_the_voice_and_relaxes_the_face_smoothly():
    performer = actor(fps=120)
    performer.say("Aaah, father was far, far away. And more.")
    before = performer.advance(0.5)
    performer.interrupt()
    after = performer.advance(2)
    jaw = np.concatenate([before.curves["jawOpen"][-1:], after.curves["jawOpen"]])
    assert jaw[0] > 0.1
    assert np.abs(np.diff(jaw)).max() < 0.04
    assert not jaw[30:].any()
    assert not after.audio[480:].any()
    assert after.words == ()


def test_a_recording_is_not_shifted_or_padded(data):
    from mien.speech.audio import read_audio

    wav = data / "speech" / "arctic_slt_a0030.wav"
    take = Actor().perform("I had faith in them.", audio=wav)
    assert np.array_equal(take.audio, read_audio(wav))


def test_without_liveliness_only_lips_and_lids_move():
    take = actor(liveliness=0).perform(LINE)
    assert all(np.ptp(track, axis=0).max() == 0 for track in take.rotations.values())
    assert {event.kind for event in take.events} == {"blink"}
    assert take.curves["jawOpen"].max() > 0.1


def test_blinks_come_at_a_human_rate_and_shut_the_lids():
    minute = Actor().advance(60)
    blinks = [event for event in minute.events if event.kind == "blink" and event.end < 60]
    assert 10 <= len(blinks) <= 26
    for blink in blinks:
        assert minute.curves["eyeBlinkLeft"][round(blink.stroke * 30)] == pytest.approx(1)
        assert blink.stroke - blink.start < blink.end - blink.stroke


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"actor": "mya"}, "Did you mean 'maya'"),
        ({"fps": 0}, "fps cannot be 0"),
        ({"rate": float("nan")}, "rate cannot be nan"),
        ({"liveliness": "high"}, "from 0 to 3"),
        ({"seed": 1.5}, "whole number"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        Actor(**options)


@pytest.mark.parametrize("text", ["", "  \n", "🙂", None])
def test_nothing_to_say_is_an_error(text):
    with pytest.raises(InputError, match="nothing to say"):
        actor().perform(text)


def test_only_successive_pieces_can_be_joined():
    performer = actor()
    first, _, third = (performer.advance(0.1) for _ in range(3))
    with pytest.raises(InputError, match="successive pieces"):
        Performance.join([first, third])
