"""Plain text gets phrases, accents and tones. An accent is written word/TONE here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.accents import FOLDS, agreements
from mien.script import read_script, sentences
from mien.script.intonation import Discourse
from mien.script.model import ACCENTS, BOUNDARIES
from tools.accents.corpus import read_corpus, split


def marked(text):
    discourse = Discourse()
    return [t for phrase in sentences(read_script(text)) for t in discourse.mark(phrase).tokens]


def tune(text):
    parts = ((f"{t.text}/{t.accent}" if t.accent else t.text, t.boundary) for t in marked(text))
    return " ".join(part for pair in parts for part in pair if part)


def endings(text):
    return [(token.text, token.boundary) for token in marked(text) if token.boundary]


def nucleus(text, words=None):
    return max(marked(text)[-(words or 0) :], key=lambda token: token.prominence).text


def test_a_statement_accents_what_it_names_and_falls():
    assert tune("The doctor is in the garden.") == "The doctor/H* is in the garden/H* LL%"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Julia prefers popcorn.", "popcorn"),
        ("She gave the letter to him.", "letter"),
        ("The children played outside.", "outside"),
        ("It is.", "is"),
    ],
)
def test_the_last_word_that_says_something_is_the_strongest(text, word):
    assert nucleus(text) == word


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("If it rains today, we stay.", [("today", "LH%"), ("stay", "LL%")]),
        ("Well, we stay.", [("Well", "L"), ("stay", "LL%")]),
        ("It rains; we stay!", [("rains", "LL%"), ("stay", "LL%")]),
        ("I thought so…", [("so", "HL%")]),
        ("Ask Dr. Lee.", [("Lee", "LL%")]),
        ("We stay [pause] at home.", [("stay", "LH%"), ("home", "LL%")]),
        (
            "The doctor wants to see you next week because the results are not clear.",
            [("week", "L"), ("clear", "LL%")],
        ),
    ],
)
def test_phrases_end_at_punctuation_pauses_and_the_joints_of_long_clauses(text, expected):
    assert endings(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Did you call your mother?", [("mother", "HH%")]),
        ("You're leaving?", [("leaving", "HH%")]),
        ("Where did you put the keys?", [("keys", "LL%")]),
        ("And for whom is that?", [("that", "LL%")]),
        ("Do you want tea or coffee?", [("tea", "H"), ("coffee", "LL%")]),
        ("Would you like a drink or something?", [("something", "HH%")]),
        ("You locked it, didn't you?", [("it", "L"), ("you", "HH%")]),
        ("When you get home, will you call?", [("home", "LH%"), ("call", "HH%")]),
    ],
)
def test_each_kind_of_question_has_its_tune(text, expected):
    assert endings(text) == expected


def test_a_question_rises_from_a_low_accent():
    assert tune("Did you call your mother?").endswith("mother/L* HH%")


@pytest.mark.parametrize(
    ("before", "text", "new", "given"),
    [
        ("We have a dog.", "Everybody loves the dog.", "dog", "loves"),
        ("I bought a red car.", "My sister wanted a blue car.", "car", "blue"),
        ("They have two children.", "Nobody helps a child.", "child", "helps"),
    ],
)
def test_the_accent_moves_off_what_is_given(before, text, new, given):
    assert nucleus(text) == new
    assert nucleus(f"{before} {text}", len(text.split())) == given
    assert marked(f"{before} {text}")[-1].accent is None


def test_what_was_said_long_ago_is_new_again():
    between = "It was a long and rainy week at the coast. " * 5
    assert marked(f"We have a dog. {between} Everybody loves the dog.")[-1].accent == "H*"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I ordered tea, not coffee.", "tea coffee"),
        ("It was not the price but the delay.", "price delay"),
        ("It isn't red, it's blue.", "red blue"),
        ("She wants the small box rather than the large box.", "small large"),
        ("John likes tea and Mary likes coffee.", "John tea Mary coffee"),
        ("I said STOP to the FBI.", "STOP"),
        ("PLEASE CLOSE THE DOOR.", ""),
        ("I did not see the bus.", ""),
    ],
)
def test_a_contrast_rises_and_stands_out(text, words):
    tokens = marked(text)
    assert [t.text for t in tokens if t.accent == "L+H*"] == words.split()
    assert [t.text for t in tokens if t.prominence >= 0.9] == words.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I *never* took the money.", "I never/L+H* took the money LL%"),
        ("We have a dog. I hate the *dog*.", "the dog/L+H* LL%"),
        ('Did <accent tone="H*+L">you</accent> call mother?', "Did you/H*+L call mother HH%"),
        ('<phrase boundary="LL%">Did you call your mother?</phrase>', "mother/H* LL%"),
        ('I ordered tea, not <accent tone="none">coffee</accent>.', " coffee LL%"),
        (
            '<phrase boundary="LH%"><accent tone="L+H*">Julia</accent> prefers</phrase> '
            '<phrase boundary="LL%"><accent>popcorn</accent></phrase>.',
            "Julia/L+H* prefers LH% popcorn/H* LL%",
        ),
    ],
)
def test_markup_wins(text, expected):
    assert tune(text).endswith(expected)


def test_no_boundary_falls_inside_a_marked_phrase():
    assert endings('<phrase boundary="HL%">Well, if so, we stay</phrase>.') == [("stay", "HL%")]


PARTS = "the dog not but or is you what rather than it's didn't STOP 42 да , . ? ! … ( ) *so*"


@given(st.lists(st.sampled_from(PARTS.split()), max_size=60).map(" ".join))
def test_every_sentence_has_an_accent_and_a_final_tone(text):
    discourse = Discourse()
    for phrase in (each for each in sentences(read_script(text)) if each.tokens):
        tokens = discourse.mark(phrase).tokens
        assert [t.caption for t in tokens] == [t.caption for t in phrase.tokens]
        assert any(t.accent for t in tokens)
        assert tokens[-1].boundary.endswith("%")
        for token in tokens:
            assert token.accent in (None, *ACCENTS)
            assert token.boundary in (None, *BOUNDARIES)
            assert (token.accent is not None) == (0 < token.prominence <= 1)


def test_accents_beat_each_words_majority_label_on_unseen_speakers(data):
    lines = read_corpus(data / "prosody" / "helsinki-dev.txt")
    right = agreements(*split(lines, 0, FOLDS))
    shares = {name: sum(each) / len(each) for name, each in right.items()}
    assert shares["Mien, each line alone"] >= shares["majority label"] + 0.015
