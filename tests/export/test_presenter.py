"""Backgrounds, slides and transparency, as a player decodes them."""

import io
from dataclasses import replace

import av
import numpy as np
import pytest
from PIL import Image

from mien import InputError, Performance
from mien.export.encoder import encode_video
from mien.performance import SAMPLE_RATE, Event
from mien.render import Renderer


def decoded(path):
    with av.open(str(path)) as file:
        stream = file.streams.video[0]
        # FFmpeg's own VP9 decoder drops the alpha.
        is_vp9 = path.suffix == ".webm"
        codec = av.CodecContext.create("libvpx-vp9", "r") if is_vp9 else stream.codec_context
        frames = [frame for packet in file.demux(stream) for frame in codec.decode(packet)]
    return np.array([frame.to_ndarray(format="rgba") for frame in frames], float)


def slide(colour):
    stream = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(stream, "PNG")
    return stream.getvalue()


@pytest.mark.parametrize("name", ["a.mov", "a.webm"])
def test_a_transparent_video_over_a_colour_is_the_video_drawn_on_it(make_take, tmp_path, name):
    take = make_take(0.1, shot="face", size=(240, 240))
    take.save(tmp_path / name, background="transparent")
    frames = decoded(tmp_path / name)
    assert len(frames) == 3
    colours, alpha = frames[-1, ..., :3], frames[-1, ..., 3:] / 255
    assert alpha[:40, :30].max() == 0
    assert alpha[80:160, 100:140].min() > 0.99
    edge = (alpha[..., 0] > 0.05) & (alpha[..., 0] < 0.95)
    assert edge.sum() > 300
    with Renderer(take.actor, take.size, take.shot) as renderer:
        for behind in ((255, 255, 255), (0, 0, 0), (255, 0, 0)):
            drawn = renderer.draw(replace(take, background=f"#{bytes(behind).hex()}"), 2)
            error = colours * alpha + (1 - alpha) * behind - drawn
            assert np.abs(error).mean() < 1.5
            # A fringe would pull the whole outline one way.
            assert np.abs(error[edge].mean(axis=0)).max() < 2.5


@pytest.mark.parametrize("alpha", [False, True])
@pytest.mark.parametrize("name", ["a.mov", "a.webm"])
def test_colours_are_true_and_a_click_meets_its_flash(tmp_path, name, alpha):
    audio = np.zeros(SAMPLE_RATE, np.int16)
    audio[SAMPLE_RATE // 2] = 30_000
    colour = (200, 40, 90, 255)
    pictures = (np.full((32, 32, 4), colour if i == 15 else 0, np.uint8) for i in range(30))
    encode_video(tmp_path / name, pictures, (32, 32), 30, audio, alpha)
    assert decoded(tmp_path / name)[15, 8, 8] == pytest.approx(colour, abs=3)
    with av.open(str(tmp_path / name)) as file:
        times = [frame.time for frame in file.decode(video=0)]
    with av.open(str(tmp_path / name)) as file:
        blocks = list(file.decode(audio=0))
    sound = np.concatenate([block.to_ndarray()[0] for block in blocks])
    assert times == pytest.approx(np.arange(30) / 30, abs=1e-3)
    assert blocks[0].time + np.abs(sound).argmax() / SAMPLE_RATE == pytest.approx(0.5, abs=2e-3)


def test_slides_change_on_their_frame_in_a_saved_take_and_a_range_of_it(make_take, tmp_path):
    events = [Event("slide", name, at, at, at) for name, at in (("a", 0.2), ("b", 0.35), ("", 0.5))]
    pictures = {"a": slide((200, 30, 30)), "b": slide((20, 60, 160))}
    take = make_take(0.6, fps=10.0, events=tuple(events), pictures=pictures)
    take.save(tmp_path / "a.json", background="white", place="right:0.5")
    Performance.load(tmp_path / "a.json").cut(0.1).save(tmp_path / "a.mp4")
    corners = decoded(tmp_path / "a.mp4")[:, 8, 8, :3]
    white, red, blue = (255, 255, 255), (200, 30, 30), (20, 60, 160)
    assert corners == pytest.approx(np.array([white, red, red, blue, white]), abs=4)


def test_an_mp4_cannot_be_transparent(make_take, tmp_path):
    with pytest.raises(InputError, match=r"a\.mp4.*\.mov or \.webm"):
        make_take().save(tmp_path / "a.mp4", background="transparent")
    assert not list(tmp_path.iterdir())
