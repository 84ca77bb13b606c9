import warnings

import pytest

from mien.errors import InputError, MienWarning
from mien.limits import SCRIPT_BYTES
from mien.script import Pause, Script, read_script


def texts(text):
    return " ".join(token.text for token in read_script(text).tokens)


def captions(text):
    return " ".join(token.caption for token in read_script(text).tokens)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("“Don’t,” she said (twice).", "Don’t she said twice"),
        ("wait—no… well...yes--maybe", "wait no well yes maybe"),
        ("Hello,world!Again", "Hello world Again"),
        ("a well-known 1914–18 and/or U.S. thing", "a well-known 1914–18 and/or U.S thing"),
        ("$4.50, -5°C, .5, 50%, #1 & C++; 72 °F", "$4.50 -5°C .5 50% #1 & C++ 72 °F"),
        ("Hi 😀 there👍🏽friend 👨‍👩‍👧 🇬🇧 ❤️ 1️⃣ :) ;-) <3 :smile:", "Hi there friend"),
        ("soft\u00adware\u00a0is\u200b fine™ \ufeff\x07", "software is fine"),
        ("cafe\u0301 नमस्ते 你好，世界。", "café नमस्ते 你好 世界"),
        ("\x1b[1;32mgreen\x1b[0m 9 ㎡", "green 9 m²"),
        ("Tom &amp; Jerry", "Tom & Jerry"),
        ("3 < 5 and 5 * 3", "3 < 5 and 5 * 3"),
        ("# Title #\n\n> quoted\n\n---\n- one\n* two\n  + [x] three", "Title quoted one two three"),
        ("1. First\n2) Second", "First Second"),
        ("42. That is it.", "42 That is it"),
        ("3. 2. 1. Go!", "3 2 1 Go"),
        ("See [the docs](https://a.org/b_(c)) ![a cat](cat.png)[^1].", "See the docs"),
        ("Mail <jo@a.org>\n\n[docs]: https://a.org", "Mail jo@a.org"),
        ("Run `make all`:\n```bash\nmake\n```\n~~not~~ now", "Run make all make not now"),
        ("| Name | Age |\n|:--|--:|\n| Al | 3 |", "Name Age Al 3"),
        (r"snake_case \[plain\] a [ b", "snake_case plain a b"),
        ("one <!-- a\nnote --> two", "one two"),
    ],
)
def test_each_written_word_is_one_token(text, words):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert texts(text) == words


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("“Dr. Lee paid $4.50,” I said.", "“Dr. Lee paid $4.50,” I said."),
        ("It is **done**, _really_! 🎉", "It is done, really!"),
        ("Wait - what ?", "Wait - what?"),
        ('He said ( twice ) " no "', 'He said (twice) "no"'),
    ],
)
def test_captions_keep_punctuation_but_no_marks(text, shown):
    assert captions(text) == shown


@pytest.mark.parametrize(
    ("text", "stress"),
    [
        ("a *b* **c** ***d*** e", "01220"),
        ("*all of this* not", "1110"),
        ("_one_ __two__ snake_case", "120"),
        ("**Note:** this, “*that*”.", "201"),
        ("*a **b** c*", "121"),
        ("*Stop. Now.* Go", "110"),
        ("un*believ*able *well*-known", "11"),
        ("no—*never*", "01"),
        ("*terms apply\n\nto all*", "0000"),
        ("2*3 and 4*5", "000"),
        ("* item\n* other", "00"),
        ("**[a link](x)** here", "220"),
    ],
)
def test_stress(text, stress):
    assert "".join(str(token.stress) for token in read_script(text).tokens) == stress


@pytest.mark.parametrize(
    ("cue", "seconds"),
    [
        ("[pause 0.5]", 0.5),
        ("[Pause: 2s]", 2),
        ("[ pause 250 ms ]", 0.25),
        ("[pause 1,5]", 1.5),
        ("[pause 0]", 0),
        ("[pause]", 0.5),
    ],
)
def test_pause(cue, seconds):
    script = read_script(f"One{cue}two")
    assert script.cues == (Pause(1, seconds),)
    assert [token.text for token in script.tokens] == ["One", "two"]


@pytest.mark.parametrize("value", ["-1]", "soon]", "nan]", "inf]", "1e9]", "9999]", "1 2]", "1"])
def test_a_bad_pause_names_its_place(value):
    with pytest.raises(InputError, match=r"take\.txt, line 2: \[pause"):
        read_script(f"One.\r\nTwo [pause {value} three", "take.txt")


def test_an_unknown_cue_is_unspoken_and_the_nearest_is_suggested():
    with pytest.warns(MienWarning, match=r"line 2: .*\[puase 1\].*Did you mean 'pause'"):
        assert texts("One\n[puase 1] two") == "One two"


def test_text_inside_an_unknown_element_is_spoken():
    with pytest.warns(MienWarning) as caught:
        said = texts('<?xml version="1.0"?><speak>One <b x="a b">two</b><break/>.</speak>')
    assert said == "One two"
    assert ["unknown element <b>" in str(warning.message) for warning in caught] == [True]


def test_a_backslash_command_is_unspoken():
    with pytest.warns(MienWarning, match="paint_idxf"):
        assert texts(r"That \paint_idxf{door.panel} one") == "That one"


def test_warnings_are_few_however_many_cues_are_unknown():
    names = (a + b for a in "abcdefghij" for b in "abcdefghij")
    with pytest.warns(MienWarning) as caught:
        read_script(" ".join(f"[{name}]" for name in names))
    assert len(caught) == 21


@pytest.mark.parametrize("text", ["", " \n\t", "...", "😀 🎉", "***", "---", "?!", "# "])
def test_nothing_to_say(text):
    assert read_script(text) == Script()


def test_the_limit_counts_bytes():
    with pytest.raises(InputError, match="1 MB"):
        read_script("é" * (SCRIPT_BYTES // 2 + 1))


@pytest.mark.parametrize("unit", ["[", "*", "<", "<a ", "<!--", "[a](", "*a ", "a", ".", "a-", " "])
def test_long_runs_of_marks_give_bounded_tokens(unit):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tokens = read_script("go " + unit * 20_000).tokens
    assert tokens[0].text == "go"
    assert max(len(token.caption) for token in tokens) < 600
