"""The games that can be hosted. Nothing else outside their folders names one."""

from host.games.four_pictures.definition import GAME as FOUR_PICTURES
from host.games.ten_seconds.definition import GAME as TEN_SECONDS
from host.session.definition import GameDefinition, GameList
from host.sheets.card_source import CardSource

_GAMES = [TEN_SECONDS, FOUR_PICTURES]


def register(game: GameDefinition) -> None:
    """Add a game that lives elsewhere, before the command line is read."""
    _GAMES.append(game)


def games() -> GameList:
    return GameList(_GAMES)


def card_sources() -> list[CardSource]:
    return [game.cards for game in _GAMES]
