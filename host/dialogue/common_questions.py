"""Questions that any game may ask."""

from dataclasses import replace

from host.dialogue.conversation import Conversation
from host.dialogue.intent import SILENCE
from host.dialogue.question import Addressees, Controls, Prompt, Question, Timing, options_of
from host.language.interpreter import AnswerSet

_LINGER = 15.0
"""Seconds after the end in which the table can overrule it, or ask for another game."""


def ask_for_another(talk: Conversation, line: str, *, has_settings: bool = False) -> str | None:
    """Gives `yes`, `no` or `other-settings`, or None if the question was withdrawn.

    Silence is a no, but not while a page is open.
    """
    book, more = talk.book, ("other-settings",) * has_settings
    question = Question(
        "again",
        Prompt(line),
        AnswerSet(("yes-no", "again", *more)),
        options_of(book, "yes-no", "no", "yes"),
        controls=Controls(more=options_of(book, "other-settings", *more)),
        timing=Timing(timeout=_LINGER),
    )
    while (answer := talk.ask(question)) and answer.meaning == SILENCE:
        if not talk.config.is_watched():
            if talk.config.invitation:
                talk.out.say("no-page-open")
            return "no"
        question = replace(question, timing=Timing(timeout=_LINGER, already_asked=True))
    return answer.name if answer else None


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
        Controls(heading=script.line("pad-ready"), caption=prompt.line, yes_no=("ready", "wait")),
        secret=secret,
        addressees=Addressees(team, is_personal=lambda answer: answer.name == "ready"),
    )
    while (answer := talk.ask(question)) and answer.name != "ready":
        question = replace(
            question.with_line(script.line("no-hurry")), timing=Timing(reminds=False)
        )
    return answer is not None
