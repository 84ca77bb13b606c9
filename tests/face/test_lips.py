import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mien import Actor, InputError
from mien.face import coarticulation, spline
from mien.face.channel import Face
from mien.face.lip_rules import read_lip_rules
from mien.face.mouth_track import mouth_track
from mien.performance import Phone
from mien.timeline import Envelope

RULES = read_lip_rules()


def phones(text, length=0.085):
    """Phones from half a second on; a leading ' marks main stress."""
    return [
        Phone(name.strip("'"), 0.5 + i * length, 0.5 + (i + 1) * length, int(name[0] == "'"))
        for i, name in enumerate(text.split())
    ]


def track(text, length=0.085):
    spoken = phones(text, length)
    return mouth_track(spoken, [0] * len(spoken), RULES)


def unit(targets, name):
    return targets[:, RULES.units.index(name)]


def passes(text, *steps, length=0.085):
    run = track(text, length)
    targets = coarticulation.with_effort(run, RULES)
    for step in steps:
        targets = step(targets, run, RULES)
    return targets


def curves(spoken, fps=30, signal=None):
    face = Face(RULES, fps)
    face.speak(spoken, [0] * len(spoken), 0)
    if signal:
        face.pulse(signal, Envelope(-1, 0, 9, 10))
    frames = range(int((spoken[-1].end + 0.5) * fps))
    return face.take(frames, np.zeros((len(frames), 2))).curves


def test_the_l_of_julia_takes_the_pucker_of_its_vowel_and_some_lingers():
    julia = "dʒ 'u l j ə"
    assert unit(passes(julia), "AU18")[2] == 0
    first = unit(passes(julia, coarticulation.coarticulated), "AU18")
    assert 0.6 * first[1] < first[2] < first[1]
    timed = passes(julia, coarticulation.coarticulated, coarticulation.given_time)
    assert unit(timed, "AU18")[4] > first[4] == 0


def test_the_vowel_of_pop_is_altered_by_its_two_closures():
    pop, top, tot = (
        coarticulation.articulate(track(word), RULES)[1] for word in ("p 'ɔ p", "t 'ɔ p", "t 'ɔ t")
    )
    for name in ("AU18", "AU26"):
        column = RULES.units.index(name)
        assert pop[column] < top[column] < tot[column]


def test_a_spoken_julia_prefers_popcorn_shows_both_effects():
    def peak(take, phone, name):
        found = next(p for p in take.phones if p.phone in phone)
        return take.curves[name][round(found.start * 60) : round(found.end * 60)].max()

    julia, delia, pop, tot = (
        Actor(voice="espeak", fps=60).perform(text)
        for text in ("Julia prefers popcorn.", "Delia prefers popcorn.", "Popcorn.", "Totcorn.")
    )
    assert peak(julia, "l", "AU18") > 0.5 > 0.1 > peak(delia, "l", "AU18")
    assert peak(pop, "ɑɒ", "AU26") < 0.92 * peak(tot, "ɑɒ", "AU26")


def test_a_vowel_reaches_five_phones_ahead_and_no_further():
    pucker = unit(passes("i k s t s t s u", coarticulation.coarticulated), "AU18")
    assert pucker[1] == 0
    assert pucker[2] > 0.2


def test_a_highly_visible_consonant_is_not_deformed_and_blocks_the_vowel():
    pucker = unit(passes("s f u", coarticulation.coarticulated), "AU18")
    assert list(pucker[:2]) == [0, 0]


def test_rounding_starts_before_its_vowel():
    spoken = phones("'i t 'u", 0.1)
    pucker = curves(spoken, 100)["AU18"]
    assert pucker[round((spoken[2].start - 0.1) * 100)] > 0.25


def test_fast_speech_moves_less():
    slow, fast = (curves(phones("t 'ɑ t 'ɑ t 'ɑ t", n), 120)["jawOpen"] for n in (0.12, 0.05))
    assert fast.max() < 0.85 * slow.max()


def test_stress_and_loudness_drop_the_jaw_further():
    jaw = unit(passes("t 'ɑ t ɑ t"), "AU26")
    assert jaw[1] > 1.3 * jaw[3]
    quiet, loud = mouth_track(phones("ɑ ɑ"), [-6, 4], RULES)
    assert loud.jaw > 1.15 * quiet.jaw


def test_the_jaw_moves_once_a_syllable():
    jaw = curves(phones("s t ɹ 'ɛ k s t s"), 200)["jawOpen"]
    peaks = (jaw[1:-1] > jaw[:-2]) & (jaw[1:-1] >= jaw[2:]) & (jaw[1:-1] > 0.6 * jaw.max())
    assert peaks.sum() == 1


@given(
    st.lists(
        st.tuples(st.sampled_from([*"pbmfvɑuisʃwθ", "aɪ"]), st.floats(0.02, 0.3)),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from([12, 24, 25, 29.97, 30, 60]),
)
def test_a_closure_is_never_lost_between_frames_or_under_an_expression(sounds, fps):
    ends = 0.5 + np.cumsum([length for _, length in sounds])
    spoken = [Phone(name, end - n, end, 1) for (name, n), end in zip(sounds, ends, strict=True)]
    face = curves(spoken, fps, signal={"AU10": 0.8, "AU25": 1.0, "AU26": 0.5})
    assert (face["mouthClose"] <= face["jawOpen"]).all()
    assert all(((curve >= 0) & (curve <= 1)).all() for curve in face.values())
    opening = face["jawOpen"] - face["mouthClose"] + face["mouthUpperUpLeft"] + face["mouthFunnel"]
    times = np.arange(len(opening)) / fps
    slack = 0.5 / fps + 0.013
    for phone in spoken:
        if phone.phone in "pbm":
            near = (times >= phone.start - slack) & (times <= phone.end + slack)
            assert opening[near].min() < 1e-6


@pytest.mark.parametrize(
    ("phone", "clusters"),
    [
        ("pʰ", ["closed"]),
        ("uː", ["oo"]),
        ("ɑ̃", ["ah"]),
        ("t͡ʃ", ["sh"]),
        ("aʊ", ["ah", "book"]),
        ("ǃ", ["hidden"]),
    ],
)
def test_any_ipa_phone_has_a_shape(phone, clusters):
    assert [shape.cluster.name for shape in track(phone)] == clusters


def test_the_spline_follows_high_regions_more_closely_and_never_overshoots():
    keys = np.repeat([[0.0], [0.0], [1.0], [0.0], [0.0]], 3, axis=1)
    times = np.linspace(-1, 5, 601)
    high, medium, low = spline.smooth(np.arange(5.0), keys, np.array([2.5, 1, 0.4]), times).T
    assert 1 > high.max() > medium.max() > low.max() > 0.5
    assert times[high.argmax()] == pytest.approx(2)
    assert high.min() == 0
    assert np.abs(np.diff(high, 2)).max() < 1e-3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lips_file_changes_only_what_it_names(tmp_path, encoding):
    file = tmp_path / "lips.toml"
    file.write_bytes("[clusters.ah]\r\nshape = { AU26 = 0.1 }\r\n".encode(encoding))
    usual, changed = (Actor(voice="espeak", lips=f).perform("Far.") for f in (None, file))
    assert changed.curves["AU26"].max() < 0.5 * usual.curves["AU26"].max()
    assert np.array_equal(changed.curves["AU25"], usual.curves["AU25"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n[timing]\nleed = 0.1", r"line 3: timing.leed is not known. Did you mean 'lead'"),
        ("[clusters.oo]\n# shape\n\nshape = { AU18 = 7 }", r"line 4: .*AU18 must be a number"),
        ("[clusters.ah]\n[clusters.new]\nphones = 'q'", r"line 2: clusters.new.deformable must"),
        ("[units]\nAU26 = { region = 'top' }", r"line 2: .*must be one of: high, medium, low"),
        ("[timing\n", r"not valid TOML.*line 1"),
    ],
)
def test_a_fault_in_a_lips_file_is_placed(tmp_path, text, message):
    (tmp_path / "lips.toml").write_text(text)
    with pytest.raises(InputError, match=r"lips\.toml.*" + message):
        read_lip_rules(tmp_path / "lips.toml")
