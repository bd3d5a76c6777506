"""High or Low: the smallest game that Tablehost can host. Call the die, and move two if right."""

from pathlib import Path

from host.session.definition import GameDefinition
from tests.support.high_low.host import Host
from tests.support.high_low.rules import Game, Setup, deal

GAME = GameDefinition(
    name="high-low",
    prompts=Path(__file__).parent,
    rules=Game,
    set_up=lambda opening, answers, options: Setup(**dict(opening), finish=options.track or 6),
    host=lambda context, game: Host(context, game, lambda state: deal(state, game.setup.seed)),
    who_begins="tallest",
    stylesheet=Path(__file__).with_name("page.css"),
    hearing_questions=("side",),
)
