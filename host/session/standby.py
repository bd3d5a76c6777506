"""Wait to be woken, host a sitting, and wait again. Nothing heard in between is reported."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from host.dialogue.commands.general import GeneralCommands
from host.dialogue.conversation import Conversation
from host.dialogue.events import Waiting, Woken
from host.dialogue.inputs import Closed, Notice
from host.dialogue.pads.start import NEW_GAME, SAME_AGAIN, SAVED_GAME, StartTap
from host.dialogue.question import Question
from host.dialogue.scene import StandbyShown, Start
from host.dialogue.table import Table, TableConfig
from host.hearing.expectation import Urgency
from host.hearing.utterance import Utterance
from host.language.interpreter import AnswerSet, Interpreter
from host.language.script import Script
from host.language.wording import listed, worded
from host.session.definition import GameList, GameOptions
from host.session.party import last_time
from host.session.saved_game import unfinished
from host.session.session import Session

_LONGEST_CALL = 3.5
"""Seconds. Longer talk is not recognised at all."""
_PROMPT_AFTER = 2.0
"""Seconds after a bare wake phrase before the host says that it is there."""
_FOLLOWS_WITHIN = 10.0
"""Seconds after a bare wake phrase in which the rest may come."""
_CODE_SHOWN_FOR = 60.0
"""Seconds for which the code stays among the captions, when someone has asked for it."""


def call_interpreter(games: GameList, wake: str | None, *, has_code: bool = False) -> Interpreter:
    book = games.phrasebook
    answers = AnswerSet(("call",), games.phrases("call"), longest=_LONGEST_CALL)
    commands = [each for each in book.commands() if each.meaning == "code"] if has_code else []
    return Question("call", answers=answers).interpreter(book, {}, commands, wake)


def _starts(games: GameList, folder: Path) -> Iterator[Start]:
    if slots := unfinished(folder, games):
        yield Start(SAVED_GAME, worded("start-saved-game"), worded("start-detail", **slots))
    yield Start(NEW_GAME, worded("start-new-game"))
    if found := last_time.recall(folder, games):
        game, players = games[found[0].game].title, [pawn.name for pawn in found[1].players]
        detail = worded("start-detail", game=game, players=listed(players))
        yield Start(SAME_AGAIN, worded("start-same-again"), detail)


def _wait_for_call(table: Table, games: GameList, config: TableConfig) -> str | None:
    """Returns `play`, a game, or the id of a `Start`. None if input has ended."""
    has_screen = config.invitation is not None
    starts = tuple(_starts(games, config.folder)) if has_screen else ()
    table.report(shown := StandbyShown(games.phrasebook.wake_phrase(config.wake), starts))
    table.report(Waiting())
    interpreter = call_interpreter(games, config.wake, has_code=has_screen)
    script, woken_until, prompt_at, clear_at = Script(), -math.inf, math.inf, math.inf
    table.expect(replace(interpreter.expectation, urgency=Urgency.IDLE))
    table.prerender([script.peek("hello")])
    while not isinstance(heard := table.wait(min(prompt_at, clear_at)), Closed):
        if isinstance(heard, StartTap):
            table.hush()
            return heard.item
        if heard is Notice.DEAF:
            table.say(script.line("notice-deaf"))
        if not isinstance(heard, Utterance):
            if table.now() >= prompt_at:
                table.say(script.line("woken"))
                prompt_at, clear_at = math.inf, woken_until
            elif table.now() >= clear_at:
                # It takes the caption of the last line away.
                table.report(shown)
                clear_at = math.inf
        elif interpreter.is_ready(heard):
            read = interpreter.read(heard)
            if read.meaning and (read.woken or heard.start < woken_until):
                table.hush()
                if not read.meaning.command:
                    return read.meaning.name
                talk = Conversation(table, games.phrasebook, config)
                GeneralCommands(talk, lambda: False).all()[read.meaning.name]()
                prompt_at, clear_at = math.inf, table.now() + _CODE_SHOWN_FOR
            elif read.woken:
                prompt_at, woken_until = table.now() + _PROMPT_AFTER, table.now() + _FOLLOWS_WITHIN
    return None


def stand_by(
    table: Table, games: GameList, options: GameOptions, config: Callable[[], TableConfig]
) -> None:
    """Until the table's input ends."""
    while True:
        idle = config()
        table.apply_settings(idle.settings)
        if (call := _wait_for_call(table, games, idle)) is None:
            return
        table.report(Woken())
        talk = Conversation(table, games.phrasebook, config())
        if call in games.names:
            Session(talk, games, replace(options, game=call)).run()
        elif call == SAME_AGAIN:
            Session(talk, games, replace(options, as_last_time=True)).run()
        elif call == NEW_GAME:
            Session(talk, games, replace(options, as_last_time=False)).run_new()
        else:
            Session(talk, games, options).run_or_offer(agreed=call == SAVED_GAME)
        if talk.input_closed:
            return
