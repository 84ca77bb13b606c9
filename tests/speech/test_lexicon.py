import pytest

from mien.errors import InputError, MienWarning
from mien.script import read_script
from mien.speech.lexicon import read_lexicon
from mien.speech.reading import spoken


@pytest.fixture
def say(tmp_path):
    def say(entries, text, encoding="utf-8"):
        file = tmp_path / "names.txt"
        file.write_bytes(entries.encode(encoding))
        return [" ".join(words) for words in spoken(read_script(text).tokens, read_lexicon(file))]

    return say


@pytest.mark.parametrize(
    ("entries", "text", "words"),
    [
        ("# names\n\nNguyen = win  # roughly", "NGUYEN, nguyen", ["win", "win"]),
        ("Nguyen=win", "Nguyen’s ex-Nguyen", ["win's", "ex win"]),
        ("Siobhan = shiv-AWN", "Siobhan", ["shiv awn"]),
        ("SQL = sequel\nGIF = G I F", "SQL GIF", ["sequel", "G I F"]),
        ("Dr. = drive", "Dr. Lee", ["drive", "Lee"]),
        ("C# = see sharp\n3M = 3 em", "C# 3M", ["see sharp", "three em"]),
        ("US = you ess\nus = uss", "US us", ["you ess", "uss"]),
        ("Des Moines = duh moyn", "in Des Moines", ["in", "duh", "moyn"]),
        ("La Jolla = lahoya", "La Jolla", ["la", "hoya"]),
    ],
)
def test_respelling(say, entries, text, words):
    assert say(entries, text) == words


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_from_windows(say, encoding):
    assert say("Zoë = zoey\r\nO’Shea = oh shay\r\n", "zoë O'Shea", encoding) == ["zoey", "oh shay"]


@pytest.mark.parametrize("line", ["Nguyen win", "= win", "Nguyen =", "a = b = c", "a = ..."])
def test_a_bad_line_is_named(say, line):
    with pytest.raises(InputError, match=r"names\.txt, line 2: .*Nguyen = win"):
        say(f"a = b\n{line}\n", "a")


def test_a_repeated_word_warns_and_the_last_wins(say):
    with pytest.warns(MienWarning, match="line 2"):
        assert say("tea = tay\ntea = tee", "tea") == ["tee"]
