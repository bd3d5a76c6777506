"""Units and currencies: their symbols, and their names."""

from typing import NamedTuple


class Unit(NamedTuple):
    one: str
    many: str
    symbols: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    """More names that a player may use."""


def _regular(name: str, *symbols: str, others: tuple[str, ...] = ()) -> Unit:
    """The first word takes the plural: "miles per hour"."""
    first, space, rest = name.partition(" ")
    return Unit(name, f"{first}s{space}{rest}", symbols, others)


_LENGTHS = {"mm": "millimetre", "cm": "centimetre", "m": "metre", "km": "kilometre"}
UNITS = (
    Unit("percent", "percent", ("%",), ("per cent",)),
    _regular("degree", "°", "º"),
    _regular(
        "degree Celsius",
        *("°C", "ºC", "° C", "℃"),
        others=("degrees centigrade", "degrees c", "celsius", "centigrade"),
    ),
    _regular("degree Fahrenheit", "°F", "ºF", "° F", "℉", others=("degrees f", "fahrenheit")),
    *(_regular(name, symbol) for symbol, name in _LENGTHS.items()),
    *(
        Unit(f"{kind} {name}", f"{kind} {name}s", tuple(form.format(symbol) for form in forms))
        for symbol, name in _LENGTHS.items()
        for kind, forms in (("square", ("{}²", "{}2", "sq {}")), ("cubic", ("{}³", "{}3")))
    ),
    Unit("inch", "inches"),
    Unit("foot", "feet", ("ft",)),
    _regular("yard", "yd", "yds"),
    _regular("mile", "mi"),
    _regular("milligram", "mg"),
    _regular("gram", "g"),
    _regular("kilogram", "kg", others=("kilo", "kilos")),
    _regular("ounce", "oz"),
    _regular("pound", "lb", "lbs", others=("quid",)),
    _regular("millilitre", "ml", "mL"),
    _regular("litre", "l", "L"),
    _regular("teaspoon", "tsp"),
    _regular("tablespoon", "tbsp"),
    _regular("second", "sec", "secs"),
    _regular("minute", "min", "mins"),
    _regular("hour", "hr", "hrs"),
    _regular("year", "yr", "yrs"),
    _regular("mile per hour", "mph", others=("miles an hour",)),
    _regular("kilometre per hour", "km/h", "kph", others=("kilometres an hour",)),
    _regular("kilometre per second", "km/s", others=("kilometres a second",)),
    _regular("metre per second", "m/s", others=("metres a second",)),
    _regular("kilowatt", "kW"),
    _regular("kilobyte", "kB", "KB"),
    _regular("megabyte", "MB"),
    _regular("gigabyte", "GB"),
    _regular("calorie", "kcal"),
    Unit("hertz", "hertz", ("Hz",)),
    _regular("dollar", others=("bucks",)),
    _regular("euro"),
    _regular("rupee"),
    Unit("yen", "yen"),
    _regular("cent", "¢"),
    Unit("penny", "pence", ("p",), ("p", "pennies")),
    *map(_regular, ("day", "week", "month", "pint", "gallon", "stone", "ton", "tonne", "kelvin")),
    Unit("AM", "AM", others=("a m", "in the morning")),
    Unit("PM", "PM", others=("p m", "in the afternoon", "in the evening", "at night")),
    Unit("BC", "BC", others=("b c", "bce", "b c e")),
    Unit("AD", "AD", others=("a d", "ce")),
)
BY_SYMBOL = {symbol: unit for unit in UNITS for symbol in unit.symbols}
BY_NAME = {
    tuple(spelling.lower().split()): unit
    for unit in UNITS
    for name in (unit.one, unit.many, *unit.others, *(s for s in unit.symbols if s.isalpha()))
    for spelling in (name, name.replace("tre", "ter"))
}
CURRENCIES = {
    sign: (BY_NAME[whole,], BY_NAME.get((hundredth,)))
    for sign, whole, hundredth in (
        ("$", "dollar", "cent"),
        ("£", "pound", "penny"),
        ("€", "euro", "cent"),
        ("¥", "yen", ""),
        ("₹", "rupee", ""),
    )
}
"""The unit for each sign, and its hundredth."""
