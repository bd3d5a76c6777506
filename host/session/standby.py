"""Wait to be woken, host a sitting, and wait again. Nothing heard in between is reported."""

import math
from collections.abc import Callable
from dataclasses import replace

from host.dialogue.conversation import Conversation
from host.dialogue.events import Waiting, Woken
from host.dialogue.inputs import Closed, Notice
from host.dialogue.question import Question
from host.dialogue.table import Table, TableConfig
from host.hearing.expectation import Urgency
from host.hearing.utterance import Utterance
from host.language.interpreter import AnswerSet, Interpreter
from host.language.script import Script
from host.session.definition import GameList, GameOptions
from host.session.session import Session

_LONGEST_CALL = 3.5
"""Seconds. Longer talk is not recognised at all."""
_PROMPT_AFTER = 2.0
"""Seconds after a bare wake phrase before the host says that it is there."""
_FOLLOWS_WITHIN = 10.0
"""Seconds after a bare wake phrase in which the rest may come."""


def call_interpreter(games: GameList, wake: str | None) -> Interpreter:
    answers = AnswerSet(("call",), games.phrases("call"), longest=_LONGEST_CALL)
    return Question("call", answers=answers).interpreter(games.phrasebook, {}, (), wake)


def _wait_for_call(table: Table, interpreter: Interpreter) -> str | None:
    """Returns `play`, `saved-game`, `same-again` or a game. None if input has ended."""
    script, woken_until, prompt_at = Script(), -math.inf, math.inf
    table.expect(replace(interpreter.expectation, urgency=Urgency.IDLE))
    table.prerender([script.peek("hello")])
    while not isinstance(heard := table.wait(prompt_at), Closed):
        if heard is Notice.DEAF:
            table.say(script.line("notice-deaf"))
        if not isinstance(heard, Utterance):
            if table.now() >= prompt_at:
                table.say(script.line("woken"))
                prompt_at = math.inf
        elif interpreter.is_ready(heard):
            read = interpreter.read(heard)
            if read.meaning and (read.woken or heard.start < woken_until):
                table.hush()
                return read.meaning.name
            if read.woken:
                prompt_at, woken_until = table.now() + _PROMPT_AFTER, table.now() + _FOLLOWS_WITHIN
    return None


def stand_by(
    table: Table, games: GameList, options: GameOptions, config: Callable[[], TableConfig]
) -> None:
    """Until the table's input ends."""
    while True:
        idle = config()
        table.apply_settings(idle.settings)
        table.report(Waiting())
        if (call := _wait_for_call(table, call_interpreter(games, idle.wake))) is None:
            return
        table.report(Woken())
        talk = Conversation(table, games.phrasebook, config())
        if call in games.names:
            Session(talk, games, replace(options, game=call)).run()
        elif call == "same-again":
            Session(talk, games, replace(options, as_last_time=True)).run()
        else:
            Session(talk, games, options).run_or_offer(agreed=call == "saved-game")
        if talk.input_closed:
            return
