"""Abbreviations, some of which depend on their neighbours, single letters and Roman numerals."""

import re

from mien.script import numerals
from mien.speech.reading import numbers, tables
from mien.speech.reading.place import Place

_ALWAYS = tables.table("""
    mr mister; mrs missus; mx mix; messrs messers; mme madame; jr junior; etc et cetera
    e.g for example; i.e that is; vs versus; approx approximately; dept department
    blvd boulevard; hwy highway; ltd limited; govt government; assn association
    misc miscellaneous; sgt sergeant; capt captain; cmdr commander; cpl corporal
    supt superintendent; w/o without; n/a N A; and/or and or; ok okay; ph.d P H D; phd P H D
    lbs pounds; mph miles per hour; tbsp tablespoon; tsp teaspoon; km kilometers; kg kilograms
    phds P H D's; json jay son; c/o care of; b/c because; esq esquire; viz namely; cf compare
""")
_CAPITALISED = tables.table("""
    Ms miz; Prof professor; Sr senior; Mt mount; Lt lieutenant; Inc incorporated
    Corp corporation; Bros brothers; Ave avenue; Rd road; Ln lane; Univ university
""")
_TITLES = tables.table("""
    Gen general; Col colonel; Maj major; Rep representative; Sen senator; Gov governor
    Pres president; Rev reverend; Hon honorable; Fr father; Adm admiral; Det detective
    Insp inspector; Ft fort; v versus
""")
_BEFORE_NUMBERS = tables.table("""
    no number; nos numbers; fig figure; figs figures; vol volume; p page; pp pages; ch chapter
    chap chapter; sec section; art article; ext extension; apt apartment; rm room; tel telephone
    est established; ca circa; op opus; eq equation; ver version
""")
_DAYS = tables.table("""
    Mon Monday; Tue Tuesday; Tues Tuesday; Wed Wednesday; Thu Thursday; Thur Thursday
    Thurs Thursday; Fri Friday; Sat Saturday; Sun Sunday
""")
_NUMBERED = tables.words(
    "war chapter part act scene phase stage type volume vol book section class level title"
    " grade episode article appendix bowl apollo tier"
)
_LABELLED = _NUMBERED + tables.words(
    "plan vitamin option exhibit letter group point an the row gate model team figure table"
    " answer hepatitis block size"
)
_MONARCHS = tables.words(
    "Henry Elizabeth Charles George Edward Louis Richard James William Paul Napoleon Philip"
    " Francis Leo Benedict Pius Peter Alexander Nicholas Catherine Ramses"
)


def read(place: Place) -> str | None:
    text, lower = place.text, place.text.lower()
    carries_on = place.is_dotted and not place.token.ends_sentence
    if lower in ("dr", "st"):
        return _title_or_street(place)
    if lower == "w" and place.token.after.startswith("/"):
        return "with"
    if text == "NET" and place.token.before.endswith("."):
        return "dot net"
    if lower in _BEFORE_NUMBERS and carries_on and place.next[:1].isdigit():
        return _BEFORE_NUMBERS[lower]
    if text in _TITLES and carries_on:
        return _TITLES[text]
    if text in _DAYS and (carries_on or text not in ("Sat", "Sun", "Wed")):
        return _DAYS[text]
    if text == "WHO" and place.previous.lower() == "the" and not place.is_shouted:
        return "W H O"
    if text in ("A", "B", "C", "D") and re.fullmatch("-[.,!?]?", place.token.after):
        return f"{text} minus"
    if text == "n" and place.token.after.startswith(("'", "’")):
        return "and"
    if text == "Co" and place.is_dotted:
        return "company"
    if text == "sq":
        return "square"
    if text == "A" or (text == "a" and place.previous.lower() in ("vitamin", "plan", "letter")):
        return "A" if text == "a" or _is_letter_a(place) else "a"
    return _ALWAYS.get(lower) or _CAPITALISED.get(text) or _roman(place)


def _title_or_street(place: Place) -> str:
    title, street = ("doctor", "drive") if place.text.lower() == "dr" else ("saint", "street")
    previous = place.previous
    after_name = previous[:1].isdigit() or (previous[:1].isupper() and bool(place.near(-2)))
    if place.next[:1].isupper():
        numbered = after_name and place.near(-2).isdigit() and title == "saint"
        return street if numbered or re.fullmatch("[NS][EW]", place.next) else title
    return street if after_name or previous[:1].isupper() or title == "saint" else title


def _is_letter_a(place: Place) -> bool:
    if place.token.after or not place.next or place.previous.lower() in _LABELLED:
        return True
    if place.next.lower() in ("and", "or", "is", "to", "was", "&"):
        return True
    return place.previous.islower() and place.next.islower()


def _roman(place: Place) -> str | None:
    text, previous = place.text, place.previous
    value = numbers.roman(text)
    if value is None:
        return None
    is_pronoun = text == "I" and not (
        previous[:1].isupper() and (not place.next or previous == "War" or previous in _MONARCHS)
    )
    if is_pronoun:
        return None
    if previous.lower() in _NUMBERED:
        return numerals.cardinal(value)
    if previous in _MONARCHS and not (len(text) == 1 and place.is_dotted and place.next):
        return f"the {numerals.ordinal(value)}"
    if len(text) > 1 and text not in ("IV", "XL", "XX", "XXX", "LI") and not place.is_shouted:
        return numerals.cardinal(value)
    return None
