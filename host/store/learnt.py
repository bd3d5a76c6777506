"""Terms that a table has allowed, remembered for later games."""

from pathlib import Path
from typing import Literal

from host.data import Record
from host.errors import BadInput
from host.referee.lexicon import Theme
from host.spelling import key
from host.store import decks, places


class Learnt(Record):
    version: Literal[1] = 1
    themes: dict[str, list[str]] = {}  # noqa: RUF012


def _path() -> Path:
    return places.home() / "terms.json"


def terms() -> dict[str, list[str]]:
    try:
        return Learnt.model_validate_json(_path().read_bytes()).themes
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        raise BadInput(
            f"Cannot read {_path()}: it is damaged, or from a newer Tablehost. Move it away."
        ) from error


def theme(id_: str) -> Theme:
    """Ours, with the table's own terms."""
    ours, theirs = decks.themes()[id_], terms().get(id_)
    if not theirs:
        return ours
    return Theme(name=ours.name, scope=ours.scope, terms="\n".join([ours.terms, *theirs]))


def remember(id_: str, words: list[str]) -> None:
    known = terms()
    known[id_] = list(dict.fromkeys([*known.get(id_, []), *words]))
    _write(known)


def forget(word: str) -> bool:
    """From every theme. Returns whether it was known."""
    known = terms()
    kept = {id_: [each for each in words if key(each) != key(word)] for id_, words in known.items()}
    if kept != known:
        _write(kept)
    return kept != known


def _write(known: dict[str, list[str]]) -> None:
    learnt = Learnt(themes={id_: words for id_, words in known.items() if words})
    places.write_whole(_path(), learnt.model_dump_json(indent=1))
