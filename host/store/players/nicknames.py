"""The second names of players, such as Mummy, remembered by first name."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from host.base.record import Record
from host.base.spelling import key
from host.engine.seats import Colour, Seats
from host.store import places
from host.store.json_file import JsonFile

_MOST = 4  # For one player. The oldest gives way.

Names = dict[str, tuple[str, ...]]


class Nicknames(Record):
    version: Literal[1] = 1
    names: Names = {}  # noqa: RUF012


_unstored: dict[Path, Names] = {}


def _file() -> JsonFile[Nicknames]:
    return JsonFile(places.home() / "nicknames.json", Nicknames)


def _all() -> Names:
    return _unstored[places.home()] if places.home() in _unstored else _file().read().names


def _change(changed: Callable[[Names], Names]) -> bool:
    """Returns whether it was stored. If not, it holds until the program ends."""
    names = changed(_all())
    if is_stored := _file().change(lambda old: Nicknames(names=changed(old.names))):
        _unstored.pop(places.home(), None)
    else:
        _unstored[places.home()] = names
    return is_stored


def _without(names: Names, nickname: str, owners: Seats) -> Names:
    keys = set(map(key, owners.values()))
    kept = {
        name: tuple(each for each in own if name not in keys or key(each) != key(nickname))
        for name, own in names.items()
    }
    return {name: own for name, own in kept.items() if own}


def at(seats: Seats) -> dict[str, Colour]:
    """Those of the players here. One that fits two of them names neither."""
    names = _all()
    found = [(each, colour) for colour in seats for each in names.get(key(seats[colour]), ())]
    uses = Counter(map(key, [*seats.values(), *(each for each, _ in found)]))
    return {each: colour for each, colour in found if uses[key(each)] == 1}


def give(nickname: str, colour: Colour, seats: Seats) -> bool:
    """Whoever else at the table had it loses it."""

    def changed(names: Names) -> Names:
        names, name = _without(names, nickname, seats), key(seats[colour])
        return names | {name: (*names.get(name, ()), nickname)[-_MOST:]}

    return _change(changed)


def forget(nickname: str, seats: Seats) -> bool:
    return _change(lambda names: _without(names, nickname, seats))
