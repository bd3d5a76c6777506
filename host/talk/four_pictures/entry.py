"""How a game of Four Pictures is begun, restored and hosted."""

from collections.abc import Mapping
from functools import partial

from pydantic import TypeAdapter

from host.games.four_pictures.game import Game, deal
from host.games.four_pictures.moves import Move
from host.games.four_pictures.state import Setup, Track
from host.games.pawns import Opening
from host.store import boxes, decks, seen
from host.store.saves import Save
from host.talk.four_pictures.host import Host
from host.talk.hosting import Venue
from host.talk.kinds import Kind, Wishes


def _new(opening: Opening, answers: Mapping[str, str], wishes: Wishes) -> Game:
    board = decks.four_pictures().board
    castle = wishes.track or getattr(board, answers.get("length", "full"))
    track = Track(castle=castle, kinds=board.kinds, arrow=board.arrow)
    lately = seen.cards() if wishes.seed is None else ()
    return Game(Setup(**dict(opening), track=track, seen=lately))


def _restore(save: Save) -> Game:
    return Game(Setup.model_validate(save.setup), TypeAdapter(list[Move]).validate_python(save.log))


def _host(venue: Venue, game: Game) -> Host:
    return Host(venue, game, partial(deal, box=boxes.four_pictures(game.setup), setup=game.setup))


KIND = Kind(
    questions=("birthday", "length"),
    check_cards=decks.four_pictures,
    has_cards=lambda deck: bool(deck.pictures),
    new=_new,
    restore=_restore,
    host=_host,
)
