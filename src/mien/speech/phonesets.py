"""Phone alphabets: ARPAbet, X-SAMPA and any language's IPA, to and from Mien's plain IPA."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

Sound = tuple[str, int]
"""A phone in IPA, and its stress: 1 (main), 2 or 0."""


def _table(pairs: str) -> dict[str, str]:
    items = pairs.split()
    return dict(zip(items[::2], items[1::2], strict=True))


_ENGLISH = _table(
    "AA ɑ  AE æ  AH ʌ  AO ɔ  AW aʊ  AY aɪ  EH ɛ  ER ɝ  EY eɪ  IH ɪ  IY i  OW oʊ  OY ɔɪ  UH ʊ  UW u "
    "B b  CH tʃ  D d  DH ð  F f  G ɡ  HH h  JH dʒ  K k  L l  M m  N n  NG ŋ  P p  R ɹ  S s  SH ʃ "
    "T t  TH θ  V v  W w  Y j  Z z  ZH ʒ"
)
_ARPABET = _ENGLISH | _table(
    "AX ə  AXR ɚ  AX-H ə  IX ɨ  UX ʉ  DX ɾ  NX n  EL l  EM m  EN n  ENG ŋ  HV h  H h  WH w  Q ʔ "
    "BCL b  DCL d  GCL ɡ  PCL p  TCL t  KCL k  TQ t"
)
_REDUCED = {"ʌ": "ə", "ɝ": "ɚ"}

# The English phone that sounds most like each IPA letter.
_NEAREST = {ipa: name for name, ipa in _ENGLISH.items()} | {
    letter: name
    for name, letters in _table(
        "AA aɒɶ  AH əɐɘɤ  EH e  ER ɚɜɞœø  IH ɨᵻʏ  OW o  UH ɵᵿ  UW ʉɯy  B ɓʙ  CH ʧʨ  D ɾɽɖɗ  F ɸ "
        "G ɣɢɠʛɟ  HH xχħɦçʜɧ  JH ʤʥʄ  K qc  L ɫɭʟɺ  M ɱ  N ɳɲ  NG ɴ  P ʘ  R rʁʀɻʕʢ  S ʦ  SH ʂɕɬ "
        "T ʈʔʡǀǁǂǃ  V βʋⱱ  W ʍɥɰ  Y ʝʎ  Z ʣ  ZH ʐʑɮ"
    ).items()
    for letter in letters
}
_VOWELS = frozenset(ipa for ipa, name in _NEAREST.items() if name[0] in "AEIOU")
_PAIRS = {ipa: ipa for ipa in _ENGLISH.values() if len(ipa) == 2} | _table(
    "əʊ oʊ  ɐʊ oʊ  ow oʊ  əw oʊ  ou oʊ  ej eɪ  ei eɪ  ɛɪ eɪ  ɛi eɪ  aj aɪ  ɑj aɪ  ai aɪ  ɑɪ aɪ "
    "aw aʊ  au aʊ  ɑʊ aʊ  ɔj ɔɪ  oj ɔɪ  oɪ ɔɪ  oi ɔɪ  ɔi ɔɪ  ɔʏ ɔɪ  ɔø ɔɪ"
)
_SPELLINGS = str.maketrans({"g": "ɡ", "ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz", "ǝ": "ə"})

_SAMPA = _table(
    r"A ɑ  B β  C ç  D ð  E ɛ  F ɱ  G ɣ  H ɥ  I ɪ  J ɲ  K ɬ  L ʎ  M ɯ  N ŋ  O ɔ  P ʋ  Q ɒ  R ʁ "
    r"S ʃ  T θ  U ʊ  V ʌ  W ʍ  X χ  Y ʏ  Z ʒ  @ ə  { æ  } ʉ  1 ɨ  2 ø  3 ɜ  4 ɾ  5 ɫ  6 ɐ  7 ɤ "
    r"8 ɵ  9 œ  & ɶ  ? ʔ  @` ɚ  3` ɝ  r\ ɹ  R\ ʀ  s\ ɕ  z\ ʑ  p\ ɸ  h\ ɦ  j\ ʝ  J\ ɟ  I\ ᵻ "
    r"U\ ᵿ  @\ ɘ  3\ ɞ  v\ ʋ  s` ʂ  z` ʐ  t` ʈ  d` ɖ  n` ɳ  l` ɭ  % ˌ  ' ˈ"
) | {'"': "ˈ"}
# Praat's own way to type IPA: a backslash and two letters.
_PRAAT = _table(
    "as ɑ  ab ɒ  ae æ  at ɐ  sw ə  ef ɛ  er ɜ  ic ɪ  ct ɔ  hs ʊ  vt ʌ  o/ ø  oe œ  yc ʏ  i- ɨ "
    "u- ʉ  sr ɚ  mt ɯ  sh ʃ  zh ʒ  ng ŋ  tf θ  dh ð  rt ɹ  fh ɾ  ri ʁ  rc ʀ  nj ɲ  gs ɡ  gf ɣ "
    "bf β  ff ɸ  cf χ  c, ç  ?g ʔ  l~ ɫ  mj ɱ  ht ɥ  vs ʋ  '1 ˈ  '2 ˌ"
)
_ARPABET_LABEL = re.compile(r"([A-Z-]+)([012]?)(?:_[BIES])?")


def is_vowel(phone: str) -> bool:
    return any(letter in _VOWELS for letter in _letters(phone))


def from_arpabet(label: str, stress: int | None = None) -> Sound | None:
    """Return the sound of a label such as "AH0" or "ah", or None where it is not ARPAbet."""
    found = _ARPABET_LABEL.fullmatch(label.upper())
    if not found or found[1] not in _ARPABET:
        return None
    phone = _ARPABET[found[1]]
    stress = int(found[2]) if found[2] else stress
    return _REDUCED.get(phone, phone) if stress == 0 else phone, stress or 0


def split_arpabet(label: str) -> list[Sound]:
    """Return the sounds of a label that may hold several, as "P T" and "PT" do; or none."""
    if sound := from_arpabet(label):
        return [sound]
    parts = re.findall(rf"(?:{'|'.join(sorted(_ENGLISH, key=len)[::-1])})[012]?|\S", label.upper())
    sounds = [sound for part in parts if (sound := from_arpabet(part))]
    return sounds if len(sounds) == len(parts) else []


def from_ipa(label: str) -> list[Sound]:
    """Return the plain phones in any IPA: no diacritics, and a stress mark moved to its vowel."""
    label = re.sub(r"\\(..)", lambda found: _PRAAT.get(found[1], ""), label)
    letters = _letters(label.replace("'", "ˈ").lower(), keep="ˈˌ")
    sounds = []
    stress = 0
    for phone in re.findall("|".join([*_PAIRS, "."]), letters):
        if phone in "ˈˌ":
            stress = 1 if phone == "ˈ" else 2
        elif phone[0] in _VOWELS:
            sounds.append((_PAIRS.get(phone, phone), stress))
            stress = 0
        else:
            sounds.append((phone, 0))
    return sounds


def from_sampa(label: str) -> list[Sound]:
    """Return the plain phones in SAMPA or X-SAMPA."""
    return from_ipa("".join(_sampa_letters(re.sub("_.", "", label), _SAMPA)))


def _sampa_letters(label: str, table: Mapping[str, str]) -> Iterable[str]:
    for symbol in re.findall(r".[\\`]?", label):
        yield table.get(symbol) or table.get(symbol[0], symbol[0].lower())


@cache
def nearest_english(phone: str) -> tuple[str, ...]:
    """Return the ARPAbet phones that sound most like an IPA phone of any language."""
    return tuple(_NEAREST[plain] for plain, _ in from_ipa(phone))


def _letters(text: str, keep: str = "") -> str:
    """Return the IPA letters in `text`, without diacritics, length marks and tones."""
    spelt = unicodedata.normalize("NFC", text).translate(_SPELLINGS)
    bare = (c if c in _NEAREST else unicodedata.normalize("NFD", c)[0] for c in spelt)
    return "".join(c for c in bare if c in _NEAREST or c in keep)
