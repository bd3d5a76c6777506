"""Decks in our own format: TOML as under cards/, or the JSON that `decks check --json` prints."""

import json
import tomllib
from typing import Any, get_args

from pydantic import ValidationError

from host.data import each_fault
from host.games.ten_seconds.cards import Special
from host.sheets import grid
from host.sheets.grid import Faults
from host.spelling import key, slug
from host.store import decks
from host.store.own_decks import OwnDeck

_SPECIAL = get_args(Special.model_fields["kind"].annotation)


def _cleaned(value: Any, field: str = "") -> Any:
    if isinstance(value, dict):
        return {grid.clean(name): _cleaned(each, name) for name, each in value.items()}
    if field == "terms" and isinstance(value, list | str):
        lines = value.splitlines() if isinstance(value, str) else map(str, value)
        return "\n".join(filter(None, map(grid.clean, lines)))
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    if isinstance(value, str) and len(value) > grid.LONGEST_CELL:
        raise ValueError(f"{grid.quoted(value)} has more than {grid.LONGEST_CELL:,} characters")
    return grid.clean(value) if isinstance(value, str) else value


def _shaped(stored: dict[str, Any], faults: Faults) -> dict[str, Any]:
    stored.pop("warnings", None)
    if "terms" in stored:
        stored.pop("version", None)
        return {"themes": {slug(str(stored.get("name"))): {"scope": "open"} | stored}}
    if isinstance(cards := stored.pop("cards", []), list):
        if len(cards) > grid.MOST_CARDS:
            raise grid.too_large(f"more than {grid.MOST_CARDS:,} cards")
        if not all(isinstance(card, dict) for card in cards):
            raise ValueError("Each of the cards must be a table of fields")
        own = [card for card in cards if card.get("kind") not in _SPECIAL]
        for card in own:
            stored.setdefault("pictures" if "pictures" in card else "challenges", []).append(card)
        if special := len(cards) - len(own):
            faults.passed_over(
                f"bonus and movement cards ({special}), which come only from our deck"
            )
    return stored


def deck(text: str, faults: Faults) -> OwnDeck:
    try:
        stored = json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text)
        if isinstance(version := stored.get("version"), int) and version > 1:
            raise ValueError("it is from a newer Tablehost. Upgrade to use it")
        found = OwnDeck.model_validate(_shaped(_cleaned(stored), faults))
    except ValidationError as error:
        faults.found += each_fault(error)
    except (ValueError, RecursionError, AttributeError) as error:
        faults.found.append(f"{str(error)[:200]}.")
    else:
        faults.found += _loose_ends(found)
        return found
    return OwnDeck()


def _loose_ends(found: OwnDeck) -> list[str]:
    ends = [
        f"The theme {id_} needs its name in lower case, with hyphens, as its id, and a term."
        for id_, theme in found.themes.items()
        if not id_ or id_ != slug(theme.name) or not key(theme.terms[:1000])
    ]
    for card in found.challenges:
        known = found.themes.keys() | decks.themes().keys() if card.themes else ()
        ends += [f"Card {card.id}: there is no theme {t}." for t in card.themes if t not in known]
        if card.pool and card.pool not in decks.ten_seconds().pools:
            ends.append(f"Card {card.id}: there is no pool {card.pool}.")
        if not all(map(key, [*card.answer.split(",") * bool(card.answer), card.phrase or "a"])):
            ends.append(f"Card {card.id}: each answer needs a letter or a figure.")
    ends += [
        f"Card {card.id}: the pictures need four different names, with no commas."
        for card in found.pictures
        if len({key(name) for name in card.pictures if "," not in name} - {""}) < 4
    ]
    return ends
