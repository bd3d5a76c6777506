"""Who may sit at a table."""

from collections.abc import Sequence
from typing import Literal, get_args

from host.errors import BadInput
from host.spelling import key, printable

Colour = Literal["red", "green", "yellow", "blue", "purple", "orange"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
FEWEST, MOST = 2, len(COLOURS)
LONGEST_NAME = 40
LONGEST_TURN = 600
"""Seconds."""


def check_name(name: str, others: Sequence[str]) -> None:
    if len(name) > LONGEST_NAME:
        raise BadInput(f"A name can be {LONGEST_NAME} letters at most. Try a shorter one.")
    if not any(map(str.isalnum, name)) or not key(name) or name != printable(name):
        raise BadInput("A name needs a letter in it, and only plain text. Try another.")
    if key(name) in map(key, others):
        raise BadInput(f"Two players are called {name}. Give one of them another name.")


def check_names(names: Sequence[str]) -> None:
    if not FEWEST <= len(names) <= MOST:
        raise BadInput(f"A game needs {FEWEST} to {MOST} players, not {len(names)}.")
    for seat, name in enumerate(names):
        check_name(name, names[:seat])
