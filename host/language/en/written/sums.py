"""Rules for the signs in sums, and for the dash, which may be a minus, a range or a score."""

import re

from host.language.en.written.spans import DASHES, Span, after, before, rule

_SIGNS = {
    "+": ("plus", "add"),
    "\N{MINUS SIGN}": ("minus", "negative", "take away"),
    "\N{MULTIPLICATION SIGN}": ("times", "multiplied by", "by"),
    "÷": ("divided by", "over"),
    "=": ("equals", "is", "is equal to"),
    "≠": ("is not equal to",),
    "≈": ("is about",),
    "≤": ("is at most",),
    "≥": ("is at least",),
    "±": ("plus or minus",),
    "√": ("the square root of", "square root of", "root"),
    "π": ("pi",),
    "%": ("percent",),
    "°": ("degrees",),
    "&": ("and",),
}
_POWERS = {"2": "squared", "3": "cubed"}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_LEFT = re.compile(r"([0-9)%²³¼-¾]|\b[a-z]|[0-9][a-z]) ?$")
_RIGHT = re.compile(r" ?([-(√$£€]*[0-9¼-¾]|[b-z]\b|\()")
_SUM = re.compile(
    r"(?i)[=+*^÷\N{MULTIPLICATION SIGN}]|[0-9] x [0-9]"
    r"|\b(what(.s| is) [-(0-9$£€]|calculate|work out|solve|subtract)"
)
_RANGE = re.compile(r"(?i)\b(from|between|ages?|aged|pages?|numbers|count)( \S+)? ?$")
_SCORE = re.compile(r"(?i)\b(won|wins?|beat|beaten|lost|drew|draw|scores?|led|ended|finished)\b")


def _is_between_operands(found: re.Match[str]) -> bool:
    return bool(_LEFT.search(before(found)) and _RIGHT.match(after(found)))


def _is_in_a_sum(found: re.Match[str]) -> bool:
    return bool(_SUM.search(before(found) + found[0] + after(found)))


def _dash_between(left: str, right: str, found: re.Match[str]) -> Span:
    ahead, behind = before(found), after(found)
    to, minus = ("to", "", "until", "minus"), ("minus", "take away", "to", "")
    is_range = _RANGE.search(ahead) or (_SCORE.search(ahead + behind) and not _is_in_a_sum(found))
    are_years = re.fullmatch(r"(1[0-9]|20)[0-9]{2}", left) and len(right) in (2, 4)
    if is_range or (are_years and left[-len(right) :] < right):
        return Span(("and", *to) if re.search(r"(?i)between \S+ ?$", ahead) else to, literal="")
    if ahead.endswith(" ") or _is_in_a_sum(found):
        return Span(minus, guessed="=" not in ahead + behind, literal="")
    is_chain = re.search("-[0-9]+$", ahead) or re.match("[0-9]+-[0-9]", behind)
    return Span(("", *to) if is_chain else to, guessed=True, literal="")


@rule("[-\N{EN DASH}]")
def dash(found: re.Match[str]) -> Span | None:
    ahead, behind = before(found), after(found)
    left = re.search(r"([0-9]+)(?:%|s|st|nd|rd|th)? ?$", ahead)
    right = re.match(r" ?[$£€]?([0-9]+)", behind)
    if re.match(r"[$£€]?\.?[0-9]", behind) and re.search(r"(^|[\s(=,/:])$", ahead):
        return Span(("minus",))
    if left and right:
        return _dash_between(left[1], right[1], found)
    if _is_between_operands(found) and (ahead.endswith(" ") or _is_in_a_sum(found)):
        return Span(("minus", "take away"))
    return None


@rule(r"(?<![^\W\d])[xX*](?![^\W\d])")
def times(found: re.Match[str]) -> Span | None:
    is_letter = found[0] != "*"
    if is_letter and not (
        re.search(r"[0-9)¼-¾] ?$", before(found))
        and re.match(r"[0-9(]| [-$£€(]?[0-9¼-¾]", after(found))
    ):
        return None
    if not _is_between_operands(found):
        return None
    if is_letter and before(found)[-1] != " " and not _is_in_a_sum(found):
        return Span(("by", "times", "x"), guessed=True, literal="times")
    return Span(("times", "multiplied by", "by", "x"))


@rule("[/<>]")
def comparison_or_division(found: re.Match[str]) -> Span | None:
    ways = {"/": _SIGNS["÷"], "<": ("is less than",), ">": ("is more than", "is greater than")}
    is_tight = found[0] == "/" and not before(found).endswith(" ")
    if not _is_between_operands(found):
        return None
    return Span(ways[found[0]], guessed=is_tight and not _is_in_a_sum(found))


@rule(r"(?<=[0-9]):(?=[0-9])")
def ratio(found: re.Match[str]) -> Span:
    return Span(("to", ""), guessed=not re.search(r"(?i)ratio|odds|scale", before(found)))


@rule(rf"\^ ?([{DASHES}]?[0-9]+(?:\.[0-9]+)?|)|([⁰¹²³⁴-⁹⁻]+)")
def power(found: re.Match[str]) -> Span:
    exponent = re.sub(
        f"[{DASHES}]", "minus ", (found[1] or found[2] or "").translate(_SUPERSCRIPTS)
    )
    ways = (f"to the power of {exponent}", f"to the power {exponent}", f"to the {exponent}")
    return Span((_POWERS[exponent], *ways) if exponent in _POWERS else ways)


@rule(r"= ?(?:\?|_+\??)")
def equals_what(_: re.Match[str]) -> Span:
    return Span(("equals what?",))


@rule(f"[{re.escape(''.join(_SIGNS))}]")
def sign(found: re.Match[str]) -> Span:
    return Span(_SIGNS[found[0]])


RULES = (dash, times, comparison_or_division, ratio, power, equals_what, sign)
