"""A game together with the file that it is saved in."""

from typing import Any, NamedTuple

from host.base.errors import BadInput
from host.engine.log import Log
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
