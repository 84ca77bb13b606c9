"""The elements of SSML 1.1, and Alexa's. Nothing that an element points to is ever fetched."""

from dataclasses import replace

from mien.errors import InputError
from mien.script import sayas, values
from mien.script.manner import Manner, Saying
from mien.script.model import Pause
from mien.script.opened import Kind, Opened, Opening, nothing
from mien.script.prosody import clamped, with_prosody

_BREAKS = {"none": 0, "x-weak": 0.1, "weak": 0.25, "medium": 0.5, "strong": 0.8, "x-strong": 1.2}
_STRESS = {"strong": 2, "moderate": 1, "none": 0, "reduced": 0}
_LONGEST_READING = 100
"""In characters. No number, date or time is longer."""
_ALEXA_AMOUNTS = {"low": 0.4, "medium": 0.7, "high": 1.0}
_ALEXA_EMOTIONS = {"excited": ("happiness", 1), "disappointed": ("sadness", -1)}


def _break(at: Opening) -> Opened:
    strength, time = at.tag.choice("strength", _BREAKS, "medium"), at.tag.get("time")
    if not time and strength == "none":
        return Opened(at.manner)
    seconds = values.seconds(time, 'time="{}"') if time else _BREAKS[strength]
    if seconds >= 20 and not time[-1].isalpha():
        raise InputError(f'the time needs its unit. Write time="{time}ms" or time="{time}s".')
    return Opened(at.manner, (Pause(0, seconds),))


def _emphasis(at: Opening) -> Opened:
    level, manner = at.tag.choice("level", _STRESS, "moderate"), at.manner
    if _STRESS[level]:
        marked = manner.accent is not None
        return Opened(replace(manner, stress=_STRESS[level], accent_marked=marked))
    if level == "reduced":
        manner = clamped(replace(manner, rate=manner.rate * 1.1, decibels=manner.decibels - 3))
    return Opened(replace(manner, stress=0, accent=None, accent_marked=True))


def _prosody(at: Opening) -> Opened:
    if at.tag.get("duration"):
        at.warn('does not follow duration. Set the speed with rate, as in rate="80%".')
    if at.tag.get("contour"):
        at.warn("does not follow contour. Write the tune with <phrase> and <accent>.")
    return Opened(with_prosody(at.manner, at.tag))


def _said(manner: Manner, saying: Saying) -> Opened:
    return Opened(replace(manner, saying=manner.saying or saying, flowing=True))


def _sub(at: Opening) -> Opened:
    if "alias" not in at.tag.attributes:
        at.warn('has no alias, so its text is spoken. Write <sub alias="what to say">.')
        return Opened(at.manner)
    return _said(at.manner, Saying(lambda texts: sayas.shared(at.tag.get("alias"), len(texts))))


def _say_as(at: Opening) -> Opened:
    kind = at.tag.get("interpret-as").lower().removeprefix("vxml:")
    form = at.tag.get("format").lower()

    def words(texts: list[str]) -> list[str] | None:
        if kind in sayas.WORD_BY_WORD:
            return [sayas.WORD_BY_WORD[kind](text, form) or "" for text in texts]
        text = " ".join(texts)
        if len(text) <= _LONGEST_READING and (said := sayas.AS_A_WHOLE[kind](text, form)):
            return sayas.shared(said, len(texts))
        at.warn(f"cannot read {text[:40]!r} as {f'{kind} {form}'.strip()}, so it is read as usual.")
        return None

    if kind in sayas.WORD_BY_WORD or kind in sayas.AS_A_WHOLE:
        return _said(at.manner, Saying(words))
    if kind not in sayas.AS_USUAL:
        problem = f'does not know interpret-as="{kind[:40]}", so its text is read as usual.'
        at.unknown(problem, kind, [*sayas.WORD_BY_WORD, *sayas.AS_A_WHOLE, *sayas.AS_USUAL])
    return Opened(at.manner)


def _phoneme(at: Opening) -> Opened:
    groups = at.tag.get("ph").strip("/[]").translate(str.maketrans("':", "ˈː")).split()
    if not groups or at.tag.get("alphabet", "ipa").lower() != "ipa":
        at.warn('needs alphabet="ipa" and its sounds in ph, so its text is read as usual.')
        return Opened(at.manner)

    def phones(texts: list[str]) -> list[str] | None:
        if len(texts) in (1, len(groups)):
            return groups if len(texts) > 1 else ["".join(groups)]
        at.warn("is read as usual. Give ph one group of sounds for each word, with spaces between.")
        return None

    return _said(at.manner, Saying(phones=phones))


def _voice(at: Opening) -> Opened:
    at.warn("changes nothing: one voice speaks the whole script. Choose it with --voice.")
    return Opened(at.manner)


def _audio(at: Opening) -> Opened:
    at.warn("is not played; any text inside it is spoken in its place.")
    return Opened(at.manner)


def _unspoken(at: Opening) -> Opened:
    return Opened(replace(at.manner, unspoken=True))


def _lexicon(at: Opening) -> Opened:
    at.warn("is not read. Give your pronunciations with --lexicon.")
    return _unspoken(at)


def _alexa_emotion(at: Opening) -> Opened:
    emotion, sign = _ALEXA_EMOTIONS[at.tag.choice("name", _ALEXA_EMOTIONS, "")]
    amount = _ALEXA_AMOUNTS[at.tag.choice("intensity", _ALEXA_AMOUNTS, "medium")]
    manner, change = at.manner, sign * amount
    manner = replace(
        manner,
        rate=manner.rate * 1.12**change,
        pitch=manner.pitch + 2.5 * change,
        pitch_range=manner.pitch_range * 1.5**change,
        decibels=manner.decibels + 3 * change,
    )
    return at.span(clamped(manner), "portrayal", amount, emotion, 1)


def _alexa_effect(at: Opening) -> Opened:
    if at.tag.get("name").lower() != "whispered":
        at.warn('changes nothing here. The one effect is name="whispered".')
        return Opened(at.manner)
    return Opened(clamped(replace(at.manner, pitch_range=0.3, decibels=at.manner.decibels - 10)))


_FETCHING = ("fetchtimeout", "fetchhint", "maxage", "maxstale")
_CLIPPING = ("clipbegin", "clipend", "repeatcount", "repeatdur", "soundlevel", "speed")
_VOICE = ("name", "gender", "age", "variant", "languages", "language", "required", "ordering")

ELEMENTS = {
    "speak": Kind(nothing, ("version", "onlangfailure", "startmark", "endmark"), "block", False),
    "p": Kind(nothing, ("onlangfailure",), "block", False),
    "s": Kind(nothing, ("onlangfailure",), "block", False),
    "break": Kind(_break, ("time", "strength"), "loose", False),
    "emphasis": Kind(_emphasis, ("level",)),
    "prosody": Kind(_prosody, ("rate", "pitch", "range", "volume", "duration", "contour")),
    "say-as": Kind(_say_as, ("interpret-as", "format", "detail")),
    "sub": Kind(_sub, ("alias",)),
    "phoneme": Kind(_phoneme, ("ph", "alphabet", "type")),
    "token": Kind(nothing, ("role", "onlangfailure"), "loose", False),
    "w": Kind(nothing, ("role", "onlangfailure"), "loose", False),
    "lang": Kind(nothing, ("onlangfailure",), "loose", False),
    "voice": Kind(_voice, (*_VOICE, "onvoicefailure"), "loose", False),
    "mark": Kind(nothing, ("name",), "tight", False),
    "audio": Kind(_audio, ("src", *_FETCHING, *_CLIPPING), "loose", False),
    "desc": Kind(_unspoken, (), "loose"),
    "lexicon": Kind(_lexicon, ("uri", "type", "alphabet", *_FETCHING), "loose"),
    "lookup": Kind(nothing, ("ref",), "loose", False),
    "meta": Kind(_unspoken, ("name", "content", "http-equiv"), "loose", False),
    "metadata": Kind(_unspoken, (), "loose"),
    "amazon:emotion": Kind(_alexa_emotion, ("name", "intensity"), "loose"),
    "amazon:effect": Kind(_alexa_effect, ("name",), "loose"),
}
