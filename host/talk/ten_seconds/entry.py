"""How a game of Ten Seconds is begun, restored and hosted."""

from collections.abc import Mapping
from functools import partial

from pydantic import TypeAdapter

from host.games.pawns import Opening
from host.games.ten_seconds.dealer import deal
from host.games.ten_seconds.game import Game
from host.games.ten_seconds.moves import Move
from host.games.ten_seconds.state import Setup, Track
from host.store import boxes, decks
from host.store.saves import Save
from host.talk.hosting import Venue
from host.talk.kinds import Kind, Wishes
from host.talk.ten_seconds.host import Host


def _new(opening: Opening, answers: Mapping[str, str], wishes: Wishes) -> Game:
    board = decks.ten_seconds().board
    finish = wishes.track or getattr(board, answers.get("length", "full"))
    track = Track(finish=finish, showdown=board.showdown)
    seconds = wishes.seconds or int(answers.get("seconds", 10))
    return Game(Setup(**dict(opening), track=track, seconds=seconds))


def _restore(save: Save) -> Game:
    return Game(Setup.model_validate(save.setup), TypeAdapter(list[Move]).validate_python(save.log))


def _host(venue: Venue, game: Game) -> Host:
    return Host(venue, game, partial(deal, box=boxes.ten_seconds(game.setup), seed=game.setup.seed))


KIND = Kind(
    questions=("youngest", "seconds", "length"),
    check_cards=decks.ten_seconds,
    has_cards=lambda deck: bool(deck.themes or deck.challenges),
    new=_new,
    restore=_restore,
    host=_host,
)
