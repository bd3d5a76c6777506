"""With the printed game, the table may move any pawn, to keep up with its board."""

from collections.abc import Callable
from functools import partial
from typing import Any

from host.dialogue.common_questions import ask_number
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.engine.moves import Shift
from host.engine.race import Race
from host.engine.seats import COLOURS, LONGEST_TRACK
from host.language.en.numbers import last_word_as_number
from host.session.players.asking import ask_player

COMMANDS = ("move-forward", "move-back", "move-to")
_USUAL_STEPS = range(1, 7)


class PawnCommands:
    def __init__(
        self, talk: Conversation, state: Callable[[], Race[Any]], play: Callable[[Shift], None]
    ) -> None:
        self._talk, self._state, self._play = talk, state, play

    def commands(self) -> dict[str, Command]:
        return {name: partial(self._move, name) for name in COMMANDS}

    def _move(self, command: str, *details: str) -> None:
        """It asks for whichever of the pawn and the number is missing."""
        talk, state = self._talk, self._state()
        if not state.has_box or state.winners:
            talk.out.say("not-now" if state.has_box else "pawns-by-the-rules")
            return
        said = next(filter(str.isdigit, details), None) or last_word_as_number(talk.last_words)
        colour = next((each for each in COLOURS if each in details), None)
        if not (colour := colour or ask_player(talk, "which-pawn", talk.scope.seats())):
            return
        line = talk.out.script.line("which-space" if command == "move-to" else "how-many-spaces")
        offered = () if command == "move-to" else _USUAL_STEPS
        said = said or ask_number(talk, "spaces", line, offered, "cancel")
        if not (said and said.isdigit()):
            return
        if (number := int(said)) > LONGEST_TRACK:
            talk.out.say("printed-finish", finish=state.finish)
            return
        steps = (number, -number, number - self._state().player(colour).space)
        self._play(Shift(player=colour, spaces=steps[COMMANDS.index(command)]))
        talk.withdraw()
