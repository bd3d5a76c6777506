"""Wait to be woken, host a sitting, and wait again. Nothing heard in between is reported."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from host.speech import Urgency, Utterance
from host.talk import kinds
from host.talk.question import Listener, Question
from host.talk.script import Script
from host.talk.session import Session
from host.talk.setup import game_phrases
from host.talk.table import Fittings, Notice, Stop, Table

_LONGEST_CALL = 3.5
_BREATH, _FOLLOWS_WITHIN = 2.0, 10.0
"""Seconds after a bare wake phrase: before the host prompts, and in which the rest may come."""


def call_listener(wake: str | None) -> Listener:
    script = Script()
    named = game_phrases({game: script.title(game) for game in kinds.names()}, "call")
    question = Question("call", "", ("call",), phrases=named, longest=_LONGEST_CALL)
    return Listener(question, {}, (), wake)


def _wait_for_call(table: Table, wake: str | None) -> str:
    """Returns `play`, `saved-game` or a game."""
    listener, script, woken_until = call_listener(wake), Script(), -math.inf
    table.expect(replace(listener.expectation, urgency=Urgency.IDLE))
    table.rehearse([script.peek("hello")])
    prompt_at = math.inf
    while True:
        heard = table.wait(prompt_at)
        if heard is Notice.DEAF:
            table.say(script.line("notice-deaf"))
        if not isinstance(heard, Utterance):
            if table.now() >= prompt_at:
                table.say(script.line("woken"))
                prompt_at = math.inf
            continue
        reading = listener.read(heard)
        if reading.meaning and (reading.woken or heard.start < woken_until):
            table.hush()
            return reading.meaning.name
        if reading.woken:
            prompt_at, woken_until = table.now() + _BREATH, table.now() + _FOLLOWS_WITHIN


def stand_by(table: Table, wishes: kinds.Wishes, fittings: Callable[[], Fittings]) -> None:
    """For ever, or until the table raises."""
    while True:
        table.set_manner(fittings().settings)
        table.report("waiting")
        call = _wait_for_call(table, fittings().wake)
        table.report("woken")
        named = call in kinds.names()
        session = Session(table, replace(wishes, game=call) if named else wishes, fittings())
        with suppress(Stop):
            if named:
                session.run()
            else:
                session.run_or_offer(agreed=call == "saved-game")
