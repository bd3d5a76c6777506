"""Decks in our own format: TOML as under cards/, or the JSON that `decks check --json` prints."""

import json
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from host.base.data import each_fault
from host.base.errors import Invalid, Message
from host.base.spelling import key, slug
from host.sheets import grid, limits
from host.sheets.card_source import CardKind
from host.sheets.faults import Faults, quoted
from host.store.own_decks import VERSION, OwnDeck, deck_type

_LONGEST_CAUSE = 200  # Characters of a parser's error, which may quote the whole file.
_TERMS_SEARCHED = 1000  # Characters of a theme, for its first letter or figure.


def _cleaned(value: Any, field: str = "") -> Any:
    if isinstance(value, dict):
        return {grid.clean(name): _cleaned(each, name) for name, each in value.items()}
    if field == "terms" and isinstance(value, list | str):
        lines = value.splitlines() if isinstance(value, str) else map(str, value)
        return "\n".join(filter(None, map(grid.clean, lines)))
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    if isinstance(value, str) and len(value) > limits.LONGEST_CELL:
        raise Invalid("native-text-too-long", text=quoted(value), most=limits.LONGEST_CELL)
    return grid.clean(value) if isinstance(value, str) else value


def _in_sections(
    stored: dict[str, Any], kinds: Sequence[CardKind[Any]], faults: Faults
) -> dict[str, Any]:
    """A file under cards/ holds one theme, or a list of `cards`. A stored deck has sections."""
    stored.pop("warnings", None)
    if "terms" in stored:
        stored.pop("version", None)
        return {"themes": {slug(str(stored.get("name"))): {"scope": "open"} | stored}}
    if not kinds or not isinstance(cards := stored.pop("cards", []), list):
        return stored
    limits.check_cards(len(cards))
    if not all(isinstance(card, dict) for card in cards):
        raise Invalid("native-card-not-a-table")
    for bundled_only in filter(None, (kind.bundled_only for kind in kinds)):
        own = [card for card in cards if not bundled_only.matches(card)]
        if count := len(cards) - len(own):
            faults.unused(Message(bundled_only.message, count=count))
        cards = own
    for card in cards:
        kind = next((kind for kind in kinds if kind.native_marker in card), kinds[0])
        stored.setdefault(kind.section.name, []).append(card)
    return stored


def deck(text: str, kinds: Sequence[CardKind[Any]], faults: Faults) -> OwnDeck:
    form = deck_type([kind.section for kind in kinds])
    try:
        stored = json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text)
        if isinstance(version := stored.get("version"), int) and version > VERSION:
            raise Invalid("native-newer")
        found = form.model_validate(_in_sections(_cleaned(stored), kinds, faults))
    except ValidationError as error:
        faults.add_for_file(*each_fault(error))
    except Invalid as error:
        faults.add_for_file(error.message)
    except (ValueError, RecursionError, AttributeError) as error:
        faults.add_for_file(Message("native-unparsable", cause=str(error)[:_LONGEST_CAUSE]))
    else:
        faults.add_for_file(*_faults_in(found, kinds))
        return found
    return form()


def _faults_in(found: OwnDeck, kinds: Sequence[CardKind[Any]]) -> Iterator[Message]:
    for id_, theme in found.themes.items():
        if not id_ or id_ != slug(theme.name) or not key(theme.terms[:_TERMS_SEARCHED]):
            yield Message("native-theme-id", theme=id_)
    for kind in kinds:
        yield from kind.native_faults(kind.section.cards(found), found.themes)
