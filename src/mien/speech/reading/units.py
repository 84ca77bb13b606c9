"""Names of units and currencies."""

from typing import NamedTuple

from mien.speech.reading import tables


class Currency(NamedTuple):
    one: str
    many: str
    cent: str = ""
    cents: str = ""


_DOLLAR = Currency("dollar", "dollars", "cent", "cents")
_POUND = Currency("pound", "pounds", "penny", "pence")
_EURO = Currency("euro", "euros", "cent", "cents")
_YEN = Currency("yen", "yen")
_RUPEE = Currency("rupee", "rupees")
CURRENCIES = {
    **dict.fromkeys(("$", "US$", "USD"), _DOLLAR),
    **dict.fromkeys(("A$", "AU$", "AUD"), Currency("Australian dollar", "Australian dollars")),
    **dict.fromkeys(("C$", "CA$", "CAD"), Currency("Canadian dollar", "Canadian dollars")),
    **dict.fromkeys(("£", "GBP"), _POUND),
    **dict.fromkeys(("€", "EUR"), _EURO),
    **dict.fromkeys(("¥", "JPY"), _YEN),
    **dict.fromkeys(("₹", "INR"), _RUPEE),
    "CHF": Currency("Swiss franc", "Swiss francs"),
    "R$": Currency("real", "reais"),
    "₩": Currency("won", "won"),
    "₽": Currency("rouble", "roubles"),
    "₺": Currency("lira", "lira"),
    "₪": Currency("shekel", "shekels"),
    "₦": Currency("naira", "naira"),
    "₱": Currency("peso", "pesos"),
    "₿": Currency("bitcoin", "bitcoin"),
    "¢": Currency("cent", "cents"),
}
SCALES = {name: name for name in ("hundred", "thousand", "million", "billion", "trillion")} | {
    "bn": "billion",
    "mn": "million",
    "tn": "trillion",
}
MONEY_SCALES = SCALES | {"k": "thousand", "m": "million", "b": "billion", "t": "trillion"}

# A star marks where the plural's s goes.
_UNITS = tables.table("""
    mm millimeter*; cm centimeter*; m meter*; km kilometer*; nm nanometer*; μm micrometer*
    mi mile*; yd yard*; yds yard*; ft feet; in inches; ha hectare*
    mg milligram*; mcg microgram*; μg microgram*; g gram*; kg kilogram*; kgs kilogram*
    lb pound*; lbs pound*; oz ounce*; ml milliliter*; mL milliliter*; dL deciliter*; l liter*
    L liter*; gal gallon*; tsp teaspoon*; tbsp tablespoon*; qt quart*
    ms millisecond*; s second*; sec second*; secs second*; min minute*; mins minute*
    h hour*; hr hour*; hrs hour*; wk week*; wks week*; mo month*; yr year*; yrs year*
    mph mile* per hour; kph kilometer* per hour; kmh kilometer* per hour; mpg mile* per gallon
    bpm beat* per minute; fps frame* per second; mmHg millimeter* of mercury; px pixel*
    Hz hertz; kHz kilohertz; MHz megahertz; GHz gigahertz; dB decibel*; V volt*; W watt*
    kW kilowatt*; MW megawatt*; GW gigawatt*; kWh kilowatt hour*; mAh milliamp hour*
    cal calorie*; kcal kilocalorie*; kJ kilojoule*; kPa kilopascal*; mmol millimole*
    kB kilobyte*; KB kilobyte*; MB megabyte*; GB gigabyte*; TB terabyte*
    kbps kilobit* per second; Mbps megabit* per second; Gbps gigabit* per second
    ° degree*; °C degree* Celsius; °F degree* Fahrenheit; % percent; ‰ per mille
""")
_FOLDED = {name.lower(): said for name, said in _UNITS.items() if len(name) > 1}
_SINGULAR = {"feet": "foot", "inches": "inch"}
_PERIODS = ("second", "minute", "hour", "day", "night", "week", "month", "year", "person")
_NOT_PLURALS = tables.words("was is has as his its this does thus plus vs us says sees")


def unit(text: str, *, one: bool) -> str | None:
    """Return the name of a unit such as "kg", "km/h" or "m^2", or None where it is not one."""
    if "/" in text:
        top, _, bottom = text.partition("/")
        first, second = unit(top, one=one), per(bottom)
        return f"{first} {second}" if first and second else None
    if text.endswith(("^2", "^3")) and (base := unit(text[:-2], one=one)):
        return f"{'square' if text[-1] == '2' else 'cubic'} {base}"
    if text in CURRENCIES:
        return CURRENCIES[text].one if one else CURRENCIES[text].many
    said = _UNITS.get(text) or (None if text in ("IN", "Ms", "MS") else _FOLDED.get(text.lower()))
    if said is None:
        return None
    return _SINGULAR.get(said, said.replace("*", "")) if one else said.replace("*", "s")


def per(text: str) -> str | None:
    said = text if text in _PERIODS else unit(text, one=True)
    return said and f"per {said}"


def is_counted(text: str) -> bool:
    """Say whether a number before this word counts it, rather than being a year or a day."""
    if text in ("people", "men", "women", "children", "feet", "percent"):
        return True
    if text != "in" and unit(text, one=False):
        return True
    return text.islower() and bool(text[1:]) and _is_plural(text)


def _is_plural(text: str) -> bool:
    return text.endswith("s") and not text.endswith(("ss", "'s")) and text not in _NOT_PLURALS
