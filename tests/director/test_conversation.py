"""Pelachaud's rules: signals on accents, punctuators, regulators, blinks."""

from functools import cache

import numpy as np
import pytest

from mien import Actor

TALK = (
    "We opened the letter on Monday, and nobody knew what to make of it. My sister read it twice. "
    "When she had finished, she put it down on the table and walked into the garden. "
    "I waited for an hour, because I could not think of anything better. What would you have done? "
)
THEME_FIRST = (
    '<phrase boundary="LH%"><accent tone="L+H*">Julia</accent> prefers</phrase> '
    '<phrase boundary="LL%"><accent tone="H*">popcorn</accent></phrase>'
)
RHEME_FIRST = (
    '<phrase boundary="L"><accent tone="H*">Julia</accent></phrase> '
    '<phrase boundary="LH%">prefers <accent tone="L+H*">popcorn</accent></phrase>'
)


@cache
def performed(text, emotion=None, **options):
    return Actor(voice="espeak", emotion=emotion, **options).perform(text)


def named(take, kind, name=None):
    return [e for e in take.events if e.kind == kind and name in (None, e.name)]


def test_the_two_tunes_get_different_brows_and_nods():
    def marks(take):
        brows = [
            take.curves["AU2"][round(e.stroke * 30)] for e in named(take, "signal", "emphasiser")
        ]
        return brows, [round(e.start, 1) for e in named(take, "head", "boundary")]

    (first, first_ends), (second, second_ends) = (
        marks(performed(text, liveliness=0)) for text in (THEME_FIRST, RHEME_FIRST)
    )
    assert first[0] > 1.2 * second[0]
    assert second[1] > 1.2 * first[1]
    assert len(first_ends) == 1
    assert len(second_ends) == 2
    turns = [
        performed(text, liveliness=0).rotations["Head"][:40] for text in (THEME_FIRST, RHEME_FIRST)
    ]
    assert np.degrees(2 * np.abs(turns[0] - turns[1]).max()) > 1


@pytest.mark.parametrize("seed", range(4))
def test_a_stressed_word_always_gets_the_brows_and_the_nod(seed):
    take = performed("I never said that she *took* the money from him.", seed=seed)
    word = take.words[5]
    for event in (named(take, "head", "nod"), named(take, "signal", "emphasiser")):
        assert any(word.start - 0.05 < e.stroke < word.end for e in event)


def test_plain_text_comes_alive_but_only_the_strongest_accents_are_marked():
    take = performed(TALK)
    accented = [word for word in take.words if word.accent]
    nods = named(take, "head", "nod")
    assert 4 <= len(nods) < len(accented) / 2
    assert all(any(w.start < nod.stroke < w.end + 0.1 for w in accented) for nod in nods)
    assert named(take, "signal", "emphasiser")


def test_a_question_raises_the_brows_past_its_end():
    asked, stated = (performed(f"You went home{mark}") for mark in "?.")
    after = round((asked.words[-1].end + 0.2) * 30)
    assert asked.curves["AU2"][after] > 0.5
    assert not named(stated, "signal", "question marker")


def test_a_happy_speaker_punctuates_with_smiles():
    take = performed(TALK, "happiness")
    marks = named(take, "signal", "pause marker")
    assert len(marks) >= 3
    lasting = take.curves["AU6"][0]
    for mark in marks:
        assert any(word.boundary and abs(word.end - mark.start) < 0.15 for word in take.words)
        assert take.curves["AU6"][round(mark.stroke * 30)] > lasting + 0.03


def test_the_four_regulators_take_keep_and_give_the_turn():
    take = performed(TALK)
    shifts = named(take, "gaze")
    assert (shifts[0].name, shifts[-1].name) == ("speaker-state", "turn-signal")
    assert {e.name for e in shifts[1:-1]} == {"within-turn", "continuation"}
    aside = np.degrees(np.abs(take.targets["gaze"][:, 0]) / take.targets["gaze"][:, 2])
    for shift in shifts:
        away = shift.name in ("speaker-state", "continuation")
        assert (aside[round(shift.end * 30) + 1] > 4) == away
    assert np.mean(aside < 2) > 0.65


def test_the_eyes_jump_and_lead_the_head_and_the_lids_follow():
    take = Actor(voice="espeak", emotion="sadness", fps=240, skin={"tears": 0}).perform(TALK)
    eyes, head = (named(take, kind, "speaker-state")[0] for kind in ("gaze", "head"))
    assert 0.03 <= eyes.end - eyes.start <= 0.0801
    assert eyes.start < head.start < head.end - 0.3
    moving = np.abs(np.diff(take.targets["gaze"], axis=0)).max(axis=1) > 1e-6
    assert moving.mean() < 0.08
    lids = take.curves["eyeLookDownLeft"]
    assert lids[round(eyes.end * 240)] > lids[round(eyes.start * 240)] + 0.15


def test_angry_and_happy_speakers_move_more_and_sad_ones_less():
    def travel(emotion):
        take = performed(TALK, emotion)
        return np.abs(np.diff(take.rotations["Head"], axis=0)).sum() / take.duration

    assert min(travel("anger"), travel("happiness")) > 1.2 * travel(None) > 1.5 * travel("sadness")


def test_blinks_are_quickest_in_fear_and_slowest_in_sadness():
    def rate(emotion):
        take = performed(TALK * 2, emotion)
        return len(named(take, "blink")) / take.duration

    assert rate("fear") > 1.15 * rate("anger") > 1.3 * rate(None) > 1.5 * rate("sadness")


def test_a_periodic_blink_in_speech_shuts_on_a_vowel():
    take = performed(TALK, "fear", fps=240, liveliness=0)
    vowels = np.array([p.start for p in take.phones if p.phone[0] in "aeiouæɐɑɒɔəɚɛɜɝɪʊʌᵻ"])
    blinks = [e for e in named(take, "blink", "periodic") if e.stroke < vowels[-1]]
    assert len(blinks) > 5
    assert np.mean([np.abs(vowels - e.stroke).min() < 0.01 for e in blinks]) > 0.8


@pytest.mark.parametrize("seed", range(4))
def test_every_utterance_has_a_blink(seed):
    assert named(performed("No.", "sadness", seed=seed), "blink")


def test_thinking_looks_away_and_comes_back():
    take = performed("It was [think] [pause 1] on Tuesday,[/think] I believe so.", liveliness=0)
    away, back = named(take, "gaze")
    assert away.name == "thinking"
    assert back.start - away.start > 1
    assert take.curves["AU63"].max() > 0.2
