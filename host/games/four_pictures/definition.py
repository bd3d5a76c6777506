"""Four Pictures, as the registry is given it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from host.engine.race import Opening
from host.games.four_pictures import deck
from host.games.four_pictures.host import Host
from host.games.four_pictures.printed import PrintedHost
from host.games.four_pictures.rules.dealer import deal
from host.games.four_pictures.rules.game import Game
from host.games.four_pictures.rules.state import Setup, Track
from host.language.wording import PROMPTS
from host.session.definition import LENGTH, GameDefinition, GameOptions
from host.session.game_host import GameContext


def _set_up(opening: Opening, answers: Mapping[str, str], options: GameOptions) -> Setup:
    board = deck.bundled().board
    castle = options.track or getattr(board, answers.get("length", "full"))
    track = Track(castle=castle, kinds=board.kinds, arrow=board.arrow)
    if options.seed is None:
        opening = opening.model_copy(update={"seen": deck.SEEN.ids()})
    return Setup(**dict(opening), track=track)


def _host(context: GameContext, game: Game) -> Host:
    box, host = cache(deck.box), PrintedHost if game.setup.has_box else Host
    return host(context, game, lambda state: deal(state, box(state.house), game.setup))


GAME = GameDefinition(
    name="four-pictures",
    prompts=PROMPTS / "four-pictures",
    rules=Game,
    set_up=_set_up,
    host=_host,
    who_begins="birthday",
    questions=(LENGTH,),
    cards=deck.CARDS,
    stylesheet=Path(__file__).with_name("page.css"),
    hearing_questions=("wager",),
)
