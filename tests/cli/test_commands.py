import json
import shlex
from importlib.metadata import version
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from mien import SetupError
from mien.export import FORMATS
from mien.scene.camera import SHOTS

SAY = ("say", "Maybe we both need a moment.", "--voice", "espeak")


def files():
    return sorted(path.name for path in Path().iterdir())


def take(name):
    return json.loads(Path(name).read_text("utf-8"))


@pytest.fixture
def no_opengl(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError("no library")

    monkeypatch.setattr("moderngl.create_context", refuse)


def test_say_writes_every_format_and_render_repeats_them(mien):
    def outputs(stem):
        return [word for kind in FORMATS for word in ("-o", stem + kind)]

    said = mien(*SAY, "--size", "96X64", "--fps", "5", "--shot", "face", *outputs("a"))
    assert (said.status, sorted(said.out.split())) == (0, files())
    assert len(files()) == 10
    assert [word["text"] for word in take("a.json")["words"]][-2:] == ["a", "moment"]
    with av.open("a.mp4") as file:
        video = file.streams.video[0]
        assert (video.width, video.height, video.frames) == (96, 64, take("a.json")["frames"])
    assert mien("render", "a.json", *outputs("b")).status == 0
    for kind in FORMATS:
        assert Path(f"a{kind}").read_bytes() == Path(f"b{kind}").read_bytes(), kind


def test_render_changes_the_actor_the_camera_and_the_range(mien):
    mien(*SAY, "-o", "a.json")
    options = ("--actor", "Theo", "--shot", "full", "--size", "50x80", "--range", "0,5:1")
    assert mien("render", "a.json", *options, "-o", "new/b.json").status == 0
    whole, part = take("a.json"), take("new/b.json")
    assert (part["actor"], part["camera"]) == ("theo", {"shot": "full", "size": [50, 80]})
    assert part["duration"] == 0.5
    assert part["curves"]["jawOpen"] == whole["curves"]["jawOpen"][15:30]


def test_options_reach_the_actor(mien):
    Path("line.txt").write_text("Café Nginx is here.", "utf-16")
    Path("words.txt").write_text("Nginx = mama\n")
    line = ("say", "--script", "line.txt", "--voice", "espeak")
    mien(*line, "-o", "a.json")
    mien(*line, "-o", "b.json", "--rate", "2", "--fps", "30000/1001", "--lexicon", "words.txt")
    mien(*line, "-o", "c.json", "--seed", "1")
    plain, changed = take("a.json"), take("b.json")
    assert [word["text"] for word in changed["words"]] == ["Café", "Nginx", "is", "here"]
    assert changed["duration"] < plain["duration"]
    assert changed["fps"] == 30000 / 1001
    assert [phone["phone"] for phone in changed["phones"]].count("m") == 2
    assert take("c.json")["rotations"] != plain["rotations"]


def test_a_recording_keeps_its_length(mien):
    mien(*SAY, "-o", "a.wav", "-o", "a.json")
    assert mien("say", SAY[1], "--audio", "a.wav", "-o", "b.json").status == 0
    assert take("b.json")["duration"] == pytest.approx(take("a.json")["duration"], abs=0.001)


def test_face_draws_the_action_units(mien):
    def face(*units):
        assert mien("face", "--size", "81x101", "-o", "a.png", *units).status == 0
        with Image.open("a.png") as picture:
            return np.array(picture)

    smile = face("--au", "12")
    assert smile.shape == (101, 81, 3)
    assert np.array_equal(smile, face("--au", "AU12:1"))
    assert not np.array_equal(smile, face())


@pytest.mark.parametrize(("what", "name"), [("actors", "theo"), ("voices", "espeak")])
def test_list(mien, what, name):
    names = [entry["name"] for entry in json.loads(mien("list", what, "--json").out)]
    assert name in names
    assert [line.split()[0] for line in mien("list", what).out.splitlines()] == ["NAME", *names]


def test_version_and_help(mien):
    assert mien("--version") == (0, f"mien {version('mien')}\n", "")
    assert all(name in mien("say", "--help").out for name in (*FORMATS, *SHOTS))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "COMMAND"),
        ("sing", "'sing'"),
        ("say Hi", "-o"),
        ("say -o a.wav", "nothing to say"),
        ("say '' -o a.wav", "nothing to say"),
        ("say Hi there -o a.wav", "quotes"),
        ("say Hi --script in.json -o a.wav", "Both"),
        ("say --script gone.txt -o a.wav", "gone.txt"),
        ("say Hi --vioce espeak -o a.wav", "Did you mean '--voice'"),
        ("say Hi -o a.wav -o a.avi", "a.avi"),
        ("say Hi -o a.wav -o out.wav/", "folder"),
        ("say Hi -o a.mp4 --size big", "WIDTHxHEIGHT"),
        ("say Hi -o a.mp4 --size 9000x100", "8,192"),
        ("say Hi -o a.mp4 --size 0x0", "0x0"),
        ("say Hi -o a.mp4 --shot fase", "Did you mean 'face'"),
        ("say Hi -o a.wav --fps nan", "not a number"),
        ("say Hi -o a.wav --fps 0", "fps"),
        ("say Hi -o a.wav --seed 1.5", "whole number"),
        ("say Hi -o a.wav --range 2:1", "before END"),
        ("say Hi -o a.wav --range 2", "START:END"),
        ("say Hi -o a.wav --range 60: --voice espeak", "lasts"),
        ("say Hi -o a.wav --actor mya", "Did you mean 'maya'"),
        ("say --script in.json -o ./in.json", "overwritten"),
        ("say --audio in.json -o new/../in.json", "overwritten"),
        ("say Hi --voice in.onnx -o in.json", "overwritten"),
        ("render in.json -o in.json", "overwritten"),
        ("render in.json -o a.wav", "not a Mien take"),
        ("face -o a.mp4", ".png"),
        ("face -o a.png --au smile", "N[:AMOUNT]"),
        ("face -o a.png --au 999", "999"),
        ("face -o a.png --au 12:2", "0 to 1"),
        ("list cats", "actors"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(mien, command, message):
    Path("in.json").write_text("{}")
    status, out, err = mien(*shlex.split(command))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("error: ")
    assert message in err
    assert (files(), Path("in.json").read_text()) == (["in.json"], "{}")


def test_a_warning_is_one_line(mien):
    status, _, err = mien("say", "Hi [puase 1] you.", "--voice", "espeak", "-o", "a.srt")
    (line,) = [line for line in err.splitlines() if "puase" in line]
    assert (status, line[:9]) == (0, "warning: ")


def test_our_own_fault_is_status_1(mien, monkeypatch):
    monkeypatch.setattr("mien.cli.listing.run", lambda arguments: 1 / 0)
    status, _, err = mien("list", "actors")
    assert status == 1
    assert "ZeroDivisionError" in err


def test_without_opengl_the_other_outputs_are_written(mien, no_opengl):
    from mien.render import opengl_name

    with pytest.raises(SetupError) as fix:
        opengl_name()
    status, _, err = mien(*SAY, "-o", "a.mp4", "-o", "a.glb", "-o", "a.png", "-o", "a.srt")
    assert (status, files()) == (2, ["a.glb", "a.srt"])
    assert f"error: a.mp4 and a.png cannot be drawn. {fix.value}" in err


def test_without_opengl_a_video_alone_is_refused_before_acting(mien, no_opengl, monkeypatch):
    monkeypatch.delattr("mien.actor.Actor")
    assert mien(*SAY, "-o", "a.mp4").status == 2


def test_doctor_names_what_is_missing(mien, no_opengl, monkeypatch):
    monkeypatch.setenv("MIEN_MODELS", "nowhere")
    status, out, _ = mien("doctor")
    missing = [line.split()[1] for line in out.splitlines() if line.startswith("missing")]
    assert (status, missing) == (0, ["OpenGL", "MIEN_MODELS"])
