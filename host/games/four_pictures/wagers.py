"""Take one wager out of the log, and leave the moves around it standing."""

from typing import NamedTuple

from host.engine.seats import Colour
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.game import Game
from host.games.four_pictures.rules.turn import CARD_IN_PLAY


class Mending(NamedTuple):
    player: Colour
    first_at: int
    """The place in the log of their first wager on this card."""
    is_too_late: bool
    """Whether anyone has answered."""


def mending(game: Game, colour: str | None) -> Mending | None:
    """For that player's wager on the card in play, or else the latest. None if there is none."""
    if game.state.phase not in CARD_IN_PLAY:
        return None
    drawn = max(at for at, move in enumerate(game.log) if isinstance(move, moves.Draw))
    since = list(enumerate(game.log))[drawn:]
    made = [
        (at, move.player)
        for at, move in since
        if isinstance(move, moves.Wager) and move.player in game.state.turn.wagers
        if colour in (None, move.player)
    ]
    if not made:
        return None
    player = made[-1][1]
    first_at = next(at for at, who in made if who == player)
    return Mending(player, first_at, any(isinstance(move, moves.Pick) for _, move in since))


def take_back(game: Game, mend: Mending) -> None:
    for move in game.rewind(mend.first_at):
        if not (isinstance(move, moves.Wager) and move.player == mend.player):
            game.play(move)
