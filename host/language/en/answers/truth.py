"""Answers that are true or false, or yes or no."""

import re

from host.base.spelling import key, words

TRUE, FALSE = "true", "false"
_PAIRS = ((TRUE, FALSE), ("yes", "no"))
_WRITTEN = {"true": True, "yes": True, "false": False, "no": False}
_LETTERS = {"t": True, "y": True, "f": False, "n": False}
_OTHER_WORDS = {
    **dict.fromkeys(("yes", "yeah", "yep", "yup", "correct"), True),
    **dict.fromkeys(("no", "nope", "nah", "incorrect", "wrong"), False),
}
_FIRM_WORDS = {TRUE: True, FALSE: False, "untrue": False}
_NEGATIONS = ("not", "isnt")
_NO_ANSWER = re.compile(r"\b(?:true or false|yes or no|no idea|no clue|oh no)\b")
SAID_WORDS = (*_FIRM_WORDS, *_OTHER_WORDS)
"""What a recogniser should expect."""


def written_value(text: str, *, by_letter: bool = False) -> bool | None:
    """Of a cell that holds only such a word, or with `by_letter` only its initial."""
    return _WRITTEN.get(key(text), _LETTERS.get(key(text)) if by_letter else None)


def is_true_or_false(text: str) -> bool:
    return key(text) in (TRUE, FALSE)


def says_true_or_false(text: str) -> bool:
    return {TRUE, FALSE} <= set(words(text)) or words(text)[:2] == ("t", "f")


def opposite(word: str) -> str:
    return next(pair[1 - pair.index(word)] for pair in _PAIRS if word in pair)


def said_value(text: str) -> bool | None:
    """The last that is said, so that a change of mind counts. "No, true" is true."""
    said = _NO_ANSWER.sub("", " ".join(words(text))).split()
    for known in (_FIRM_WORDS, _OTHER_WORDS):
        for at in reversed(range(len(said))):
            if said[at] in known:
                return known[said[at]] != (at > 0 and said[at - 1] in _NEGATIONS)
    return None
