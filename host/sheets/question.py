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
