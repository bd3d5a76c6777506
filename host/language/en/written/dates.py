"""Rules for years, decades, dates and times of day."""

import re

from host.language.en.numbers import DECADES, SCALES
from host.language.en.written.spans import (
    DASHES,
    Span,
    after,
    before,
    full_stop,
    rule,
    word_after,
    word_before,
)

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_MONTH = "|".join(MONTHS)
_DECADE_NAMES = {value: name for name, value in DECADES.items()}
_BEFORE_YEAR = re.compile(
    rf"(?i)\b(in|since|until|till|before|after|during|year|born|died|circa|AD|{_MONTH}"
    rf"|({_MONTH}) [0-9]+(st|nd|rd|th)?,) $"
)
_AFTER_YEAR = re.compile(r" ?(AD|BC|BCE|CE)\b")
_YEARS = re.compile(rf"\b(1[0-9]|20)[0-9]{{2}}( ?[{DASHES}] ?| to | and )(1[0-9]|20)?[0-9]{{2}}\b")
_OPERATORS = r"[-+*/=^x\N{MULTIPLICATION SIGN}÷\N{MINUS SIGN}]|plus|minus|times|divided by"
_BEFORE_QUANTITY = re.compile(rf"(?i)((^|[ 0-9])({_OPERATORS})|(half|third|quarter|%|root) of) ?$")
_AFTER_QUANTITY = re.compile(rf" ?({_OPERATORS})[ 0-9]")
_NOT_PLURALS = ("was", "is", "has", "as", "does", "this", "his", "its")


def _in_pairs(year: str) -> str:
    century, rest = year[:2], year[2:]
    return f"{century} {'hundred' if rest == '00' else f'oh {rest[1]}' if rest < '10' else rest}"


@rule(r"[1-9][0-9]{3}(?![\w%°]|\.[0-9])")
def year(found: re.Match[str]) -> Span:
    """Or a quantity of four figures, which looks the same."""
    figures, following = found[0], word_after(found)
    digits = " ".join(figures)
    as_quantity = (figures, _in_pairs(figures), digits, digits.replace("0", "oh"))
    if figures[1:3] == "00" or figures >= "2100":
        return Span(as_quantity[:1] if figures[1:] == "000" else as_quantity)
    ahead, behind = before(found), after(found)
    is_counted = following in (*SCALES, "people", "feet", "men", "children") or (
        following.islower() and following.endswith("s") and following not in _NOT_PLURALS
    )
    is_dated = bool(_BEFORE_YEAR.search(ahead) or _AFTER_YEAR.match(behind))
    in_range = bool(_YEARS.search(ahead[-9:] + figures + behind[:9]))
    in_sum = bool(_BEFORE_QUANTITY.search(ahead) or _AFTER_QUANTITY.match(behind))
    if is_counted or (in_sum and not in_range):
        return Span(as_quantity, guessed=is_dated)
    is_sure = is_dated or in_range or word_before(found).lower() == "the"
    return Span(
        (as_quantity[1], figures, *as_quantity[2:]), not is_sure and bool(ahead or behind), figures
    )


@rule("(1[0-9]|20)?([0-9]0)['\N{RIGHT SINGLE QUOTATION MARK}]?s\\b")
def decade(found: re.Match[str]) -> Span:
    century, name = found[1], _DECADE_NAMES[int(found[2])]
    if century is None and word_before(found).lower() in ("for", "in", "within", "after", "takes"):
        return Span((f"{found[2]} seconds", name), guessed=True)
    if name == "hundreds" and century in (None, "10", "20"):
        return Span(("thousands",) if century == "10" else ("2 thousands", "noughties"))
    if century is None:
        return Span((name, f"19 {name}"))
    return Span((f"{century} {name}", *[name] * (century == "19" and name != "hundreds")))


def _day_ways(day: str, month: str) -> tuple[str, ...]:
    return (
        *(f"{month} the {day}th", f"{month} {day}th", f"{month} {day}"),
        *(f"{day}th of {month}", f"{day}th {month}", f"{day} {month}"),
    )


@rule(rf"([12][0-9]|3[01]|[1-9])(?:st|nd|rd|th)?(?: of)? ((?i:{_MONTH}))\b")
def day_and_month(found: re.Match[str]) -> Span | None:
    if found[2] in ("may", "march"):
        return None
    article = "" if word_before(found).lower() == "the" else "the "
    said = f"{found[1]}th of {found[2]}"
    return Span((article + said, *_day_ways(found[1], found[2])), literal=said)


@rule(rf"({_MONTH}) (?:the )?([12][0-9]|3[01]|[1-9])(?:st|nd|rd|th)?\b(?![.:/][0-9])")
def month_and_day(found: re.Match[str]) -> Span | None:
    """With no ordinal and no word before it, this may be a player and her score: "June 4"."""
    ways = _day_ways(found[2], found[1])
    is_dated = not found[0][-1].isdigit() or re.match(",? [0-9]{4}", after(found))
    if is_dated or word_before(found).lower() in ("on", "is", "of", "by", "until", "from"):
        return Span(ways)
    return Span((found[0], *ways))


@rule(r"([0-9]{4})-(0[1-9]|1[0-2])-([0-3][0-9])\b")
def iso_date(found: re.Match[str]) -> Span:
    days = _day_ways(str(int(found[3])), MONTHS[int(found[2]) - 1])
    years = (found[1], _in_pairs(found[1]))[:: 1 if found[1][1:3] == "00" else -1]
    return Span(tuple(f"{day} {each}" for each in years for day in days))


@rule(r"([0-9]{1,2})/([0-9]{1,2})/([0-9]{4}|[0-9]{2})\b")
def date_in_figures(found: re.Match[str]) -> Span:
    """Which is the day and which the month depends on the country, so neither is named."""
    last = _in_pairs(found[3]) if found[3][2:] and found[3][1:3] != "00" else found[3]
    return Span((f"{int(found[1])}, {int(found[2])}, {last}",), guessed=True)


def _clock_ways(hour: int, minute: int) -> list[str]:
    twelve, following = (hour - 1) % 12 + 1, hour % 12 + 1
    if not minute:
        names = {0: ["midnight"], 12: ["noon", "midday"]}.get(hour, [])
        plain = [f"{twelve} o'clock", f"{hour} hundred"][:: 1 if 0 < hour <= 12 else -1]
        return [*names, *plain] if hour == 0 else [*plain, *names]
    minutes = f"oh {minute}" if minute < 10 else str(minute)
    ways = [f"{hour} {minutes}", f"{twelve} {minutes}", f"{twelve}.{minute:02}"]
    gap, side = (minute, f"past {twelve}") if minute <= 30 else (60 - minute, f"to {following}")
    gaps = [*{15: ["quarter"], 30: ["half"]}.get(gap, []), str(gap), f"{gap} minutes"]
    return [*ways, *(f"{each} {side}" for each in gaps)]


@rule(r"(1[0-2]|0?[1-9])(?:[:.]([0-5][0-9]))? ?(?i:([ap])(?:m\b|\.m\b\.?))")
def time_with_half_of_day(found: re.Match[str]) -> Span:
    hour, minute, half = int(found[1]), int(found[2] or 0), f"{found[3].upper()}M"
    clocks = _clock_ways(hour, minute) if minute else [str(hour), f"{hour} o'clock"]
    ways = [f"{way} {half}" for way in clocks]
    if hour == 12 and not minute:
        ways += ["midnight"] if half == "AM" else ["noon", "midday"]
    return Span((ways[0] + full_stop(found), *ways[1:]))


@rule(r"(2[0-3]|[01]?[0-9]):([0-5][0-9])\b(?!:[0-9])")
def time(found: re.Match[str]) -> Span:
    hour, minute = int(found[1]), int(found[2])
    ways = _clock_ways(hour, minute)
    if re.search(r"(?i)\b(ratio|odds|scale)\b", before(found)):
        return Span((f"{hour} to {minute}", *ways))
    if hour > 12:
        ways += [
            f"{way} PM" for way in (*_clock_ways(hour - 12, minute), *[hour - 12] * (not minute))
        ]
    return Span(tuple(ways))


RULES = (
    iso_date,
    date_in_figures,
    time_with_half_of_day,
    time,
    decade,
    day_and_month,
)
