import pytest

from mien import InputError, MienWarning
from mien.emotion import Feelings, Impulse
from mien.emotion.table import read_impulses

PLAIN = "time,emotion,intensity\n1.5,anger,0.8\n90,fear,1\n"


@pytest.fixture
def read(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "in.csv").write_bytes(text.encode(encoding))
        return read_impulses(tmp_path / "in.csv", Feelings().known)

    return run


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "1.5,anger,0.8\n90,fear",
        "anger,1.5,0.8\nfear,90,1",
        "80%,anger,1.5\n100%,fear,90",
        "90, Afraid, 1\r\n\r\n1.5, ANGER, 80 %\r\n",
        "1,5;anger;0,8\n90;fear;1\n;;\n",
        "1.5\tanger\t.8\n90\tfear\t1",
        "1.5   anger  0.8\n90    fear   1",
        'Intensity,Note,EMOTION,Time (s)\n"0,8","a, b",anger,1.5\n1,,"fear",90',
        "sep=;\nScene 2\n\ntime;emotion;intensity\n# a note\n1,5 s;anger;0,8\n1:30;fear;1",
        "time_ms,emotion,intensity (%)\n1500,anger,80\n90000,fear,100",
        ",time,emotion,intensity\n0,00:00:01.5,anger,0.8\n1,1.5min,fear,1",
    ],
)
def test_a_table_is_read_as_people_save_it(read, text):
    assert read(text) == [(1.5, Impulse("anger", 0.8)), (90, Impulse("fear", 1))]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    assert read(f"Scène\n{PLAIN}", encoding) == read(PLAIN)


def test_impulses_at_one_time_keep_their_order_and_may_have_a_valence(read):
    rows = read("time,emotion,intensity,valence\n1,surprise,1,-1\n1,anger,1,")
    assert rows == [(1, Impulse("surprise", 1, -1)), (1, Impulse("anger", 1))]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("3,angr,1", "Did you mean 'anger'"),
        ("3,anger,80", "or as 80%"),
        ("3,anger,nan", "not from 0 to 1"),
        ("3,anger,0,8", "4 cells"),
        ("-3,anger,1", "not from 0"),
        ("1766664000,anger,1", "limit of 31 days"),
        ('"1,000",anger,1', "1000 or 1.000"),
        ("soon,anger,1", "the time 'soon'"),
        (",anger,1", "no time"),
        ("3", "no emotion"),
    ],
)
def test_a_bad_row_is_named(read, row, message):
    with pytest.raises(InputError, match=rf"in\.csv, row 5: .*{message}"):
        read(f"{PLAIN}\n{row}\n")


@pytest.mark.parametrize("text", ["", "Dear diary", "1,2,3\n", '"' + "x" * 200_000], ids=len)
def test_what_is_no_table_is_refused(read, text):
    with pytest.raises(InputError, match="time,emotion,intensity"):
        read(text)


@pytest.mark.parametrize(
    "first", ["soon,anger,0.5", "soon,anger,much", "1,,0.5", ",anger,1", "#N/A,anger,1"]
)
def test_a_bad_first_row_is_not_taken_for_a_title(read, first):
    with pytest.raises(InputError, match="row 1"):
        read(f"{first}\n2,fear,1")


def test_a_misspelt_heading_draws_a_warning(read):
    with pytest.warns(MienWarning, match="no column is headed 'intensity'"):
        assert read("time,emotion,intensty\n1,anger,0.5") == [(1, Impulse("anger", 1))]
