"""A question of a quiz, whatever file it came from, for a game to make a card of."""

from typing import Literal, NamedTuple

Level = Literal["easy", "medium", "hard"]
MOST_CHOICES = 4


class Question(NamedTuple):
    ask: str
    answers: tuple[str, ...]
    """The right choices. With no choices, each answer that will do, as it was written."""
    choices: tuple[str, ...] = ()
    """None, or two to `MOST_CHOICES` in the order in which they are offered."""
    level: Level | None = None
    category: str = ""
    why: str = ""


class Draft(NamedTuple):
    """A question as its file has it, before its choices are checked and put in order."""

    row: int
    question: Question
    """It may have any number of choices."""
    is_right_first: bool = False
    """Whether the file has no place for the right choice but the first."""
