"""The ways to give an answer that a quiz has written for a reader, with its brackets and commas."""

import re
from collections.abc import Iterator

from host.base.spelling import key
from host.language.en.answers import signs
from host.language.en.written.cells import unparted
from host.language.en.written.dates import MONTHS

_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_MONTH = rf"(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in MONTHS)}|Sept)\.?"
_YEAR = r"(?P<year>[0-9]{4})"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:the )?{_DAY}[ -](?:of )?{_MONTH}(?:,?[ -]{_YEAR})?",
        rf"{_MONTH} (?:the )?{_DAY}(?:,? {_YEAR})?",
        rf"{_YEAR}[-/](?P<month>0?[1-9]|1[0-2])[-/]{_DAY}(?:[ T]00:00(?::00)?)?",
    )
]
_IN_FIGURES = re.compile(r"\b([0-9]{1,2})([-/.])([0-9]{1,2})\2([0-9]{4}|(?<=/)[0-9]{2})\b")
_DECIMAL_COMMA = re.compile(
    r"(?<![0-9,])[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})(?![0-9]|,[0-9])|\b0,[0-9]+"
)
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_ALSO = re.compile(
    r"(?i)\s*[(\[](?:or|also accept|accept|allow|also|a\.?k\.?a\.?)[: ]+([^()\[\]]+)[)\]]"
)
_APART = re.compile(r"\s/\s|\s*\|\s*")
_INITIALS = re.compile(r"\b(?:[A-Z]{1,3}/[A-Z]{1,3}|\w/\w+|\w+/\w)\b")
"""AC/DC, I/O and w/o."""
_FORMULA = re.compile(r"\b[A-Z][a-z]?\([A-Z]+\)[0-9]|\b[a-z]\([a-z0-9]\)|[0-9] ?[-+*x] ?\(")
_LAST_COMMA = re.compile(r", (?:and )?(?=[^,]+$)")
_AND = re.compile(r"(?i),? (?:and|&) (?=[^,]+$)")


def _date(day: int, month: int, year: str | None) -> str:
    return f"{day} {MONTHS[month - 1]} {year or ''}".strip()


def _in_full(found: re.Match[str]) -> str:
    """A date in figures with its month as a word, if it is plain which is the month."""
    first, second = int(found[1]), int(found[3])
    month, day = sorted((first, second))
    is_plain = 0 < month <= len(MONTHS) and (len(MONTHS) < day <= 31 or day == month)
    return _date(day, month, found[4]) if is_plain and len(found[4]) == 4 else found[0]


def doubtful_date(text: str) -> str | None:
    """One such as 4/7/1776, which is in April or in July."""
    return next((each[0] for each in _IN_FIGURES.finditer(text) if _in_full(each) == each[0]), None)


def doubtful_comma(text: str) -> str | None:
    """Figures such as 3,5, which are a decimal or two numbers."""
    return found[0] if (found := _DECIMAL_COMMA.search(text)) else None


def _dated(text: str) -> list[str]:
    """With the day first and with the month first, if the whole of it is a date."""
    if not (found := next(filter(None, (each.fullmatch(text) for each in _DATES)), None)):
        return [text]
    names = [name[:3] for name in MONTHS]
    written, day, year = found["month"], int(found["day"]), found["year"]
    month = int(written) if written.isdigit() else names.index(written[:3].title()) + 1
    ways = [_date(day, month, year), f"{MONTHS[month - 1]} {day} {year or ''}".strip()]
    return ways[::-1] if text[0].isalpha() and not text.lower().startswith("the") else ways


def _bracketed(text: str) -> list[str]:
    """What is in brackets may be left out. Alone it is no answer: "Mercury (a planet)"."""
    return [text] if _FORMULA.search(text) else [text, _BRACKETS.sub("", text).strip()]


def _slashed(text: str) -> list[str]:
    """Only single words are parted by a slash that has no spaces: "torch/flashlight"."""
    text = _INITIALS.sub(lambda name: name[0].replace("/", " "), text)
    parts = [part.strip() for part in text.split("/")]
    if len(parts) == 1 or not any(" " in part for part in parts):
        return parts
    # In "New York/NYC" the slash parts whole answers, and in "his/her book" only two words.
    return parts if all(part[:1].isupper() for part in parts) else [" or ".join(parts)]


def _listed(text: str) -> Iterator[str]:
    """A list is one answer, whose last "and" may be said or not."""
    text = text.replace(";", ",")
    yield text
    if text.count(",") > 1 or (", " in text and _AND.search(text)):
        yield _AND.sub(", ", text)
    # "Paris, France" is no list.
    if (text.count(", ") > 1 or not any(map(str.isupper, text))) and not _AND.search(text):
        yield _LAST_COMMA.sub(" and ", text)


def ways_to_say(answer: str) -> list[str]:
    """None has a comma or a slash in it. The first is the one that the host gives."""
    answer = _IN_FIGURES.sub(_in_full, signs.named(answer))
    written = (_ALSO.sub("", answer), *_ALSO.findall(answer))
    wholes = (whole.strip() for each in written for whole in _bracketed(each))
    dated = (way for whole in wholes for part in _APART.split(whole) for way in _dated(part))
    ways = (way for each in dated for part in _slashed(unparted(each)) for way in _listed(part))
    plain = (" ".join(way.replace(",", " ").split()) for way in ways)
    return list(dict.fromkeys(filter(key, map(_without_stop, plain))))


def _without_stop(way: str) -> str:
    """The full stop of "D.C." stays."""
    return way[:-1] if re.search(r"[\w)]{4}\.$|^[0-9]+\.$", way) else way
