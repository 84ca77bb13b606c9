import pytest

from mien.errors import InputError, MienWarning
from mien.script import Begin, Feel, Pause, read_script, sentences

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=["<speak>{}</speak>", "{}"], ids=["rooted", "rootless"])
def read(request):
    return lambda text: read_script(request.param.format(text), "a.xml")


def captions(script):
    return "|".join(" ".join(t.caption for t in phrase.tokens) for phrase in sentences(script))


def test_paragraphs_and_sentences(read):
    assert captions(read("<p><s>One</s><s>two\nthree</s></p><p>four</p>")) == "One|two three|four"


@pytest.mark.parametrize(
    ("attributes", "seconds"),
    [
        ("", [0.5]),
        ('time="250ms"', [0.25]),
        ("time='1.5s' strength='weak'", [1.5]),
        ('strength="x-strong"', [1.2]),
        ('strength="none"', []),
    ],
)
def test_break(read, attributes, seconds):
    script = read(f"cup<break {attributes}/>board")
    assert script.cues == tuple(Pause(1, length) for length in seconds)
    assert len(script.tokens) == 2


def test_emphasis(read):
    levels = ("strong", "moderate", "none", "reduced")
    tokens = read("".join(f'<emphasis level="{level}">a</emphasis>' for level in levels)).tokens
    assert [(t.stress, t.accent_marked, t.decibels) for t in tokens] == [
        *((2, False, 0), (1, False, 0), (0, True, 0), (0, True, -3))
    ]


def test_elements_inside_words_and_against_punctuation(read):
    script = read('"<emphasis>Now</emphasis>!" he said, un<emphasis>believ</emphasis>ably.')
    assert captions(script) == '"Now!" he said, unbelievably.'
    assert [token.stress for token in script.tokens] == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("attribute", "outer", "inner", "expected"),
    [
        ("rate", "slow", "200%", 1.5),
        ("rate", "+50%", "-50%", 0.75),
        ("rate", "2", "medium", 1),
        ("rate", "0%", "100%", 0.25),
        ("pitch", "+2st", "-0.5st", 1.5),
        ("pitch", "high", "80Hz", -12),
        ("pitch", "80Hz", "+80Hz", 0),
        ("pitch", "-50%", "+100%", 0),
        ("pitch", "+99st", "+1st", 12),
        ("range", "low", "+100%", 1.2),
        ("range", "default", "-4st", 0.5),
        ("volume", "soft", "+2.5dB", -3.5),
        ("volume", "silent", "+6dB", -80),
        ("volume", "loud", "10", -20),
    ],
)
def test_nested_prosody(read, attribute, outer, inner, expected):
    text = f'<prosody {attribute}="{outer}"><prosody {attribute}="{inner}">a</prosody></prosody> b'
    field = {"range": "pitch_range", "volume": "decibels"}.get(attribute, attribute)
    inside, after = read(text).tokens
    assert getattr(inside, field) == pytest.approx(expected)
    assert (after.rate, after.pitch, after.pitch_range, after.decibels) == (1, 0, 1, 0)


@pytest.mark.parametrize(
    ("kind", "form", "written", "said"),
    [
        ("characters", "", "a1-b", "A one dash B"),
        ("spell-out", "", "an ox", "A N O X"),
        ("digits", "", "1024", "one zero two four"),
        ("cardinal", "", "1999", "one thousand nine hundred ninety nine"),
        ("cardinal", "", "-1,200.05", "minus one thousand two hundred point zero five"),
        ("cardinal", "", "XIV", "fourteen"),
        ("ordinal", "", "22", "twenty second"),
        ("number", "ordinal", "3rd", "third"),
        ("fraction", "", "1+3/4", "one and three quarters"),
        ("date", "mdy", "2/1/2000", "February first two thousand"),
        ("date", "dmy", "2.1.1905", "the second of January nineteen oh five"),
        ("date", "yyyymmdd", "1960-09-10", "September tenth nineteen sixty"),
        ("date", "ym", "2024-03", "March twenty twenty four"),
        ("date", "", "????0922", "September twenty second"),
        ("date", "", "Sept 3, 1984", "September third nineteen eighty four"),
        ("date", "y", "1250", "twelve fifty"),
        ("time", "hms12", "2:05pm", "two oh five P M"),
        ("time", "hms24", "14:00:01", "fourteen hundred and one second"),
        ("time", "", "1'21\"", "one minute twenty one seconds"),
        ("duration", "h:m", "5:30", "five hours thirty minutes"),
        ("telephone", "", "+1 (555) 01-99", "plus one five five five zero one nine nine"),
        ("currency", "", "$1.5", "one dollar and fifty cents"),
        ("vxml:currency", "", "20 GBP", "twenty pounds"),
        ("expletive", "", "darn", "bleep"),
    ],
)
def test_say_as(read, kind, form, written, said):
    script = read(f'<say-as interpret-as="{kind}" format="{form}">{written}</say-as>')
    assert " ".join(token.say for token in script.tokens).split() == said.split()
    assert captions(script) == written


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<sub alias="a b c"> X  Y </sub>.', [("X", "a b"), ("Y.", "c")]),
        ('<sub alias="here">New York</sub>', [("New", "here"), ("York", "")]),
        ('<sub alias="the web">W3</sub>\'s', [("W3's", "the web's")]),
        ('5<sub alias="kilos">kg</sub>', [("5kg", "5 kilos")]),
        ('I <sub alias="love">♥</sub> it', [("I", None), ("love", None), ("it", None)]),
        ('$<say-as interpret-as="cardinal">5</say-as>', [("$5", None)]),
    ],
)
def test_a_reading_is_shared_among_the_written_words(read, text, words):
    assert [(token.caption, token.say) for token in read(text).tokens] == words


def test_phoneme_keeps_the_text_and_carries_the_sounds(read):
    tokens = read('<phoneme alphabet="ipa" ph="nu: \'j&#x254;k">New York</phoneme>, yes').tokens
    assert [(t.text, t.phones) for t in tokens] == [("New", "nuː"), ("York", "ˈjɔk"), ("yes", None)]


def test_what_is_never_spoken(read):
    text = '<meta name="a" content="b"/><metadata><x>no [joy]</x></metadata>a<mark name="m"/> '
    assert read(text + "<!-- no --><desc>no</desc><w>b</w><![CDATA[c & d]]>") == read(
        "a b c &amp; d"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<audio src="bell.wav">a b<desc>bell</desc></audio>', "is not played"),
        ('<lexicon uri="w.pls"/><lookup ref="w">a b</lookup>', "--lexicon"),
        ('<voice name="Kim">a b</voice>', "--voice"),
        ('a <lang xml:lang="fr-FR">b</lang>', "changes no language"),
        ("a <emphasys>b</emphasys>", "Did you mean 'emphasis'"),
        ('a <prosody rte="slow">b</prosody>', "attribute rte.*Did you mean 'rate'"),
        ('a <prosody contour="(0%,+20Hz)">b</prosody>', "contour"),
        ('a <say-as interpret-as="digts">b</say-as>', "Did you mean 'digits'"),
        ('a <say-as interpret-as="date">b</say-as>', "cannot read 'b' as date"),
        ('a <phoneme alphabet="x-sampa" ph="bi:">b</phoneme>', "read as usual"),
    ],
)
def test_what_cannot_be_done_warns_and_the_text_is_spoken(read, text, message):
    with pytest.warns(MienWarning, match=rf"a\.xml, line 2: .*{message}"):
        assert read("\n" + text) == read("a b")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<break time="-1s"/>', "0 seconds or more"),
        ('<break time="500"/>', 'time="500ms"'),
        ('<break strength="stong"/>', "Did you mean 'strong'"),
        ('<prosody rate="nan">a</prosody>', "x-slow"),
        ('<prosody pitch="3dB">a</prosody>', r"\+2st"),
        ("<emphasis>" * 65 + "</emphasis>" * 65, "limit of 64"),
    ],
)
def test_a_bad_value_names_its_line_and_the_fix(read, text, message):
    with pytest.raises(InputError, match=rf"a\.xml, line 2: .*{message}"):
        read("a\n" + text)


def test_alexas_emotions_show_in_face_and_voice(read):
    up, down = (
        read(f'<amazon:emotion name="{name}" intensity="high">a</amazon:emotion>')
        for name in ("excited", "disappointed")
    )
    assert (up.cues[0].emotion, down.cues[0].emotion) == ("happiness", "sadness")
    assert up.tokens[0].pitch > 0 > down.tokens[0].pitch


def test_cue_text_works_inside_elements(read):
    script = read('<prosody rate="slow">I [anger] *said*\n[think]so</prosody>')
    assert [(token.stress, token.rate) for token in script.tokens] == [
        *((0, 0.75), (1, 0.75), (0, 0.75))
    ]
    assert script.cues[:2] == (Feel(1, "anger", 1), Begin(2, 0, "thinking", place="a.xml, line 2"))
