"""Questions that any game may ask."""

from dataclasses import replace

from host.dialogue.conversation import Conversation
from host.dialogue.question import Addressees, Controls, Prompt, Question, Timing, options_of
from host.language.interpreter import AnswerSet

_LINGER = 15.0
"""Seconds after the end in which the table can overrule it, or ask for another game."""


def ask_for_another(talk: Conversation, line: str) -> bool | None:
    """Silence is a no. None if the question was withdrawn."""
    question = Question(
        "again",
        Prompt(line),
        AnswerSet(("yes-no", "again")),
        options_of(talk.book, "yes-no", "no", "yes"),
        timing=Timing(timeout=_LINGER),
    )
    answer = talk.ask(question)
    return None if answer is None else answer.name == "yes"


def wait_until_ready(
    talk: Conversation,
    prompt: Prompt,
    player: str | None,
    *,
    secret: bool = False,
    team: tuple[str, ...] = (),
) -> bool:
    """False if the question was withdrawn. Any of the `team` may answer for the player."""
    script = talk.out.script
    question = Question(
        "ready",
        prompt,
        AnswerSet(("ready",)),
        options_of(talk.book, "ready", "ready"),
        player,
        Controls(heading=script.line("pad-ready")),
        secret=secret,
        addressees=Addressees(team, is_personal=lambda answer: answer.name == "ready"),
    )
    while (answer := talk.ask(question)) and answer.name != "ready":
        question = replace(
            question.with_line(script.line("no-hurry")), timing=Timing(reminds=False)
        )
    return answer is not None
