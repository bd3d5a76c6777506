"""A game together with the file that it is saved in."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from host.base.errors import BadInput
from host.engine.log import Log
from host.language.wording import listed
from host.session.definition import GameDefinition, GameList
from host.store.saves import SaveFile


class SavedGame(NamedTuple):
    definition: GameDefinition
    game: Log[Any, Any]
    file: SaveFile
    is_whole: bool = True
    """False if the end of its file could not be read."""


def restore(file: SaveFile, games: GameList) -> SavedGame:
    """Raises BadInput, and releases the file, if it is damaged."""
    try:
        save = file.read()
        try:
            if save.game not in games.names:
                raise BadInput("unknown-game", game=save.game)
            game = games[save.game].rules.restored(save.setup, save.log)
        except (ValueError, LookupError, StopIteration, BadInput) as error:
            raise file.damaged(error) from error
    except BadInput:
        file.release()
        raise
    file.mark_written(game.log)
    return SavedGame(games[save.game], game, file, save.whole)


def unfinished(room: Path, games: GameList) -> dict[str, str] | None:
    """Slots for a line about the last one. A damaged save is told of only if it is asked for."""
    with suppress(BadInput):
        if file := SaveFile.find_latest(room):
            saved = restore(file, games)
            file.release()
            if file.is_recent and not saved.game.state.winners:
                players = listed(list(saved.game.state.positions))
                return {"game": saved.definition.title, "players": players}
    return None
