"""Questions that any game may ask."""

from collections.abc import Iterable
from dataclasses import replace

from host.dialogue.conversation import Conversation
from host.dialogue.intent import SILENCE
from host.dialogue.question import (
    Addressees,
    Controls,
    Option,
    Prompt,
    Question,
    TextField,
    Timing,
    options_of,
)
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet
from host.language.phrasebook import Phrase

_MOST_DIGITS = 3
_LINGER = 15.0
"""Seconds after the end in which the table can overrule it, or ask for another game."""


def ask_for_another(talk: Conversation, line: str, *, games: tuple[Phrase, ...] = ()) -> str | None:
    """Gives `yes`, `no`, `same`, `other-settings` or one of the `games`. None if it is withdrawn.

    Silence is a no, but not while a page is open.
    """
    book, more = talk.book, ("other-settings",) * bool(games)
    question = Question(
        "again",
        Prompt(line),
        AnswerSet(("yes-no", "again", *more), games),
        options_of(book, "yes-no", "no", "yes"),
        controls=Controls(more=options_of(book, "other-settings", *more)),
        timing=Timing(timeout=_LINGER),
        answering_commands={Meaning("same-again", command=True): "same"},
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


def roll_question(talk: Conversation, player: str, faces: range) -> Question:
    """For a table that rolls its own die. An answer's name is the face."""
    prompt = Prompt(talk.out.script.line("own-roll", player=player))
    options = options_of(talk.book, "roll", *map(str, faces))
    # Whoever sees the die may read it out.
    anyone = Addressees(anyone=True)
    return Question(
        "roll", prompt, AnswerSet(("roll",)), options, player, is_move=True, addressees=anyone
    )


def ask_number(
    talk: Conversation, name: str, line: str, offered: Iterable[int], *more: str
) -> str | None:
    """Gives figures, one of the `more` answers in the group `name`, or None if it was withdrawn."""

    def read(text: str) -> Meaning | str:
        is_number = text.isdecimal() and len(text) <= _MOST_DIGITS
        return Meaning("number", (text,)) if is_number else talk.out.script.line("pad-not-a-number")

    options = tuple(Option(str(each), Meaning("number", (str(each),))) for each in offered)
    question = Question(
        name,
        Prompt(line),
        AnswerSet((name, "number")),
        options + options_of(talk.book, name, *more),
        controls=Controls(
            text=None if options else TextField(talk.out.script.line("pad-number"), read)
        ),
    )
    answer = talk.ask(question)
    return ("".join(answer.details) or answer.name) if answer else None
