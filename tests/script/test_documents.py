"""Telling documents from prose, and the laws that hold for any mixture of markup."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mien.errors import InputError, MienWarning
from mien.script import Begin, End, Fragments, Pause, read_script, sentences

quiet = pytest.mark.filterwarnings("ignore::mien.errors.MienWarning")


def captions(text):
    return " ".join(token.caption for token in read_script(text).tokens)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        '\ufeff\n<?xml version="1.0"?><!-- a --><speak>Tom &amp; Al<break/></speak>',
        '<!DOCTYPE speak PUBLIC "a" "b.dtd"><speak>Tom&nbsp;&#38; Al<break/></speak>',
        '<x:speak xmlns:x="http://www.w3.org/2001/10/synthesis">Tom &amp; Al<x:break/></x:speak>',
        "<SPEAK>Tom\n\n<![CDATA[&]]> Al<BREAK></BREAK></SPEAK>",
        "Tom & Al<break>",
        "```xml\n<speak>Tom & Al<break time=“500ms” /></speak>\n```",
    ],
)
def test_the_ways_to_write_one_script(text):
    assert read_script(text) == read_script("Tom & Al [pause]")


def test_an_escaped_tag_is_text():
    assert read_script("<speak>Write &lt;break/&gt;</speak>").cues == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<speak>\na <emphasis>b</speak>", "line 2.*<emphasis> from line 2 is open"),
        ("<!-- a -->\n<input>a & b</input>", "line 2.*&amp;"),
        ('<!DOCTYPE a [\n<!ENTITY e "x">]><speak>&e;</speak>', "line 2: entity definitions"),
        ("<speak>" + "<x>" * 64 + "</x>" * 64 + "</speak>", "line 1.*limit of 64"),
        ('<bml id="a"><speech>Hi</speech></bml>', "line 1: BML sets its own times"),
    ],
)
def test_a_bad_document_is_refused(text, message):
    with pytest.raises(InputError, match=rf"a\.xml, {message}"):
        read_script(text, "a.xml")


@quiet
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("<3 you, and 3 < 5 & so on", "you, and 3 < 5 & so on"),
        ("<b>Bold</b> H<sub>2</sub>O<br>next</i>", "Bold H2O next"),
        ('<input type="text"> and <meta> are tags', "and are tags"),
        ("<speaker>Al</speaker> & me", "Al & me"),
        ("<li>a" * 100, " ".join("a" * 100)),
    ],
)
def test_prose_with_stray_tags_stays_prose(text, shown):
    assert captions(text) == shown


def test_in_prose_an_unclosed_element_lasts_to_the_end():
    with pytest.warns(MienWarning, match="line 1: <emphasis> is never closed"):
        assert [t.stress for t in read_script("a <emphasis>b\nc").tokens] == [0, 1, 1]


def test_lines_are_counted_across_comments_and_tags():
    with pytest.warns(MienWarning, match="line 5: the unknown cue"):
        read_script("<speak\n>a <!--\n\n--> b\n[odd]</speak>")


def test_prose_with_tags_is_spoken_before_its_end():
    phrases = Fragments().add('Wait <break time="1s"/> now. And')
    assert [phrase.cues for phrase in phrases] == [(), (Pause(0, 1),)]


TEXT = [
    *" \n.,?*\"'()-$",
    *("\n\n", "word", "The ", "Dr.", "12", "3/4/5", "²", "😀", "&amp;", "many words " * 15),
    *("[anger]", "[show joy]", "[/show]", "[think]", "[topic]", "[pause]", "[signal emphasis]"),
]
ELEMENTS = [
    *("s", "w", "b", "odd", "text", "desc", "emphasis", "accent", "phrase", "break", "silence"),
    *('phrase boundary="LH%"', 'comm_func name="x"', 'impulse name="joy"', 'sub alias="a b"'),
    *('prosody rate="50%" pitch="-90Hz"', 'phoneme ph="a b"', 'sub alias=""'),
    *(f'say-as interpret-as="{kind}"' for kind in ("date", "characters", "time", "currency")),
]
TAGS = [tag for e in ELEMENTS for tag in (f"<{e}>", f"<{e}/>", f"</{e.split()[0]}>")]
BROKEN = ["<", ">", "&", "[", "]", "<!--", "-->", "<![CDATA[", "]]>", "<speak>", "[anger 2]"]
soups = st.lists(st.sampled_from(TEXT) | st.sampled_from(TAGS + BROKEN), max_size=20).map("".join)
trees = st.recursive(
    st.sampled_from(TEXT),
    lambda inner: (
        st.lists(inner, max_size=4).map("".join)
        | st.builds(lambda e, x: f"<{e}>{x}</{e.split()[0]}>", st.sampled_from(ELEMENTS), inner)
    ),
    max_leaves=15,
)


@quiet
@settings(max_examples=500, derandomize=True, deadline=None)
@given(soups | trees | trees.map("<speak>{}</speak>".format), st.integers(1, 9))
def test_any_markup_is_read_alike_in_fragments_and_every_span_ends(text, size):
    def in_fragments():
        fragments = Fragments()
        added = (fragments.add(text[at : at + size]) for at in range(0, len(text), size))
        return [phrase for phrases in added for phrase in phrases] + fragments.end()

    try:
        script = read_script(text)
    except InputError:
        with pytest.raises(InputError):
            in_fragments()
        return
    assert in_fragments() == sentences(script)
    assert [cue.at for cue in script.cues] == sorted(cue.at for cue in script.cues)
    opened = set()
    for cue in script.cues:
        if isinstance(cue, Begin):
            opened.add(cue.number)
        elif isinstance(cue, End):
            opened.remove(cue.number)
    assert not opened


@quiet
@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from(
        ["date", "time", "duration", "cardinal", "ordinal", "fraction", "currency", "telephone"]
    ),
    st.text("dmyh24,", max_size=3),
    st.text("0123456789:/.,-+$?' pmIX²٣", min_size=1, max_size=9),
)
def test_say_as_gives_plain_words_or_none(kind, form, text):
    script = read_script(f'<say-as interpret-as="{kind}" format="{form}">{text}</say-as>')
    assert not any(char.isdecimal() for token in script.tokens for char in token.say or "")
