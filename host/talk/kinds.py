"""The games that can be hosted: each folder here with an `entry.py` adds one."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from host.games.log import Log
from host.games.pawns import Opening
from host.store.own_decks import OwnDeck
from host.store.saves import Save
from host.talk.hosting import Hosting, Venue


@dataclass(frozen=True)
class Wishes:
    """What the command line has settled."""

    game: str | None = None
    players: tuple[str, ...] = ()
    seed: int | None = None
    seconds: int | None = None
    track: int | None = None
    decks: tuple[str, ...] = ()
    mixed: bool = False


@dataclass(frozen=True)
class Kind:
    questions: tuple[str, ...]
    """Of the set-up. The first asks who begins."""
    check_cards: Callable[[], object]
    has_cards: Callable[[OwnDeck], bool]
    new: Callable[[Opening, Mapping[str, str], Wishes], Log[Any, Any]]
    restore: Callable[[Save], Log[Any, Any]]
    host: Callable[[Venue, Any], Hosting[Any, Any]]


DEFAULT = "ten-seconds"


def names() -> list[str]:
    found = (
        path.parent.name.replace("_", "-") for path in Path(__file__).parent.glob("*/entry.py")
    )
    return sorted(found, key=lambda name: (name != DEFAULT, name))


def kind(name: str) -> Kind:
    found: Kind = importlib.import_module(f"host.talk.{name.replace('-', '_')}.entry").KIND
    return found
