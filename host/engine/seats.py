"""Who may sit at a table."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from host.base.errors import BadInput, Message
from host.base.spelling import key, printable

Colour = Literal["red", "green", "yellow", "blue", "purple", "orange"]
"""The id of a seat. What it is called is in prompts/messages/words.toml."""
COLOURS: tuple[Colour, ...] = get_args(Colour)
Seats = Mapping[Colour, str]
"""The name on each seat."""
FEWEST = 2
MOST = len(COLOURS)
"""Pawns."""
MOST_PEOPLE = 30
LONGEST_NAME = 40
"""Characters."""
LONGEST_TRACK = 200
"""Spaces."""
LONGEST_TURN = 600
"""Seconds."""


def name_refusal(name: str, others: Sequence[str]) -> Message | None:
    if len(name) > LONGEST_NAME:
        return Message("name-too-long", most=LONGEST_NAME)
    if not any(map(str.isalnum, name)) or not key(name) or name != printable(name):
        return Message("name-not-plain")
    if key(name) in map(key, others):
        return Message("name-taken", name=name)
    return None


def check_name(name: str, others: Sequence[str]) -> None:
    if refusal := name_refusal(name, others):
        raise BadInput(refusal)


def check_names(names: Sequence[str]) -> None:
    if not FEWEST <= len(names) <= MOST:
        id_ = "player-count-low" if len(names) < FEWEST else "player-count-high"
        raise BadInput(id_, fewest=FEWEST, most=MOST, count=len(names))
    check_distinct(names)


def check_distinct(names: Sequence[str]) -> None:
    for seat, name in enumerate(names):
        check_name(name, names[:seat])
