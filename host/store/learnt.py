"""Terms that a table has allowed, remembered for later games."""

from typing import Literal

from host.base.record import Record
from host.language.en.tokens import identity
from host.store import places
from host.store.json_file import JsonFile


class Learnt(Record):
    version: Literal[1] = 1
    themes: dict[str, list[str]] = {}  # noqa: RUF012


def _file() -> JsonFile[Learnt]:
    return JsonFile(places.home() / "terms.json", Learnt)


def terms() -> dict[str, list[str]]:
    return _file().read().themes


def remember(id_: str, words: list[str]) -> bool:
    def added(known: Learnt) -> Learnt:
        both = list(dict.fromkeys([*known.themes.get(id_, []), *words]))
        return Learnt(themes=known.themes | {id_: both})

    return _file().change(added)


def knows(word: str) -> bool:
    return any(identity(word) in map(identity, words) for words in terms().values())


def forget(word: str, theme: str | None = None) -> bool:
    """From that theme, or else from all. Returns whether the change was stored."""

    def without(known: Learnt) -> Learnt:
        kept = {
            id_: [w for w in each if identity(w) != identity(word) or theme not in (None, id_)]
            for id_, each in known.themes.items()
        }
        return Learnt(themes={id_: words for id_, words in kept.items() if words})

    return _file().change(without)
