import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mien.script import read_script
from mien.speech.reading import spoken

CASES = """
0 13 21 100 1,234,567 = zero thirteen twenty one one hundred one million two hundred thirty four thousand five hundred sixty seven
3.14, .5, -7, 007 = three point one four point five minus seven zero zero seven
the 1st, 22nd, 30th = the first twenty second thirtieth
in 1999, 2005, 1900, 1905 = in nineteen ninety nine two thousand five nineteen hundred nineteen oh five
1250 people = one thousand two hundred fifty people
the '90s, mid-1980s = the nineties mid nineteen eighties
1914–18 = nineteen fourteen to eighteen
Jan. 3, 2024 = January third twenty twenty four
on 5 March = on the fifth of March
2024-03-05, 12/25/2023, 25/12/23 = March fifth twenty twenty four December twenty fifth twenty twenty three December twenty fifth twenty three
I may 5 times = I may five times
10:05 a.m., 5pm, 12:00, 14:30 = ten oh five A M five P M twelve o'clock fourteen thirty
9am-5pm, I am = nine A M to five P M I am
$4.50, $1, $0.99, £1.01 = four dollars and fifty cents one dollar ninety nine cents one pound and one penny
$5 million, €1.2bn, $50k = five million dollars one point two billion euros fifty thousand dollars
a $20 bill, $10-20, 5€ = a twenty dollar bill ten to twenty dollars five euros
$9/month = nine dollars per month
12%, 5-10%, 3 % = twelve percent five to ten percent three percent
3/4, 2 1/2, 1½ = three quarters two and a half one and a half
24/7, 120/80, 9/10 = twenty four seven one hundred twenty over eighty nine out of ten
5 kg, 1 km, 60km/h, 10 m² = five kilograms one kilometer sixty kilometers per hour ten square meters
-5°C, 72 °F, 5'11" = minus five degrees Celsius seventy two degrees Fahrenheit five foot eleven
USD 20, € 1, 10,5 € = twenty dollars one euro ten point five euros
a 1/2-inch nail, 10 in. wide = a one half inch nail ten inches wide
wait 30s, in my 30s, 2h30m = wait thirty seconds in my thirties two hours thirty minutes
the WHO, rock 'n' roll, DC 20500 = the W H O rock and roll D C two zero five zero zero
20 000 km = twenty thousand kilometers
1 000 000 people, 2 500, 125 000.5 = one million people two thousand five hundred one hundred twenty five thousand point five
$1 250 000, 3 000 €, 1\u202f000\u202f001 = one million two hundred fifty thousand dollars three thousand euros one million one
gates 101 102, call 1 800 123 = gates one hundred one one hundred two call one eight hundred one hundred twenty three
555 100 4567 = five five five one zero zero four five six seven
6' 2", 6′ 2″, 6’ 2” tall = six foot two six foot two six foot two tall
ran 1:02:03, 2:00:00 = ran one hour two minutes and three seconds two hours
at 14:30:05 = at fourteen thirty and five seconds
5 in a row = five in a row
Call (555) 123-4567 = Call five five five one two three four five six seven
dial 911, room 101 = dial nine one one room one oh one
v2.1.3, 16:9, 2+2=4 = version two point one point three sixteen to nine two plus two equals four
J. A. Smith = J A Smith
A man has Plan A = a man has Plan A
the FBI, NASA, U.S. and UK = the F B I nasa U S and U K
two CEOs at AT&T = two C E O's at A T and T
I said STOP = I said stop
DO IT NOW = do it now
the IT desk = the I T desk
Dr. Lee of Oak Dr. = doctor Lee of Oak drive
St. Paul on Main St. = saint Paul on Main street
No. 5? No. = number five No
Mr. & Mrs. Lee, Jr., etc. = mister and missus Lee junior et cetera
Henry VIII, World War II, then I = Henry the eighth World War two then I
COVID-19, MP3, C++, 5-year-old = covid nineteen M P three C plus plus five year old
https://www.example.com/a_b?x=1 = W W W dot example dot com slash a underscore B
jo@mail.co.uk = jo at mail dot co dot U K
don’t, naïve = don't naïve
"""  # noqa: E501


def said(text, language="en"):
    return [" ".join(words) for words in spoken(read_script(text).tokens, None, language)]


@pytest.mark.parametrize("case", CASES.strip().split("\n"), ids=lambda case: case[:25])
def test_a_reader_would_say(case):
    written, words = case.split(" = ")
    assert " ".join(filter(None, said(written))) == words


def test_each_token_keeps_its_own_words():
    assert said("won $5 million today") == ["won", "five", "million dollars", "today"]
    assert said("won 1 000 000 today") == ["won", "one", "million", "", "today"]


def test_a_british_voice_reads_the_day_first():
    assert said("01/02/2024", "en-GB") == ["the first of February twenty twenty four"]
    assert said("01/02/2024", "en-US") == ["January second twenty twenty four"]


def test_other_languages_keep_their_numbers_for_the_voice():
    assert said("Es kostet 21 €", "de") == ["Es", "kostet", "21", "€"]


PARTS = [
    *"0123456789.,-/:+$£%°'#x^½²٣ ()@&e",
    "1999",
    "pm",
    "th",
    "km",
    "Jan",
    " million",
    "9" * 70,
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PARTS), max_size=8).map("".join))
def test_every_token_gets_words_and_no_digit_is_left(text):
    tokens = read_script(text).tokens
    words = spoken(tokens)
    assert len(words) == len(tokens)
    assert all(words)
    assert not any(char.isdigit() for own in words for word in own for char in word)
