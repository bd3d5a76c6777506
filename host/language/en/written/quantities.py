"""Rules for numbers, fractions, money and measures."""

import re
import unicodedata

from host.language.en.numbers import MOST_DIGITS, SCALES, spelt
from host.language.en.written.spans import NUMBER, Span, after, rule, word_before
from host.language.en.written.units import BY_SYMBOL, CURRENCIES, Unit

FRACTION = (
    r"(?<![0-9/.])(?:([0-9]{1,3})(?: and | |-))?([0-9]{1,3})[/\N{FRACTION SLASH}]"
    r"(1000|[0-9]{1,3})(?:(?:rd|th)s?\b)?(?![0-9]|[/.][0-9])"
)
_NOT_FRACTIONS = {(24, 7), (9, 11), (50, 50), (20, 20)}
_QUARTERS = {"25": (1, 4), "5": (1, 2), "75": (3, 4)}
_SHORT_SCALES = {"k": "thousand", "m": "million", "bn": "billion", "b": "billion"}
_SIGNS = re.escape("".join(CURRENCIES))
_SYMBOLS = "|".join(map(re.escape, sorted(BY_SYMBOL, key=len, reverse=True)))


def fraction_ways(whole: str | None, above: int, below: int) -> tuple[str, ...]:
    if (above, below) in _NOT_FRACTIONS and not whole:
        return (f"{above} {below}", f"{above} over {below}")
    ways = [f"{above} over {below}"]
    if 0 < above < below and (below <= 20 or below in (100, 1000)):
        part = {2: "half", 4: "quarter"}.get(below) or spelt(below, "ordinal").removeprefix("one ")
        ways[:0] = [f"{above} {part}{'s' * (above > 1)}"]
        if above == 1:
            ways.insert(0 if whole else 1, f"{'an' if part[0] == 'e' else 'a'} {part}")
    return tuple(f"{whole} and {way}" if whole else way for way in ways)


def _number_ways(written: str) -> tuple[str, ...]:
    figures = written.replace(",", "")
    whole, _, decimals = figures.partition(".")
    if quarters := _QUARTERS.get(decimals.rstrip("0")):
        return (figures, *fraction_ways(whole.lstrip("0"), *quarters)[:-1])
    return (figures,)


def _counted(number: str, unit: Unit) -> str:
    return f"{number} {unit.one if number == '1' else unit.many}"


@rule(FRACTION)
def fraction(found: re.Match[str]) -> Span:
    above, below = int(found[2]), int(found[3])
    may_be_date = word_before(found).lower() in ("on", "by", "until")
    return Span(fraction_ways(found[1], above, below), may_be_date or not above < below <= 10)


@rule("(?:([0-9]{1,3}) ?)?([¼-¾⅐-⅞])")
def fraction_sign(found: re.Match[str]) -> Span:
    above, below = unicodedata.normalize("NFKD", found[2]).split("\N{FRACTION SLASH}")
    return Span(fraction_ways(found[1], int(above), int(below)))


def _amount(sign: str, written: str, scale: str = "") -> Span:
    unit, hundredth = CURRENCIES[sign]
    figures = written.replace(",", "")
    whole, _, small = figures.partition(".")
    if scale:
        return Span((f"{figures} {_SHORT_SCALES.get(scale, scale)} {unit.many}",))
    if not small.strip("0"):
        return Span((_counted(whole, unit),))
    if hundredth is None or len(small) > 2:
        return Span((_counted(figures, unit),))
    small = str(int(small.ljust(2, "0")))
    if not whole.strip("0"):
        return Span((_counted(small, hundredth), _counted(figures, unit)))
    ways = (
        f"{_counted(whole, unit)} {small}",
        f"{_counted(whole, unit)} and {_counted(small, hundredth)}",
        f"{whole} {small}" if len(small) == 2 else f"{whole} oh {small}",
    )
    return Span((*ways, *(_counted(way, unit) for way in _number_ways(figures))))


@rule(rf"([{_SIGNS}]) ?({NUMBER})(?i:(k|m|bn|b)\b| ({'|'.join(SCALES)})\b)?")
def money(found: re.Match[str]) -> Span:
    return _amount(found[1], found[2], (found[3] or found[4] or "").lower())


@rule(rf"({NUMBER}) ?([{_SIGNS}])(?! ?[0-9])")
def money_with_its_sign_last(found: re.Match[str]) -> Span:
    return _amount(found[2], found[1])


@rule(rf"({NUMBER})[ -]?({_SYMBOLS})(?:(?<![^\W_])|(?![^\W_]|['&]))")
def measure(found: re.Match[str]) -> Span:
    unit, numbers = BY_SYMBOL[found[2]], _number_ways(found[1])
    ways = tuple(_counted(number, unit) for number in numbers)
    if found[0] == f"{found[1]}m":
        return Span((*ways, f"{numbers[0]} million"), guessed=True)
    return Span(ways)


@rule("([0-9]{1,2})['\N{PRIME}] ?([0-9]{1,2})(?:\"|''|\N{DOUBLE PRIME})")
def height(found: re.Match[str]) -> Span:
    return Span((f"{found[1]} foot {found[2]}", f"{found[1]} feet {found[2]} inches"))


@rule(r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}(?::[0-9]{1,5})?(?:/[a-z]+)?\b")
def network_address(found: re.Match[str]) -> Span:
    marks = {".": "dot", ":": "colon", "/": "slash"}
    parts = re.findall(r"[a-z]+|.", found[0])
    said = " ".join(f", {marks[part]}" if part in marks else part for part in parts)
    return Span((said.replace(" ,", ","),))


@rule(r"[0-9]+(?:\.[0-9]+){2,}")
def version(found: re.Match[str]) -> Span:
    return Span((found[0].replace(".", " dot "),), guessed=True)


@rule(rf"({NUMBER})(?i:st|nd|rd|th)\b")
def ordinal(found: re.Match[str]) -> Span | None:
    return None if "." in found[1] else Span((f"{found[1].replace(',', '')}th",))


@rule(rf"(?:{NUMBER}|(?<![\w.])\.[0-9]+)(?![0-9A-Za-z])|[0-9]+(?:\.[0-9]+|(?=[xX][0-9]))")
def number(found: re.Match[str]) -> Span:
    if found[0].startswith("."):
        return Span(_number_ways(f"0{found[0]}"))
    ways = _number_ways(found[0])
    if not found[0].isdigit() or len(found[0]) < 3:
        return Span(ways)
    digits = " ".join(found[0])
    ways += (digits, digits.replace("0", "oh"))
    if found[0].startswith("00"):
        ways = (f"double oh {digits[4:]}", *ways)
    elif len(found[0]) == 3 and found[0][1] != "0":
        ways += (f"{found[0][0]} {found[0][1:]}",)
    elif len(found[0]) == 3:
        ways += (f"{found[0][0]} oh {found[0][2]}",)
    is_listed = re.match(",[0-9]{3}", after(found))
    return Span(ways, len(found[0]) > MOST_DIGITS or bool(is_listed))


RULES = (
    network_address,
    version,
    money,
    money_with_its_sign_last,
    fraction,
    fraction_sign,
    height,
    measure,
    ordinal,
)
