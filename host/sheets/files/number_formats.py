"""A cell's value as a spreadsheet in English shows it, given the cell's format code."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from host.base.errors import Invalid

_TOKEN = re.compile(r'(?is)"[^"]*"|\[[^\]]*\]|[\\_*].|general|e[+-]|.')
_COLOUR = re.compile(r"(?i)\[(black|blue|cyan|green|magenta|red|white|yellow|colou?r ?\d+)\]")
_CURRENCY = re.compile(r"\[\$([^\]-]*)(-[^\]]*)?\]")
_FRACTION = re.compile(r"(?:([#0?,]+)t+)?[#0?]+/([#0?]+|[1-9][0-9]*)")
_OPENPYXL_ACCOUNTING = r'_("$"* #,##0.00_)_("$"* \(#,##0.00\)_("$"* "-"??_)_(@_)'
"""openpyxl's copy of built-in format 44 has lost the semicolons between its sections."""
_DIGITS = 15  # Significant, as in Excel.
_PRECISION = 400  # Digits, for the largest float with all its decimals.


class UnreadableFormat(Invalid):
    """Its message says what the format does that cannot be read aloud."""


class _Section(NamedTuple):
    shape: str
    """A character for each token: itself if it shapes the number, G for General, t for text."""
    texts: tuple[str, ...]
    """What each token shows of its own."""

    def text(self, start: int, end: int | None = None) -> str:
        return "".join(self.texts[start:end])


def _token(token: str) -> tuple[str, str]:
    if token.lower() == "general":
        return "G", ""
    if token in "0#?,@":
        return token, ""
    if token in "123456789.%/":
        return token, token
    if currency := _CURRENCY.fullmatch(token):
        return "t", currency[1]
    if _COLOUR.fullmatch(token) or token[0] == "*":
        return "t", ""
    if token[0] == "[" or token.lower() in ("e+", "e-"):
        return "!", ""
    return "t", " " if token[0] == "_" else token[1:] if token[0] == "\\" else token.strip('"')


@lru_cache(maxsize=256)
def _sections(code: str) -> tuple[_Section, ...]:
    """For positive numbers, negative ones, zero and text."""
    if code == _OPENPYXL_ACCOUNTING:
        code = code.replace(")_(", ");_(")
    sections: list[list[tuple[str, str]]] = [[]]
    for token in _TOKEN.findall(code or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(_token(token))
    return tuple(
        _Section("".join(shape for shape, _ in each), tuple(text for _, text in each))
        for each in sections
    )


def _filled(section: _Section, mark: str, value: str) -> str:
    return "".join(value if shape == mark else text for shape, text in zip(*section, strict=True))


def text_as_shown(value: str, code: str) -> str:
    last = _sections(code)[-1]
    return _filled(last, "@", value) if "@" in last.shape else value


def number_as_shown(value: float, code: str) -> str:
    sections = [each for each in _sections(code) if "@" not in each.shape] or _sections("General")
    if any("!" in each.shape for each in sections):
        raise UnreadableFormat("format-exponent-or-condition")
    which = 1 if value < 0 else 2 if value == 0 else 0
    section = sections[which if which < len(sections) else 0]
    size = Decimal(abs(value) if isinstance(value, int) else f"{abs(value):.{_DIGITS}g}")
    with localcontext(prec=_PRECISION, rounding=ROUND_HALF_UP):
        shown = " ".join(_unsigned(size * 100 ** section.shape.count("%"), section).split())
    if not any(map(str.isalnum, shown)):
        raise UnreadableFormat("format-no-figure")
    if value >= 0 or not re.search("[1-9]", shown):
        return shown
    if len(sections) == 1:
        return f"-{shown}"
    if not re.search("[-\N{MINUS SIGN}]", shown):
        raise UnreadableFormat("format-no-minus")
    return shown


def _unsigned(size: Decimal, section: _Section) -> str:
    if "G" in section.shape:
        return _filled(section, "G", f"{size:f}")
    if fraction := _FRACTION.search(section.shape):
        figures = _fraction(size, bool(fraction[1]), fraction[2])
        return section.text(0, fraction.start()) + figures + section.text(fraction.end())
    if not (number := re.search(r"[#0?.](?:.*[#0?])?\.?,*", section.shape)):
        return section.text(0)
    start, end = number.span()
    figures = _decimal(size, _Section(number[0], section.texts[start:end]))
    return section.text(0, start) + figures + section.text(end)


def _fraction(size: Decimal, mixed: bool, below: str) -> str:
    whole = int(size) if mixed else 0
    if below[0] in "#0?":
        nearest = Fraction(size - whole).limit_denominator(10 ** len(below) - 1)
        above, parts = nearest.as_integer_ratio()
    else:
        parts = int(below)
        above = int(((size - whole) * parts).to_integral_value())
    if mixed and above in (0, parts):
        return str(whole + above // parts)
    return f"{whole or ''} {above}/{parts}".strip()


def _decimal(size: Decimal, section: _Section) -> str:
    shape = section.shape.rstrip(",")
    size /= 1000 ** (len(section.shape) - len(shape))
    left, point, right = shape.partition(".")
    slots = re.findall("[#0?]", right)
    whole, _, decimals = f"{size:.{len(slots)}f}".partition(".")
    least_whole = len(re.findall("[#0?]", left[left.index("0") :])) if "0" in left else 0
    least_decimals = "".join(slots).rfind("0") + 1
    whole = whole.lstrip("0").zfill(least_whole)
    decimals = decimals.rstrip("0").ljust(least_decimals, "0")
    if re.search("[^#0?]", right) or ("," in left and re.search("[^#0?,]", left)):
        raise UnreadableFormat("format-text-among-figures")
    if "," in left:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    else:
        whole = _spread(whole, _Section(left, section.texts[: len(left)]))
    return whole + (point + decimals if decimals else "")


def _spread(figures: str, section: _Section) -> str:
    """Into a pattern such as 000-0000, from the right."""
    rest, shown = list(figures), []
    for shape, text in reversed(list(zip(*section, strict=True))):
        shown.append(text if shape not in "#0?" else rest.pop() if rest else "")
    return "".join([*rest, *reversed(shown)])
