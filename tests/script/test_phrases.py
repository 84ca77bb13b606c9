import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mien.errors import InputError
from mien.script import Fragments, Pause, read_script, sentences
from mien.script.phrases import MOST_WORDS


def shown(phrases):
    return [" ".join(token.caption for token in phrase.tokens) for phrase in phrases]


@pytest.mark.parametrize(
    "text",
    [
        "One.|Two!|Three?|four",
        "Dr. J. R. Smith met Mrs. Lee, e.g. at No. 5.|Then he left.",
        "No.|I said no.|So do I.|Mary too.",
        "It is on Elm St.|He lives in St. Louis.",
        "She left the U.S.|The U.S. Army stayed.",
        "Come at 5 p.m. Friday, or 6 p.m.|Bring pens, etc.|Thanks.",
        "“Really?” she asked.|“Yes.”|He left.",
        "Well... maybe.|Or...|No.",
        "Pi is 3.14 at a.org today.",
    ],
)
def test_sentence_ends(text):
    assert shown(sentences(read_script(text.replace("|", " ")))) == text.split("|")


def test_blocks_end_sentences_but_wrapped_lines_do_not():
    text = "# Title\nA wrapped\nline\n\nNext\n- one\n- two\nAfter"
    assert shown(sentences(read_script(text))) == [
        *("Title", "A wrapped line", "Next", "one", "two", "After")
    ]


def test_a_pause_goes_with_what_follows():
    phrases = sentences(read_script("[pause 1] Wait [pause 2][pause 3] for it. [pause 4]"))
    assert shown(phrases) == ["Wait", "for it.", ""]
    assert [phrase.cues for phrase in phrases] == [
        (Pause(0, 1),),
        (Pause(0, 2), Pause(0, 3)),
        (Pause(0, 4),),
    ]


def test_a_long_sentence_is_cut_at_a_clause_break():
    phrases = sentences(read_script("word " * 24 + "here, " + "word " * 24 + "end."))
    assert [len(phrase.tokens) for phrase in phrases] == [25, 25]


def test_phrases_are_bounded_without_any_punctuation():
    script = read_script("word " * 500)
    phrases = sentences(script)
    assert max(len(phrase.tokens) for phrase in phrases) <= MOST_WORDS
    assert tuple(token for phrase in phrases for token in phrase.tokens) == script.tokens


def test_a_phrase_comes_as_soon_as_it_is_certain():
    fragments = Fragments()
    assert fragments.add("Ask Dr. ") == []
    assert fragments.add("Lee.") == []
    assert shown(fragments.add(" Then [pau")) == ["Ask Dr. Lee."]
    assert fragments.add("se 1] go") == []
    assert shown(fragments.end()) == ["Then", "go"]
    assert fragments.end() == []


PARTS = [
    *" \n\r\t.,!?*_[]()<>|#-`\\\"'“”…—:=/&;{}~",
    *("  ", "\n\n", "\r\n", "**", "```", "1. ", "2. ", "- ", "# ", "![", "](", "<!--", "-->"),
    *("word", "The", "Dr", "No", "I", "5", "$", "😀", "\ufeff", "e\u0301", "a@b", "https://a.org"),
    *("[pause 1]", "[pause", "[x]", "[odd]", "<b>", "</p>", '<a b="c', r"\point_at", "[a]: "),
    *("many words " * 12, "x" * 290, "\x1b[32m", "\x1b"),
]


@pytest.mark.filterwarnings("ignore::mien.errors.MienWarning")
@settings(max_examples=600)
@given(
    st.lists(st.sampled_from(PARTS), max_size=25).map("".join) | st.text(max_size=30),
    st.lists(st.integers(1, 9), min_size=1, max_size=4),
)
def test_fragments_give_the_phrases_of_the_whole_text(text, sizes):
    def in_fragments():
        fragments, phrases, at, turn = Fragments(), [], 0, 0
        while at < len(text):
            size = sizes[turn % len(sizes)]
            phrases += fragments.add(text[at : at + size])
            at, turn = at + size, turn + 1
        return phrases + fragments.end()

    try:
        whole = sentences(read_script(text))
    except InputError:
        with pytest.raises(InputError):
            in_fragments()
    else:
        assert in_fragments() == whole
