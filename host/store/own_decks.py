"""The decks that a family has added."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from types import GenericAlias
from typing import Any, Final, Generic, Literal

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from host.base.data import faults
from host.base.errors import BadInput, Message, Trouble
from host.base.record import R, Record
from host.base.spelling import printable, slug
from host.referee.lexicon import Theme
from host.store import places

_log = logging.getLogger(__name__)

VERSION: Final = 2
_LONGEST_NAME = 60  # Characters, which keeps a deck's path within Windows' limit.


class OwnDeck(Record):
    """What every deck has. `deck_type` adds the games' sections."""

    version: Literal[1, 2] = VERSION
    """A deck of version 1 has no quiz cards, and is read as it stands."""
    themes: dict[str, Theme] = {}  # noqa: RUF012


class _PartOfDeck(OwnDeck):
    model_config = ConfigDict(extra="ignore")


class _Themes(BaseModel):
    """Quick to read, however many cards stand beside them."""

    version: Literal[1, 2]
    themes: dict[str, Theme] = {}


@dataclass(frozen=True)
class Section(Generic[R]):
    """A list of one game's cards in a deck."""

    name: str
    """Its key in the deck's JSON."""
    card: type[R]

    def cards(self, deck: OwnDeck) -> tuple[R, ...]:
        return getattr(deck, self.name, ())


@cache
def _extended(base: type[OwnDeck], sections: tuple[Section[Any], ...]) -> type[OwnDeck]:
    fields: dict[str, Any] = {
        section.name: (GenericAlias(tuple, (section.card, ...)), ()) for section in sections
    }
    return create_model(base.__name__, __base__=base, **fields)


def deck_type(sections: Iterable[Section[Any]]) -> type[OwnDeck]:
    """The model of a deck that has these sections, in this order, and no others."""
    return _extended(OwnDeck, tuple(sections))


class _StoredDeck:
    """A deck's JSON. What was parsed for all the games is not parsed again for one of them."""

    def __init__(self, json: bytes) -> None:
        self._json = json
        self._parsed: list[OwnDeck] = []

    def whole(self, sections: Iterable[Section[Any]]) -> OwnDeck:
        form = deck_type(sections)
        for deck in self._parsed:
            if type(deck) is form:
                return deck
        return self._parse(form)

    def part(self, sections: Iterable[Section[Any]]) -> OwnDeck:
        wanted = tuple(sections)
        for deck in self._parsed:
            if all(section.name in type(deck).model_fields for section in wanted):
                return deck
        return self._parse(_extended(_PartOfDeck, wanted))

    def _parse(self, form: type[OwnDeck]) -> OwnDeck:
        self._parsed.append(deck := form.model_validate_json(self._json))
        return deck


@lru_cache(maxsize=4)
def _stored(json: bytes) -> _StoredDeck:
    """One start asks for a deck several times."""
    return _StoredDeck(json)


def _path(name: str) -> Path:
    if not 0 < len(slug(name)) <= _LONGEST_NAME:
        raise BadInput("deck-name-unusable", most=_LONGEST_NAME)
    # The ending keeps a deck called "con" from being a device on Windows.
    return places.home() / "decks" / f"{slug(name)}-deck.json"


def names() -> list[str]:
    return sorted(
        p.name.removesuffix("-deck.json") for p in places.home().glob("decks/*-deck.json")
    )


def _existing(name: str) -> Path:
    if slug(name) not in names():
        id_ = "deck-not-found" if names() else "deck-not-found-none-stored"
        raise BadInput(id_, name=printable(name), known=names())
    return _path(name)


def _read(name: str, parse: Callable[[_StoredDeck], OwnDeck]) -> OwnDeck:
    path = _existing(name)
    cause: object
    try:
        return parse(_stored(path.read_bytes()))
    except ValidationError as error:
        newer = any(f["loc"] == ("version",) and f["type"] != "missing" for f in error.errors())
        cause = Message("deck-newer") if newer else faults(error)
    except OSError as error:
        cause = error.strerror
    raise BadInput("deck-damaged", path=path, cause=cause)


def read(name: str, sections: Sequence[Section[Any]]) -> OwnDeck:
    """The whole deck. `sections` are those of every game, and any other is a fault."""
    return _read(name, lambda stored: stored.whole(sections))


def still_there(wanted: Sequence[str], sections: Sequence[Section[Any]]) -> dict[str, OwnDeck]:
    """The decks for one game, by name. Only their themes and these `sections` need be sound.

    A saved game goes on without a deck that has since gone.
    """
    found = {}
    for name in wanted:
        try:
            found[name] = _read(name, lambda stored: stored.part(sections))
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
        raise Trouble("deck-not-stored", path=path, cause=error.strerror) from error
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
        raise Trouble("deck-not-removed", path=path, cause=error.strerror) from error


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
