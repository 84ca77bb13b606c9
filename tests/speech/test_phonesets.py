import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien.speech.dictionary import pronounce
from mien.speech.phonesets import from_ipa, from_sampa, nearest_english, split_arpabet


def shown(sounds):
    return " ".join(phone + str(stress or "") for phone, stress in sounds)


@pytest.mark.parametrize(
    ("read", "label", "expected"),
    [
        (split_arpabet, "AH0", "ə"),
        (split_arpabet, "AH1", "ʌ1"),
        (split_arpabet, "ay", "aɪ"),
        (split_arpabet, "ER2_E", "ɝ2"),
        (split_arpabet, "PT", "p t"),
        (split_arpabet, "JH OY1", "dʒ ɔɪ1"),
        (split_arpabet, "xx", ""),
        (from_ipa, "ˈt͡ʃʰɑːɹ", "tʃ ɑ1 ɹ"),
        (from_ipa, "ʤəʊ", "dʒ oʊ"),
        (from_ipa, "aj", "aɪ"),
        (from_ipa, "bɔ̃ˌʒuʁ", "b ɔ ʒ u2 ʁ"),
        (from_ipa, "ç", "ç"),
        (from_ipa, "ma˨˩˦", "m a"),
        (from_ipa, r"\sh\sw", "ʃ ə"),
        (from_sampa, '"tS{t_h', "tʃ æ1 t"),
        (from_sampa, "r\\@U", "ɹ oʊ"),
        (from_sampa, "3`:", "ɝ"),
    ],
)
def test_labels_become_plain_ipa(read, label, expected):
    assert shown(read(label)) == expected


@given(st.text(st.characters(max_codepoint=0x36F)))
def test_every_plain_phone_has_one_english_neighbour(label):
    for phone, _ in from_ipa(label) + from_sampa(label):
        assert len(nearest_english(phone)) == 1


@pytest.mark.parametrize(
    ("word", "language", "expected"),
    [
        ("photography", "en", "f ə t ɑ1 ɡ ɹ ə f i"),
        ("Butter", "en", "b ʌ1 t ɚ"),
        ("of", "en", "ə v"),
        ("blorp", "en", "b l ɔ1 ɹ p"),
        ("pomme", "fr", "p ɔ1 m"),
    ],
)
def test_words_are_pronounced_with_their_stress(word, language, expected):
    assert shown(pronounce(word, language)[0]) == expected


def test_a_name_with_foreign_letters_is_not_spelt_out():
    assert pronounce("Nguyễn") == pronounce("Nguyen")
