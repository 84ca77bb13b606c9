import pytest

from mien.errors import InputError
from mien.files import read_text, writing


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = "“Café” costs €5.\nThat’s all.\n"
    file = tmp_path / "line.txt"
    file.write_bytes(text.replace("\n", newline).encode(encoding))
    assert read_text(file, "script") == text


def test_what_cannot_be_read_is_named_with_its_cause(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    (tmp_path / "long").write_bytes(b"a" * 101)
    causes = {"missing": "no such script", "picture": "not a text file", "long": "over the limit"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            read_text(tmp_path / name, "script", max_bytes=100)
    with pytest.raises(InputError, match="this is a folder"):
        read_text(tmp_path, "script")


def test_a_file_appears_whole_or_not_at_all(tmp_path):
    file = tmp_path / "new" / "take.txt"
    with writing(file) as scratch:
        scratch.write_text("whole")
        assert not file.exists()
    with pytest.raises(KeyboardInterrupt), writing(file) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert file.read_text() == "whole"
    assert list(file.parent.iterdir()) == [file]


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"), writing(tmp_path / "file" / "a.txt"):
        pass
