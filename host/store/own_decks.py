"""The decks that a family has added."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from host.data import Record, faults
from host.errors import BadInput, Trouble
from host.games.four_pictures.cards import Card
from host.games.ten_seconds.cards import Challenge
from host.referee.lexicon import Theme
from host.spelling import printable, slug
from host.store import places

_log = logging.getLogger(__name__)

_LONGEST_NAME = 60


class OwnDeck(Record):
    version: Literal[1] = 1
    themes: dict[str, Theme] = {}  # noqa: RUF012
    challenges: tuple[Challenge, ...] = ()
    pictures: tuple[Card, ...] = ()


class _Themes(BaseModel):
    """Quick to read, however many cards stand beside them."""

    version: Literal[1]
    themes: dict[str, Theme] = {}


def _path(name: str) -> Path:
    if not 0 < len(slug(name)) <= _LONGEST_NAME:
        raise BadInput(f"A deck's name needs 1 to {_LONGEST_NAME} letters. Give one with --name.")
    # The ending keeps a deck called "con" from being a device on Windows.
    return places.home() / "decks" / f"{slug(name)}-deck.json"


def names() -> list[str]:
    return sorted(
        p.name.removesuffix("-deck.json") for p in places.home().glob("decks/*-deck.json")
    )


def _existing(name: str) -> Path:
    if slug(name) not in names():
        known = f"You have: {', '.join(names())}" if names() else "Add it with: tablehost decks add"
        raise BadInput(f"There is no deck called {printable(name)}. {known}")
    return _path(name)


@lru_cache(maxsize=4)
def _parsed(stored: bytes) -> OwnDeck:
    """One start asks for a deck several times."""
    return OwnDeck.model_validate_json(stored)


def read(name: str) -> OwnDeck:
    path = _existing(name)
    try:
        return _parsed(path.read_bytes())
    except ValidationError as error:
        newer = any(f["loc"] == ("version",) and f["type"] != "missing" for f in error.errors())
        cause = "it is from a newer Tablehost" if newer else faults(error)
    except OSError as error:
        cause = str(error.strerror)
    raise BadInput(f"Cannot open the deck {path}: {cause}. Upgrade, or add the deck again.")


def still_there(wanted: Sequence[str]) -> dict[str, OwnDeck]:
    """A saved game goes on without a deck that has since gone."""
    found = {}
    for name in wanted:
        try:
            found[name] = read(name)
        except BadInput as cause:
            _log.warning("%s", cause)
    return found


def add(name: str, deck: OwnDeck) -> bool:
    """Returns whether it replaced another, of which one copy is kept."""
    path = _path(name)
    try:
        if replaces := path.exists():
            _replace(path, deck.model_dump_json())
        else:
            places.write_whole(path, deck.model_dump_json())
    except OSError as error:
        raise Trouble(
            f"Cannot store {path}: {error.strerror}. Make room, and try again."
        ) from error
    return replaces


def _replace(path: Path, text: str) -> None:
    """Both the deck and its copy change, or neither does."""
    before = path.with_suffix(".before")
    with places.draft_for(before) as old:
        places.write_new(old, path.read_bytes())
        places.write_whole(path, text)
        try:
            old.replace(before)
        except OSError:
            old.replace(path)
            raise


def remove(name: str) -> None:
    path = _existing(name)
    try:
        path.unlink()
        path.with_suffix(".before").unlink(missing_ok=True)
    except OSError as error:
        raise Trouble(f"Cannot remove {path}: {error.strerror}. Remove it by hand.") from error


@lru_cache(maxsize=64)
def _themes_in(path: Path, _changed: int) -> dict[str, Theme]:
    return _Themes.model_validate_json(path.read_bytes()).themes


def themes() -> dict[str, dict[str, Theme]]:
    """By deck."""
    found = {}
    for name in names():
        with suppress(OSError, ValueError, BadInput):
            path = _path(name)
            found[name] = _themes_in(path, path.stat().st_mtime_ns)
    return found
