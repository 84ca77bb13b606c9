import numpy as np
import pytest
from speech.recorded import arctic, closures, joined, music, read, write

from mien.errors import InputError

WORDS = [(0.1, 0.5, "Bob's"), (0.5, 0.6, "sp"), (0.6, 1.0, "chair")]
EDGES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.9, 1.0]
PHONES = [("b", 0), ("ɑ", 1), ("b", 0), ("z", 0), ("tʃ", 0), ("ɛ", 1), ("ɹ", 0)]
BOBBY = "b ɑ b i ɹ ɪ p t ð ə l ɛ dʒ ɚ"
MARY = "m ə r i r o l d θ ə b œ r l"


def tier(labels):
    return list(zip(EDGES, EDGES[1:], labels.split(), strict=False))


def grid(tiers, end=1.0, start=0.0):
    """Return a TextGrid in the long format."""
    rows = ['File type = "ooTextFile"', 'Object class = "TextGrid"', ""]
    rows += [f"xmin = {start}", f"xmax = {end}", "tiers? <exists>", f"size = {len(tiers)}"]
    rows += ["item []:"]
    for number, (name, labels) in enumerate(tiers.items(), 1):
        rows += [f"item [{number}]:", 'class = "IntervalTier"', f'name = "{name}"']
        rows += [f"xmin = {start}", f"xmax = {end}", f"intervals: size = {len(labels)}"]
        for n, (a, b, text) in enumerate(labels, 1):
            quoted = text.replace('"', '""')
            rows += [f"intervals [{n}]:", f"xmin = {a}", f"xmax = {b}", f'text = "{quoted}"']
    return "\n".join(rows)


@pytest.fixture
def timed(tmp_path):
    def run(content, text=None, audio=None, encoding="utf-8"):
        (tmp_path / "a.TextGrid").write_text(content, encoding)
        file = write(tmp_path / "a.wav", music(1) if audio is None else audio)
        return read(file, text, tmp_path / "a.TextGrid")

    return run


def spans(items):
    return [(item.start, item.end, item.text) for item in items]


@pytest.mark.parametrize("names", [("words", "phones"), ("A", "B"), ("ORT-MAU", "MAU")])
@pytest.mark.parametrize(
    "labels",
    [
        "B AA1 B Z sil CH EH1 R",
        "b aa b z pau ch eh r",
        "b ˈɑː b z sp t͡ʃ ˈɛ ɹ",
        "b ɑ b z # ʧ ɛ ɹ",
        'b "A: b z <p:> tS "E r\\',
    ],
)
def test_any_alphabet_and_any_tier_names(timed, labels, names):
    said, warned = timed(grid(dict(zip(names, (WORDS, tier(labels)), strict=True))))
    assert not warned
    assert spans(said.words) == [WORDS[0], WORDS[2]]
    assert [(p.phone, p.stress) for p in said.phones] == PHONES
    assert (said.phones[4].start, said.phones[4].end) == (0.6, 0.7)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \n\n\t"),
        lambda text: text.replace("0.1", "1e-01"),
        lambda text: text.replace("0.", "0,"),
        lambda text: text.replace(" = ", "="),
        lambda text: text.replace("item []:", "! 2 notes\nitem []:"),
    ],
)
def test_any_layout(timed, change):
    content = change(grid({"words": WORDS, "phones": tier("b ɑ b z sp tʃ ɛ ɹ")}))
    said, _ = timed(content, encoding="utf-16")
    assert spans(said.words) == [WORDS[0], WORDS[2]]
    assert [(p.phone, p.stress) for p in said.phones] == PHONES


@pytest.mark.parametrize("tiers", [{}, {"words": WORDS}], ids=["phones", "both"])
def test_a_transcript_gives_the_spelling_and_is_checked(timed, tiers):
    content = grid(tiers | {"phones": tier("B AA1 B Z sil CH EH1 R")})
    said, warned = timed(content, "BOB'S “chair”!")
    assert not warned
    assert spans(said.words) == [(0.1, 0.5, "BOB'S"), (0.6, 1.0, "chair")]
    _, (warning,) = timed(content, "Nothing like it at all.")
    assert "transcript does not match" in warning
    assert "a.TextGrid" in warning


def test_a_number_takes_the_time_of_all_its_words(timed):
    words = [(0.1, 0.3, "twenty"), (0.3, 0.5, "one"), (0.6, 1.0, "chairs")]
    said, warned = timed(grid({"words": words}), "21 chairs")
    assert not warned
    assert spans(said.words) == [(0.1, 0.5, "21"), (0.6, 1.0, "chairs")]


def test_a_word_without_phones_is_given_some(timed):
    said, _ = timed(grid({"words": WORDS, "phones": tier("spn spn spn spn sil CH EH1 R")}))
    assert [(p.phone, p.stress) for p in said.phones] == PHONES
    assert (said.phones[0].start, said.phones[3].end) == (0.1, 0.5)


@pytest.mark.parametrize("each", [1, 10], ids=["sentences", "one long passage"])
def test_whole_sentences_as_labels_are_aligned(timed, data, each):
    lines = arctic(data)[:10]
    parts = [joined(*lines[at : at + each]) for at in range(0, 10, each)]
    edges = np.cumsum([0] + [len(part.audio) / 16_000 for part in parts])
    labels = [(edges[n], edges[n + 1], " ".join(p.text.split())) for n, p in enumerate(parts)]
    whole = joined(*lines)
    said, warned = timed(grid({"Speaker 1": labels}, edges[-1]), audio=whole.audio)
    assert not warned
    assert [word.caption for word in said.words] == whole.text.split()
    assert all(closures(said.phones, whole.labels))


def test_a_grid_of_another_length_is_named(timed):
    with pytest.raises(InputError, match=r"a\.TextGrid.*3\.00 s.*a\.wav lasts 1\.00 s"):
        timed(grid({"words": [(1, 3, "late")]}, 3))
    _, (warning,) = timed(grid({"words": WORDS}), audio=music(4))
    assert "runs to 1.00 s" in warning


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a TextGrid"),
        ("start,end,word\n0,1,hello", "not a TextGrid"),
        (grid({"words": WORDS})[:-50], "cut short in tier 'words'"),
        (grid({"words": [(0, 1, "")]}), "no interval tier"),
        (grid({}), "no interval tier"),
        (grid({"words": [(0.5, 0.2, "back")]}), "ends before it starts"),
    ],
)
def test_a_bad_grid_is_named(timed, content, cause):
    with pytest.raises(InputError, match=rf"a\.TextGrid.*{cause}"):
        timed(content)


def test_every_public_grid(data, tmp_path):
    folder = data / "textgrid"
    bobby, mary = folder / "bobby.wav", folder / "mary.wav"
    second, two, minute = (
        write(tmp_path / f"{s}.wav", np.resize(music(1), round(s * 16_000)))
        for s in (1, 1.9, 63.66)
    )
    expected = {
        "bobby_phones": (bobby, "", BOBBY, 0.0647),
        "bobby_phones_elan": (bobby, "", BOBBY, 0.0647),
        "bobby_words_with_newlines": (bobby, "BOBBY RIPPED THE LEDGER", BOBBY, 0.0647),
        "mary": (mary, "mary rolled the barrel", MARY, 0.3154),
        "mary_longfile": (mary, "mary rolled the barrel", MARY, 0.3154),
        "mary_with_negative_zero": (mary, "mary rolled the barrel", MARY, 0.3154),
        "mfa_LJ001-0002": (two, "in being comparatively modern", "ɪ n b i ɪ ŋ k ə m p", 0.0),
        "long_format": (minute, "RIGHT THEN I'LL JUST PUT IT", "ɹ aɪ t ð ɛ n", 3.0),
        "short_format": (minute, "RIGHT THEN I'LL JUST PUT IT", "ɹ aɪ t ð ɛ n", 3.0),
        "vietnamese": (second, "ở địa bàn vùng núi", "", 0.2846),
    }
    assert set(expected) == {file.stem for file in folder.glob("*.TextGrid")}
    for name, (audio, words, phones, start) in expected.items():
        said, warned = read(audio, None, folder / f"{name}.TextGrid")
        assert not warned, name
        assert " ".join(word.text for word in said.words).startswith(words), name
        assert " ".join(phone.phone for phone in said.phones).startswith(phones), name
        assert said.phones[0].start == pytest.approx(start, abs=1e-3), name
