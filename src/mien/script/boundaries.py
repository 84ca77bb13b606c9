"""Telling where a sentence ends, when full stops also close abbreviations and initials."""

import re

from mien.script.model import Token


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_LEADING = _set(
    "mr mrs ms mx messrs mme mlle prof rev fr hon sen gov pres capt lt sgt cpl cmdr adm supt mt"
    " vs v e.g i.e cf viz approx ca"
)
_RANKS = _set("Gen Col Maj Rep Det Insp Ft")
_BEFORE_NUMBERS = _set(
    "no nos fig figs vol vols p pp ch chap sec art ext apt rm tel est op eq ver mar"
    " jan feb apr jun jul aug sep sept oct nov dec"
)
_EITHER = _set(
    "dr st jr sr inc ltd co corp bros dept univ assn ave rd blvd ln hwy esq al govt misc"
    " ft lb lbs oz hr hrs min mins yr yrs tbsp tsp sq pt qt mi mph"
)
_DAYS = _set("Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun")
_CLOSING = _set("etc a.m p.m")
_AFTER_TIMES = re.compile(r"[A-Z]{3,4}|\w+day|Eastern|Central|Mountain|Pacific")
_OPENERS = _set(
    "A After All Also An And Are As At Be Because Before But Call Can Come Could Did Do Does Don"
    " Everyone For Go He Her Here His How However I If In Is It Its Just Let Many Maybe Most My"
    " Next No Nobody Not Now Of On One Our Please See She So Some Take Thank Thanks That The"
    " Their Then There These They This Those Today Turn Was We Well Were What When Where Which"
    " While Who Why With Would Yes Yet You Your"
)
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")
_STOPS = re.compile(r"[!?。！？؟।‽]")


def ends_sentence(token: Token, following: Token | None) -> bool | None:
    """Say whether `token` ends a sentence, or None where that takes the word that follows."""
    after, word = token.after, token.text.lower()
    stopped = _STOPS.search(after)
    if not (stopped or "." in after or "…" in after):
        return None if following is None else False
    if after.rstrip("\"”’')»").endswith((",", ";", ":")):
        return None if following is None else False
    short = not stopped and after.count(".") == 1 and _is_short_form(token.text)
    trails = not stopped and (".." in after or "…" in after)
    trails |= token.text == "in" and not stopped  # Inches, if the sentence goes on.
    if not (short or trails or (stopped and after[-1] in "\"”’')»")):
        return True
    if following is None:
        return None
    if not short:
        return not following.text[0].islower()
    if word in _LEADING or token.text in _RANKS:
        return False
    if word in _BEFORE_NUMBERS and token.text != "P":
        return not any(char.isdigit() for char in following.text)
    if not following.text[0].isupper() or (len(following.text) == 1 and following.after == "."):
        return False
    if word in _CLOSING or token.text == "I":
        return not _AFTER_TIMES.fullmatch(following.text)
    return re.split("['’]", following.text)[0] in _OPENERS


def _is_short_form(text: str) -> bool:
    return (
        any(text.lower() in known for known in (_LEADING, _BEFORE_NUMBERS, _EITHER, _CLOSING))
        or text in _RANKS
        or text in _DAYS
        or (len(text) == 1 and text.isupper())
        or bool(_DOTTED.fullmatch(text))
    )
