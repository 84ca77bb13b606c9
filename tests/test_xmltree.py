import pytest

from mien import InputError
from mien.xmltree import parse_xml, read_xml


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_saved_encoding_wins_over_the_declared_one(tmp_path, encoding):
    file = tmp_path / "a.xml"
    text = '<?xml version="1.0" encoding="ISO-8859-5"?>\r\n'
    text += '<A>\r\n<amazon:B Size="0,5">é</amazon:B></A>'
    file.write_bytes(text.encode(encoding))
    (child,) = read_xml(file, "file")
    assert (child.name, child.text, child.line, child.number("size")) == ("amazon:b", "é", 3, 0.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<a>\n<b></a>", r"x\.xml, line 2.*<b> from line 2 is open"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "entity definitions"),
        ("<a>" * 65 + "</a>" * 65, "limit of 64"),
        ("", "not well formed"),
    ],
)
def test_bad_xml_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        parse_xml(text, "x.xml")


def test_the_deepest_nesting_is_read():
    assert parse_xml("<a>" * 64 + "deep" + "</a>" * 64, "x.xml").text == "deep"
