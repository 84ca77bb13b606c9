from dataclasses import replace

import pytest

from mien.errors import InputError, MienWarning
from mien.names import ALSO, EMOTIONS
from mien.script import Begin, End, Feel, Fragments, Pause, read_script, sentences

pytestmark = pytest.mark.filterwarnings("error")


def spans(text):
    """Return each span's function and the words that it covers."""
    script = read_script(text)
    ends = {cue.number: cue.at for cue in script.cues if isinstance(cue, End)}
    return [
        (cue.function, " ".join(token.text for token in script.tokens[cue.at : ends[cue.number]]))
        for cue in script.cues
        if isinstance(cue, Begin)
    ]


@pytest.mark.parametrize(
    ("cue", "intensity"),
    [("[anger]", 1), ("[anger 0.6]", 0.6), ("[Angry: 60%]", 0.6), ("[ ANGER=,5 ]", 0.5)],
)
def test_an_impulse(cue, intensity):
    assert read_script(f"Get {cue} out").cues == (Feel(1, "anger", intensity),)


@pytest.mark.parametrize("name", [*EMOTIONS, *ALSO])
def test_every_name_of_an_emotion_is_a_cue(name):
    assert read_script(f"[{name} 0]").cues == (Feel(0, ALSO.get(name, name), 0),)


@pytest.mark.parametrize(
    "cue",
    ["[anger 1.5]", "[anger 60]", "[anger -1]", "[anger nan]", "[anger 101%]", "[show joy 2]"],
)
def test_a_bad_amount_names_its_line_and_the_fix(cue):
    with pytest.raises(InputError, match=r"a\.txt, line 2: .*from 0 to 1.* 0\.6\]"):
        read_script(f"One\n{cue} two", "a.txt")


@pytest.mark.parametrize(
    ("cue", "expected"),
    [
        ("[show happy]", ("personal reaction", 0.8, "happiness", 2)),
        ("[Show: sadness 30%]", ("personal reaction", 0.3, "sadness", 2)),
        ("[show]", ("personal reaction", 0.8, None, 2)),
        ("[portray anger]", ("portrayal", 0.8, "anger", 1)),
        ("[think]", ("thinking", 0.6, None, 1)),
        ("[signal Big Wink 1]", ("Big Wink", 1, None, 1)),
    ],
)
def test_a_span_opens_a_function(cue, expected):
    script = read_script(f"So\n{cue}there", "a.txt")
    assert script.cues == (Begin(1, 0, *expected, "a.txt, line 2"), End(2, 0))


def test_an_unclosed_span_ends_at_the_next_of_its_kind():
    assert spans("[show joy] a [think] b. C [show sad] d [/show] e") == [
        *(("personal reaction", "a b C"), ("thinking", "b C d e"), ("personal reaction", "d"))
    ]


def test_a_topic_lasts_for_one_word():
    assert spans("[topic] - Now, go [topic]on[topic]please do [topic]") == [
        ("story organisation", words) for words in ("Now", "on", "please", "")
    ]


def test_a_span_may_hold_only_a_pause():
    kinds = [type(cue) for cue in read_script("Well [think][pause 1][/think] no").cues]
    assert kinds == [Begin, Pause, End]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a [show hapiness]b[/show]", "Did you mean 'happiness'"),
        ("a [angr 0.5] b", "Did you mean 'anger'"),
        ("a [/show] b", r"No \[show\] is open"),
        ("a [/anger] b", "needs no closing"),
        ("a [sad music] b", "only an amount"),
        ("a [signal] b", "Name a function"),
    ],
)
def test_an_unusable_cue_warns_once_and_is_unspoken(text, message):
    with pytest.warns(MienWarning, match=message) as caught:
        script = read_script(text)
    assert ([token.text for token in script.tokens], script.cues) == (["a", "b"], ())
    assert len(caught) == 1


@pytest.mark.parametrize(
    "text",
    [
        "It is {fine}. Next",
        "It is {fine.} Next",
        '"{Really?}" she asked. "{Yes.}" He left.',
        "{(Ask Dr.} Lee{)}, and {John}'s {well}-known dog{...} now",
        "*{Stop}* and {*go*}!",
        "{Yes}(so)",
    ],
)
def test_cues_leave_words_and_sentences_as_they_were(text):
    marked = text.replace("{", "[show joy]").replace("}", "[/show]")
    bare = text.replace("}(", " (").replace("{", "").replace("}", "")
    assert read_script(marked).tokens == read_script(bare).tokens


def test_a_link_is_no_cue():
    assert [token.text for token in read_script("[think](https://a.org) so").tokens] == [
        *("think", "so")
    ]


def test_only_a_pause_cuts_a_sentence():
    first, second, third, last = sentences(
        read_script("I [anger] am [fear][pause 1] here. [think]So.[/think]")
    )
    assert (len(first.tokens), first.cues) == (2, (Feel(1, "anger", 1),))
    assert second.cues == (Feel(0, "fear", 1), Pause(0, 1))
    assert [(type(cue), cue.at) for cue in third.cues] == [(Begin, 0)]
    assert (last.tokens, last.cues) == ((), (End(0, 0),))


def test_cues_keep_their_words_when_a_long_sentence_is_cut():
    script = read_script(" ".join(f"[joy] w{n}" for n in range(100)))
    cues, at = [], 0
    for phrase in sentences(script):
        assert len(phrase.cues) == len(phrase.tokens)
        cues += [replace(cue, at=cue.at + at) for cue in phrase.cues]
        at += len(phrase.tokens)
    assert tuple(cues) == script.cues


def test_a_cue_may_span_fragments():
    fragments = Fragments()
    assert fragments.add("No [ang") == []
    (phrase,) = fragments.add("er 0.5] way. ")
    assert phrase.cues == (Feel(1, "anger", 0.5),)
