import numpy as np
import pytest
from PIL import Image

from mien.export.canvas import Canvas, has_glyph
from mien.export.sheet import WIDTH
from mien.export.timeline import Span, Timeline, clock
from mien.performance import Word


def test_the_font_has_the_whole_ipa_and_knows_what_it_lacks():
    extensions = "".join(map(chr, range(0x250, 0x2B0)))
    assert all(map(has_glyph, extensions + "æçðøŋœβθχᵻˈˌːʰʲ˞\u0303\u0329\u0361éŁж“…"))
    assert not has_glyph("語")


def test_text_is_cut_at_a_word():
    canvas = Canvas(10, 10)
    room = canvas.width_of("one two…", 14) + 1
    assert canvas.shortened("one two, three four", 14, room + 6) == "one two…"
    assert canvas.shortened("one", 14, room) == "one"
    assert canvas.shortened("incomprehensibly", 14, room) == ""


@pytest.mark.parametrize(
    ("seconds", "text"), [(0.25, "0.25 s"), (59.999, "1:00"), (65, "1:05"), (3725, "1:02:05")]
)
def test_clock(seconds, text):
    assert clock(seconds, 2) == text


def test_a_peak_of_one_frame_shows_however_long_the_take(make_take):
    take = make_take(200, words=(), events=())
    take.curves["jawOpen"][:] = 0
    take.curves["jawOpen"][4501] = 1
    picture = np.array(Timeline(take, 0.2).draw(Span(0, 200, 100, 1100), 1200)).astype(int)
    reddish = np.flatnonzero((picture[..., 0] - picture[..., 2] > 25)[:-45].any(axis=0))
    assert len(reddish)
    assert abs(reddish - 850).max() <= 2


def test_a_sheet_shows_frames_and_stops_growing(make_take, tmp_path):
    def sheet(seconds):
        words = tuple(Word("word", t / 2, t / 2 + 0.4) for t in range(int(2 * seconds)))
        make_take(seconds, words=words).save(tmp_path / "a.png")
        with Image.open(tmp_path / "a.png") as picture:
            return np.array(picture)

    short, long = sheet(2), sheet(120)
    assert short.shape[1] == long.shape[1] == WIDTH
    assert short.shape[0] < long.shape[0] < 2.5 * WIDTH
    assert len(np.unique(short[70:290, 120:340].reshape(-1, 3), axis=0)) > 500
