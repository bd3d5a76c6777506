"""Ten Seconds, as the registry is given it."""

from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from host.engine.race import Opening
from host.games.ten_seconds import deck, practice
from host.games.ten_seconds.host import Host
from host.games.ten_seconds.printed import PrintedHost
from host.games.ten_seconds.rules.dealer import deal
from host.games.ten_seconds.rules.game import Game
from host.games.ten_seconds.rules.state import USUAL_SECONDS, Setup, Track
from host.language.wording import PROMPTS
from host.session.definition import LENGTH, GameDefinition, GameOptions, SetupQuestion
from host.session.game_host import GameContext

_SECONDS = SetupQuestion("seconds", ("10", "20"), lambda options: bool(options.seconds))


def _set_up(opening: Opening, answers: Mapping[str, str], options: GameOptions) -> Setup:
    board = deck.bundled().board
    finish = options.track or getattr(board, answers.get("length", "full"))
    seconds = options.seconds or int(answers.get("seconds", USUAL_SECONDS))
    track = Track(finish=finish, showdown=board.showdown, has_colours=not opening.has_box)
    if options.seed is None:
        opening = opening.model_copy(update={"seen": deck.SEEN.ids()})
    return Setup(**dict(opening), track=track, seconds=seconds)


def _host(context: GameContext, game: Game) -> Host:
    box = cache(partial(deck.box, game.setup))
    host = PrintedHost if game.setup.has_box else Host
    return host(context, game, lambda state: deal(state, box(state.house), game.setup.seed))


GAME = GameDefinition(
    name="ten-seconds",
    prompts=PROMPTS / "ten-seconds",
    rules=Game,
    set_up=_set_up,
    host=_host,
    who_begins="youngest",
    questions=(_SECONDS, LENGTH),
    cards=deck.CARDS,
    stylesheet=Path(__file__).with_name("page.css"),
    practice=practice.run,
    hearing_questions=("offer",),
)
