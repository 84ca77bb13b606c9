"""What can be told about an English word from its spelling: its class and its stem."""

import re
from functools import lru_cache
from typing import NamedTuple

_CLOSED = {
    "article": "a an the",
    "possessive": "my your his its our their thy",
    "subject": "i he she we they thou ye",
    "pronoun": "you it her",
    "object": "me him us them thee em",
    "own": "mine yours hers ours theirs thine myself yourself himself herself itself ourselves"
    " yourselves themselves oneself thyself",
    "demonstrative": "this that these those",
    "be": "am is are was were be been being",
    "have": "have has had having hath hast",
    "do": "do does did doth dost",
    "modal": "can could may might must shall should will would ought shalt wilt",
    "not": "not",
    "preposition": "of to in for at by from with as than into unto onto upon per via",
    "particle": "on up down out off over about through away back around along round",
    "relation": "above across after against among amongst before behind below beneath beside"
    " between beyond despite during except inside near outside toward towards under unlike within"
    " without throughout like",
    "and": "and or but nor",
    "link": "if because although though unless until till while whilst since whether whereas so",
    "wh": "who whom whose what which when where why how",
    "there": "there here",
    "then": "then now yet thus",
    "one": "one ones",
    "quantifier": "some any each such much more most other another same own",
    "indefinite": "something someone somebody anything anyone anybody somewhere anywhere",
}
_OPEN = {
    "negative": "no never nothing nobody none neither nowhere cannot hardly scarcely",
    "total": "all every both either everything everyone everybody everywhere always whole many few"
    " several",
    "degree": "very too quite rather really just only even almost also still ever enough less least"
    " indeed again once already often soon perhaps maybe however therefore instead",
    "interjection": "oh ah yes yeah well okay ok hello hi hey please alas wow sorry thanks",
    "title": "mr mrs ms miss dr sir madam lady lord captain professor aunt uncle saint st",
    "number": "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
    " hundred thousand million billion half dozen first second third fourth fifth",
    "saying": "said says asked replied answered cried exclaimed whispered shouted added continued"
    " remarked muttered murmured inquired observed repeated",
    "light": "get gets got getting go goes going gone went come comes came coming make makes made"
    " making take takes took taken taking put puts give gives gave given let keep kept seem seems"
    " seemed become became began used",
    "verb": "know knew known think thought see saw seen say tell told want need like love hate look"
    " feel felt find found hear heard leave left bring brought buy bought stand stood sit sat run"
    " ran hold held speak spoke spoken write wrote written read eat ate drink meet met send sent"
    " fall fell grow grew draw drew throw threw catch caught lose lost mean meant believe suppose"
    " hope wish try ask help call show pay paid understand remember forget prefer lay led rose"
    " done",
    "vague": "thing things man men people way time times place day days kind sort part side fact"
    " matter person fellow stuff",
    "adjective": "good bad great little small big large old new young long short high low poor dear"
    " best better worse worst last next right wrong true real sure certain full free strong deep"
    " hard easy fine nice happy sad strange dark bright cold hot warm black white red green blue"
    " yellow brown grey gray early late dead open heavy sweet pretty",
}
_KINDS = {word: kind for kind, words in (_OPEN | _CLOSED).items() for word in words.split()}
_ENDINGS = (
    ("adverb", ("ly",)),
    ("participle", ("ing",)),
    ("past", ("ed",)),
    ("noun", ("ion", "ions", "ment", "ments", "ness", "ity", "ance", "ence", "ship", "ism", "ure")),
    ("adjective", ("ous", "ful", "less", "ive", "able", "ible", "al", "ic", "ish", "est")),
    ("plural", ("s",)),
)
_IRREGULAR = {
    form: forms.split("/")[0]
    for forms in (  # noqa: SIM905
        "man/men woman/women child/children foot/feet tooth/teeth mouse/mice wife/wives"
        " go/went/gone/goes/going come/came make/made take/took/taken give/gave/given get/got"
        " know/knew/known think/thought see/saw/seen say/said tell/told feel/felt find/found"
        " hear/heard bring/brought buy/bought stand/stood sit/sat run/ran hold/held keep/kept"
        " speak/spoke/spoken write/wrote/written eat/ate/eaten drink/drank meet/met send/sent"
        " fall/fell/fallen grow/grew/grown draw/drew/drawn throw/threw/thrown catch/caught"
        " lose/lost pay/paid sell/sold teach/taught win/won drive/drove/driven break/broke/broken"
        " steal/stole/stolen sing/sang/sung sleep/slept choose/chose/chosen build/built"
    ).split()
    for form in forms.split("/")[1:]
}
_CLITIC = re.compile(r"'(?:s|m|re|ve|d|ll)$")
_INFLECTION = re.compile(r"(?<=\w{3})(?:ing|ed|(?<![su])s)$")
_LONGEST = 40

AUXILIARIES = frozenset({"be", "have", "do", "modal", "denial"})
PRONOUNS = frozenset({"subject", "pronoun", "object"})


class Entry(NamedTuple):
    """`key` is the word in lower case, and `base` is that without `'s`, `'ll` and the like."""

    key: str
    base: str
    stem: str
    kind: str
    content: bool
    """It names something, and so it can be new or given."""


def look_up(text: str) -> Entry:
    return _entry(text[:_LONGEST].casefold().replace("’", "'"))


@lru_cache(maxsize=4096)
def _entry(key: str) -> Entry:
    base = _CLITIC.sub("", key)
    kind = _kind(base)
    return Entry(key, base, _stem(base), kind, kind not in _CLOSED and kind != "denial")


def _kind(word: str) -> str:
    if word in _KINDS:
        return _KINDS[word]
    if word.endswith("n't"):
        return "denial"
    if any(char.isdigit() for char in word):
        return "number"
    endings = (kind for kind, ends in _ENDINGS if len(word) > 4 and word.endswith(ends))
    return next(endings, "word")


def _stem(word: str) -> str:
    """Return the same letters for `hate`, `hates`, `hated` and `hating`."""
    stem = _INFLECTION.sub("", _IRREGULAR.get(word, word))
    if len(stem) > 3:
        stem = stem.removesuffix("e")
    if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1].isalpha():
        stem = stem[:-1]
    return stem[:-1] + "i" if stem.endswith("y") else stem
