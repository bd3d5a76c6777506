"""Read whole numbers out of a transcript, where the recogniser may have written homophones."""

import re
from collections.abc import Iterator, Sequence

from host.base.spelling import words
from host.language.en.numbers import VALUES, in_figures
from host.language.en.tokens import Token, tokens
from host.language.en.vocabulary import asides

_HOMOPHONES = {
    "oh": "0",
    "o": "0",
    "nought": "0",
    "won": "1",
    "to": "2",
    "too": "2",
    "tree": "3",
    "free": "3",
    "for": "4",
    "fore": "4",
    "ate": "8",
}
_MULTIPLES = {"double": 2, "triple": 3}
_DOZENS = re.compile(r"(?i)\b(?:(?:half a|half|baker.?s|\w+) )?dozen\b")


def number_words(*, digits_only: bool) -> list[str]:
    """What a recogniser should expect in a count."""
    return [*(word for word, value in VALUES.items() if value < 10 or not digits_only), "hundred"]


def _multiples_expanded(text: str) -> str:
    """As in a telephone number: "double four" is two fours."""
    return re.sub(
        r"(?i)\b(double|triple)[ -](\w+)", lambda m: f"{m[2]} " * _MULTIPLES[m[1].lower()], text
    )


def _dozens(found: re.Match[str]) -> str:
    return " ".join(token.key for token in tokens(found[0]))


def read_run(text: str, *, oh_is_zero: bool) -> Iterator[str]:
    """The figures of each number, or "" for any other word but an aside."""
    # "Twenty, one" is two numbers.
    for piece in re.split(r"[,;.!?]", _DOZENS.sub(_dozens, text)):
        for word in in_figures(words(_multiples_expanded(piece))):
            if word.isdigit():
                yield word
            elif word in _HOMOPHONES and len(words(piece)) == 1 and word != "oh":
                yield _HOMOPHONES[word]
            elif word == "oh" and oh_is_zero:
                yield "0"
            elif word not in asides():
                yield _HOMOPHONES.get(word, "")


def read_single(text: str, wanted: str) -> list[str]:
    """As `read_run`, where one number is wanted: "3.5" and "three thousand" are then not 3."""
    said = [token for token in tokens(_multiples_expanded(text)) if token.kind != "pause"]
    in_parts = "".join(_HOMOPHONES.get(token.key, token.key) for token in said)
    # "Nine one one" and "one eighty".
    if len(wanted) == 3 and in_parts == wanted and not re.search("[0-9]", text):
        return [wanted]
    if len(said) == 1 and said[0].key in _HOMOPHONES and said[0].key != "oh":
        return [_HOMOPHONES[said[0].key]]
    return [
        _item(each, wanted) for each in said if each.kind == "number" or each.key not in asides()
    ]


def _item(token: Token, wanted: str) -> str:
    if token.kind != "number":
        return "0" if token.key == "none" else _HOMOPHONES.get(token.key, "")
    if " out of " in token.text:
        return token.key.partition("/")[0]
    # "Fourth" may do for 4, which is for the referee to say.
    return "" if token.key == f"{wanted}th" else token.key


def is_confusable(figures: str, wanted: Sequence[str]) -> bool:
    """Whether it is easily heard for one of those, as fifteen is for fifty."""
    if len(figures) != 2:
        return False
    if figures[0] == "1":
        return f"{figures[1]}0" in wanted
    return figures[1] == "0" and f"1{figures[0]}" in wanted


def without_suffix(key: str) -> str:
    """The key of a number, less its unit or the ending of an ordinal."""
    return re.sub("[a-z]+$", "", key)
