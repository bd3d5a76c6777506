"""A slip of the finger is not final: the tap that would end a round waits for a moment."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from host.dialogue.conversation import Conversation
from host.dialogue.intent import SILENCE, Intent
from host.dialogue.question import Question, Timing
from host.games.four_pictures.rules.state import Player
from host.language.grammar import Meaning

_SECONDS = 2.5
"""From the latest tap: time to see a wrong button lit, and to press the right one."""
_TAKEN_BACK = "taken-back"


def last_call(
    talk: Conversation,
    last: tuple[Player, str],
    question_with: Callable[[str], Question],
    calls: Callable[[Intent], Iterable[tuple[Player, str]]],
    change: Callable[[Player, str, Intent], None],
) -> str | None:
    """What the last player chooses in the end. None if it is taken back, or withdrawn.

    Anyone else's change of mind goes to `change`.
    """
    player, chosen = last
    talk.channels.interrupt()
    while talk.table.has_clock:
        question = question_with(chosen)
        question = replace(
            question.with_line(""),
            controls=replace(question.controls, caption=talk.out.script.line("last-call")),
            timing=Timing(timeout=_SECONDS, asks_back=False, already_asked=True),
            is_move=False,
            answering_commands={Meaning("undo", command=True): _TAKEN_BACK},
        )
        answer = talk.ask(question)
        if answer is None or answer.name == _TAKEN_BACK:
            return None
        if answer.meaning == SILENCE:
            break
        for who, value in calls(answer):
            if who.colour == player.colour:
                chosen = value
            else:
                change(who, value, answer)
    return chosen
