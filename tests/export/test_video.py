import itertools
import threading

import av
import numpy as np
import pytest

from mien import MienWarning
from mien.export.encoder import encode_video
from mien.export.video import hand_over
from mien.performance import SAMPLE_RATE


def decoded(path):
    with av.open(str(path)) as file:
        return list(file.decode(video=0))


def test_colours_are_bt709_and_tagged_so(tmp_path):
    picture = np.full((32, 32, 4), (255, 0, 0, 255), np.uint8)
    encode_video(tmp_path / "a.mp4", [picture] * 3, (32, 32), 30, np.zeros(4800, np.int16))
    with av.open(str(tmp_path / "a.mp4")) as file:
        codec = file.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, file.streams.audio[0].name) == ("h264", "yuv420p", "aac")
        tags = (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range)
        assert tags == (1, 1, 1, 1)
    planes = decoded(tmp_path / "a.mp4")[0].to_ndarray().ravel()
    assert planes[[0, 1024, -1]] == pytest.approx([63, 102, 240], abs=1)
    data = (tmp_path / "a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize("fps", [30, 29.97, 24000 / 1001, 12.5, 1, 240])
def test_a_click_meets_its_flash(tmp_path, fps):
    count, flash = round(3 * fps), round(2 * fps)
    audio = np.zeros(round(count / fps * SAMPLE_RATE), np.int16)
    audio[round(flash / fps * SAMPLE_RATE)] = 30_000
    pictures = (np.full((16, 16, 4), 255 * (i == flash), np.uint8) for i in range(count))
    encode_video(tmp_path / "a.mp4", pictures, (16, 16), fps, audio)
    frames = decoded(tmp_path / "a.mp4")
    assert [frame.time for frame in frames] == pytest.approx(np.arange(count) / fps, abs=1e-5)
    assert np.argmax([frame.to_ndarray()[0, 0] for frame in frames]) == flash
    with av.open(str(tmp_path / "a.mp4")) as file:
        blocks = list(file.decode(audio=0))
    sound = np.concatenate([block.to_ndarray()[0] for block in blocks])
    assert blocks[0].time == 0
    assert np.argmax(abs(sound)) == pytest.approx(np.argmax(audio), abs=2)
    assert 0 <= len(sound) - len(audio) < 1024


@pytest.mark.parametrize(("size", "even"), [((65, 47), (66, 48)), ((1, 1), (2, 2))])
def test_odd_sides_grow_by_a_pixel(make_take, tmp_path, size, even):
    with pytest.warns(MienWarning, match=f"{even[0]}x{even[1]}"):
        make_take(0.1).save(tmp_path / "a.mp4", size=size)
    assert [(f.width, f.height) for f in decoded(tmp_path / "a.mp4")] == [even] * 3


def test_the_maker_stays_only_a_few_items_ahead():
    made, leads, threads = [], [], set()

    def consume(items):
        threads.add(threading.current_thread())
        leads.extend(len(made) - item for item in items)

    hand_over((made.append(i) or i for i in range(500)), consume)
    assert len(leads) == 500
    assert max(leads) <= 5
    assert threading.current_thread() not in threads


def test_a_failing_consumer_stops_the_maker():
    def consume(items):
        next(items)
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        hand_over(itertools.count(), consume)


def test_an_interrupted_video_leaves_the_old_file_and_nothing_else(
    make_take, tmp_path, monkeypatch
):
    def frames(self, take):
        yield from np.zeros((10, 64, 96, 4), np.uint8)
        raise KeyboardInterrupt

    monkeypatch.setattr("mien.render.Renderer.frames", frames)
    (tmp_path / "a.mp4").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        make_take().save(tmp_path / "a.mp4")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.mp4", "old")]
    assert not [thread for thread in threading.enumerate() if "encoder" in thread.name]
