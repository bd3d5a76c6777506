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
LONGEST_NAME = 40
"""Characters."""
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
        raise BadInput("player-count", fewest=FEWEST, most=MOST, count=len(names))
    for seat, name in enumerate(names):
        check_name(name, names[:seat])
