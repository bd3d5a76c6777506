"""The headings of a quiz's columns, and the words for its levels."""

import re
from typing import Literal, NamedTuple

from host.base.spelling import key, words

Role = Literal[
    "question",
    "answer",
    "choice",
    "choices",
    "wrong",
    "wrongs",
    "also",
    "level",
    "category",
    "why",
    "picture",
    "setting",
]
"""A plural is a list in one cell. A setting is another program's, and means nothing here."""

_OPTION = r"(?:answers?|ans|options?|opt|choices?|alternatives?|responses?)"
_WRONG = r"(?:wrong|incorrect|false|fake|bad)"
_PLACE = r"(?P<place>[0-9]{1,3}|(?<![a-z])[a-h])"
_ROLES: tuple[tuple[Role, str], ...] = (
    ("question", r"(?:(?:quiz|trivia|the) ?)?questions?(?: ?(?:text|title|stem))?|q|qn|qu"),
    ("question", r"prompt|statement|clue|stem|riddle|front(?: side)?|term|word|side (?:1|a|one)"),
    ("answer", rf"(?:(?:correct|right|true|the) ?)?(?:answers?|ans)(?: ?(?:text|key|{_OPTION}))?"),
    ("answer", rf"(?:correct|right)(?: ?(?:{_OPTION}|one))?(?: ?(?:letter|number|no))?"),
    ("answer", r"(?:correct )?answer (?:letter|number|no)|answer [0-9a-h] (?:correct|right)"),
    ("answer", r"true (?:or )?false|t f|key|solution|response"),
    ("answer", r"back(?: side)?|definition|meaning|translation|side (?:2|b|two)"),
    ("wrongs", rf"{_WRONG} ?(?:answers|options|choices)|distractors|decoys"),
    ("wrong", rf"(?:{_WRONG}(?: ?{_OPTION})?|distractors?|decoys?|foils?) ?{_PLACE}"),
    ("wrong", rf"{_WRONG} ?{_OPTION}|wrong|incorrect|distractor|decoy"),
    ("wrong", rf"{_OPTION} {_PLACE} {_WRONG}"),
    ("also", r"(?:also ?)?accept(?:ed|able)?(?: also| too| answers?)?(?: [0-9])?|also(?: right)?"),
    ("also", r"(?:alternat(?:iv)?e|alt|other|other correct) (?:answer|spelling)s?(?: [0-9])?"),
    ("also", r"alternat(?:iv)?es?|synonyms?|also correct|aliases"),
    ("choice", rf"(?:(?:answer |possible )?{_OPTION} ?)?{_PLACE}"),
    ("choice", r"(?:option|choice|answer)(?P<place>[a-h])"),
    ("choices", r"(?:answer |multiple )?(?:options|choices)|possible answers"),
    ("level", r"level|difficulty(?: level)?"),
    ("category", r"category|topic|subject|theme"),
    ("why", r"why|(?:answer )?explanation|feedback|reason|rationale|fun fact"),
    ("picture", r"(?:question )?(?:image|picture|photo)(?: (?:link|url))?"),
    ("setting", r"(?:question )?type|time(?: limit.*| in seconds)?|seconds|tags|response code"),
)
_PATTERNS = [(role, re.compile(pattern)) for role, pattern in _ROLES]
_REMARK = re.compile(r"\s[-\u2013\u2014:]\s.*|\s*[(\[][^)\]]*[)\]]?")
_LIMIT = re.compile(r" max(?:imum)? .*|(?<=answer) s\b.*| choose at least one")
"""As in "Question - max 120 characters"."""
_OUTRIGHT = re.compile(r"(?i)question|answer|correct")
_BY_PLACE = re.compile(r"(?i)letter|number|choose.at.least.one|correct.answer\Ws\b")
_FLASHCARD = re.compile(r"front|term|word|side")
_LONGEST = 120  # Characters in a heading, with its remarks.
_LEVELS: dict[Literal["easy", "medium", "hard"], str] = {
    "easy": "easy e 1 simple beginner low veryeasy kids",
    "medium": "medium m 2 normal moderate intermediate average med",
    "hard": "hard h 3 difficult advanced expert high veryhard tough",
}
_LEVEL_BY_WORD = {word: level for level, ways in _LEVELS.items() for word in ways.split()}


class Heading(NamedTuple):
    role: Role
    place: int = 0
    """Of a choice: its number, or 1 for A."""


def heading(text: str) -> Heading | None:
    """A bare "A" is given as a choice, though beside "Q" alone it is the answer."""
    if len(text) > _LONGEST:
        return None
    for written in (text, _REMARK.sub("", text)):
        # A converter of JSON heads each column with its path.
        plain = _LIMIT.sub("", " ".join(words(written))).removeprefix("results ")
        for role, pattern in _PATTERNS:
            if found := pattern.fullmatch(plain):
                place = found.groupdict().get("place") or "0"
                return Heading(role, int(place) if place.isdigit() else ord(place) - ord("a") + 1)
    return None


def may_be_the_answer(text: str) -> bool:
    """Whether the heading of a choice that stands alone heads the answers instead."""
    return key(text) in ("a", "answer1")


def is_outright(text: str) -> bool:
    """Whether it can only be a quiz's heading, as "Answer" can and "Back" cannot."""
    return bool(_OUTRIGHT.search(text))


def asks_for_places(text: str) -> bool:
    """Whether the answers under this heading are surely letters or numbers of choices."""
    return bool(_BY_PLACE.search(text))


def is_flashcard(text: str) -> bool:
    """Whether this heading of the questions leaves open which side is asked."""
    return bool(_FLASHCARD.match(key(text)))


def level(text: str) -> Literal["easy", "medium", "hard"] | None:
    return _LEVEL_BY_WORD.get(key(text))
