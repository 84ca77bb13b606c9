from importlib.resources import files
from pathlib import Path

import pytest

MASK = Path(__file__).parents[2] / "examples/mask.xml"


@pytest.fixture
def check(mien):
    def run(content, *options):
        Path("file").write_bytes(content.encode() if isinstance(content, str) else content)
        return mien("check", "file", *options)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_sound_script_is_summed_up(check, encoding):
    assert check(MASK.read_text().encode(encoding)) == (
        0,
        "file: a script of 31 words in 4 sentences, with 7 cues (2 pauses, 5 facial signals).\n",
        "",
    )


def test_every_warning_has_its_line(check):
    status, out, err = check("[angr] Go.\n" * 30 + "[signal thinkin]Now")
    assert (status, "31 words" in out) == (0, True)
    lines = err.splitlines()
    assert [f"file, line {n}:" in line for n, line in enumerate(lines, 1)] == [True] * 31
    assert "'thinking'" in lines[-1]


def test_the_built_in_dictionary_is_told_and_sound(check):
    status, out, err = check((files("mien.face") / "data/dictionary.xml").read_bytes())
    assert (status, "a dictionary" in out, err) == (0, True, "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("One\n[anger 7]", "line 2"),
        ("<speak>\n<s>One</speak>", "line 2"),
        ("<mine>\n<comm_function></mine>", "line 2"),
        ("<DERModel>\n<a></DERModel>", "line 2"),
        (" \n", "nothing to say"),
        (b"glTF\x02\0\0\0" + bytes(range(256)) * 8000, "reads scripts, dictionaries"),
    ],
    ids=["cue", "ssml", "dictionary", "model", "empty", "binary"],
)
def test_a_fault_is_one_error(check, content, message):
    status, out, err = check(content)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(("path", "message"), [(".", "folder"), ("absent.txt", "no such")])
def test_no_file(mien, path, message):
    status, _, err = mien("check", path)
    assert (status, message in err) == (2, True)


def test_skin_cues_are_counted_and_slides_are_read(check):
    from PIL import Image

    script = "[blush] Look [tears 0.5]\n[slide a.png] here."
    status, _, err = check(script)
    assert (status, "file, line 2: a.png: there is no such slide" in err) == (2, True)
    Image.new("RGB", (2, 2)).save("a.png")
    assert "3 cues (2 skin effects, 1 slide)" in check(script).out


def test_gestures_are_looked_up_and_sites_where_a_scene_is_given(check):
    script = "[gesture wave] Hi.\n[point dor] There \\gest_warnin"
    status, out, err = check(script)
    assert (status, "(2 gestures, 1 point); give --scene" in out) == (0, True)
    assert "line 2: the unknown command \\gest_warnin" in err
    status, _, err = check(script, "--scene", "room")
    assert (status, "line 2: there is no site 'dor'" in err) == (2, True)
    assert check(script.replace("dor", "door"), "--scene", "room").err.count("\n") == 1


def test_a_file_of_gestures_is_checked_and_lends_its_names(check):
    own = "[gestures.salute]\nstroke = { wrist = [0.2, 0.3, 0.4] }\n"
    Path("own.toml").write_text(own)
    assert "a file of gestures" in check(own).out
    assert "line 2" in check(own.replace("0.4", "9")).err
    assert "no gesture 'salute'" in check("[gesture salute] Sir").err
    assert check("[gesture salute] Sir", "--gestures", "own.toml")[0] == 0


@pytest.mark.parametrize(
    ("content", "status", "message"),
    [
        (MASK.with_name("welcome.bml").read_text(), 0, "BML of 2 blocks, with 7 behaviours (2 sp"),
        ('<bml>\n<head lexeme="NODD"/></bml>', 2, "line 2: there is no gesture 'NODD'"),
        ('<bml>\n<wait start="2" end="1"/></bml>', 2, "line 2: wait 1:end at 1 s contradicts"),
        ('{"objects": [{"name": "a", "position": [2, 0, 0], "size": [1, 1, 1]}]}', 0, "1 object"),
        ('{"objects": [\n{"name" "a"}]}', 2, "line 2"),
        ("[rules.beat]\nodds = 0", 0, "choosing gestures"),
    ],
    ids=["bml", "lexeme", "times", "scene", "json", "selection"],
)
def test_the_other_kinds_are_told_from_their_content(check, content, status, message):
    found, out, err = check(content)
    assert (found, message in out + err) == (status, True)
