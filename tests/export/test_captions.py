import av
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mien.export.captions import LINE, cues
from mien.performance import Word


@pytest.fixture
def spoken(make_take):
    def speak(text, pace=0.3, start=0.0):
        words = tuple(
            Word(word.strip(".,!?"), start + i * pace, start + (i + 1) * pace, caption=word)
            for i, word in enumerate(text.split())
        )
        return make_take(2, words=words)

    return speak


def texts(take):
    return ["\n".join(cue.lines) for cue in cues(take)]


def test_both_formats(spoken, tmp_path):
    take = spoken("Hello there. “Bye!”", start=3599.7)
    take.save(tmp_path / "a.srt")
    take.save(tmp_path / "a.vtt")
    assert (tmp_path / "a.srt").read_bytes().decode() == (
        "1\n00:59:59,700 --> 01:00:00,300\nHello there.\n\n"
        "2\n01:00:00,300 --> 01:00:00,600\n“Bye!”\n\n"
    )
    assert (tmp_path / "a.vtt").read_text("utf-8").startswith("WEBVTT\n\n00:59:59.700 --> 01:00")


def test_titles_and_initials_end_no_cue(spoken):
    assert texts(spoken("Dr. J. R. Smith left. We stayed.")) == [
        "Dr. J. R. Smith left.",
        "We stayed.",
    ]


def test_a_long_sentence_breaks_at_its_clauses(spoken):
    text = (
        "When the rain had stopped at last, we walked down to the old harbour, "
        "and watched the boats come in from the sea."
    )
    assert texts(spoken(text)) == [
        "When the rain had stopped at last,\nwe walked down to the old harbour,",
        "and watched the boats\ncome in from the sea.",
    ]


@pytest.mark.parametrize("kind", ["srt", "vtt"])
def test_a_player_sees_markup_as_text(spoken, tmp_path, kind):
    take = spoken("a <i>b</i> --> c & d")
    take.save(tmp_path / f"a.{kind}")
    with av.open(str(tmp_path / f"a.{kind}")) as file:
        stream = file.streams.subtitles[0]
        shown = [
            s.ass.decode() for packet in file.demux() if packet.size for s in stream.decode(packet)
        ]
    assert len(shown) == 1
    assert shown[0].replace("\u2060", "").endswith("a <i>b</i> --> c & d")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.from_regex(r"[A-Za-z]{1,50}[.,?]?", fullmatch=True), max_size=60),
    st.sampled_from([0.0, 0.05, 0.3, 2.0, 9.0]),
)
def test_cues_hold_every_word_in_order_and_never_overlap(spoken, words, pace):
    found = cues(spoken(" ".join(words), pace))
    lines = [line for cue in found for line in cue.lines]
    assert " ".join(lines).split() == words
    assert all(len(line) <= LINE or " " not in line for line in lines)
    assert all(cue.start < cue.end and len(cue.lines) <= 2 for cue in found)
    times = [time for cue in found for time in (cue.start, cue.end)]
    assert times == sorted(times)
