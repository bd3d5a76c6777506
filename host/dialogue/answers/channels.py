"""The ways by which answers come, with what each remembers from one question to the next."""

import itertools
from collections.abc import Collection
from dataclasses import replace

from host.dialogue.answers import recovery
from host.dialogue.answers.keys import Keys
from host.dialogue.answers.revision import Revisions
from host.dialogue.answers.windows import Windows
from host.dialogue.inputs import Notice, SitDown
from host.dialogue.intent import Intent, Source
from host.dialogue.output import Output
from host.dialogue.pads.backlog import Backlog
from host.dialogue.pads.menus import Menus, TappedCommand
from host.dialogue.pads.prompts import Prompts
from host.dialogue.question import Question
from host.dialogue.speakers.known import KnownVoices
from host.dialogue.table import Table, TableConfig
from host.hearing.expectation import Expectation
from host.hearing.utterance import Utterance
from host.language.interpreter import Interpreter
from host.language.phrasebook import Phrasebook
from host.language.wording import listed


class Channels:
    def __init__(self, table: Table, out: Output, book: Phrasebook, config: TableConfig) -> None:
        self.table, self.out, self.book, self.config = table, out, book, config
        self.keys = Keys(table, out, book)
        self.prompts = Prompts(table, out)
        self.menus = Menus(table, out, self.prompts, config)
        self.backlog = Backlog(self.menus)
        self.windows = Windows(table)
        self.revisions = Revisions(table.now())
        self.voices = KnownVoices(config)
        self._question_ids = itertools.count(1)
        self._last_answer, self._misses = table.now(), 0

    def new_question_id(self) -> int:
        return next(self._question_ids)

    @property
    def idle_at(self) -> float:
        """When the game is put away, unless someone answers."""
        return self._last_answer + self.config.idle_timeout

    def note_answer(self) -> None:
        self._last_answer, self._misses = self.table.now(), 0

    def after_miss(self, question: Question) -> tuple[str, str]:
        """An apology, and how to answer: at first the choices, and then a simpler way too."""
        self._misses += 1
        script, by_keys = self.out.script, self.config.single_keys and not self.table.by_ear
        is_simpler = self._misses % 2 == 0 and not by_keys
        way = recovery.simpler_way(script, question) if is_simpler else ""
        return recovery.apology(script, self._misses), way or self.choices(question)

    def expect(self, interpreter: Interpreter, asked: Collection[str] = ()) -> None:
        """An expectation takes some milliseconds to build, and only an ear needs one."""
        expected = interpreter.expectation if self.table.by_ear else Expectation()
        self.table.expect(replace(expected, speakers=self.voices.speakers(asked)))

    def choices(self, question: Question) -> str:
        """How to answer it."""
        if self.config.single_keys and not self.table.by_ear:
            return self.keys.choices(question)
        if question.prompt.hint:
            return question.prompt.hint
        name, choices = "waiting" if question.player else "choices", listed(question.labels, "or")
        return self.out.script.line(name, player=question.player, choices=choices)

    def interrupt(self) -> None:
        self.out.interrupt()
        self.windows.cancel()

    def next_from_pads(self) -> TappedCommand | SitDown | None:
        return None if self.windows.is_telling_verdict else self.backlog.take()

    def put_off(self, command: TappedCommand) -> None:
        self.backlog.add(command)
        if self.windows.is_telling_verdict:
            self.prompts.notify(command.seat, self.out.script.line("pad-after-verdict"))

    def take_command(self, command: TappedCommand, question_id: int) -> Intent:
        """It stops the host's talk. What changes the game for everyone is announced."""
        name, now = self.voices.name_at(command.seat), self.table.now()
        self.out.heard(command.label, typed=True, speaker=name)
        self.interrupt()
        self.note_answer()
        self.revisions.finalise(now)
        if command.entry.kind in ("move", "setting"):
            self.announce_tap(name, command.label)
        seat, label = command.seat, command.label
        return Intent(command.meaning, Source.PAD, question_id, seat, text=label, end=now)

    def announce_tap(self, name: str | None, label: str) -> None:
        self.out.aside(self.out.script.line("tapped", player=name, label=label))

    def explain(self, notice: Notice) -> None:
        self.interrupt()
        # A tap may have been lost with the sound, and its pad needs a new prompt.
        self.prompts.close()
        self.out.aside(self.out.script.line(f"notice-{notice.name.lower()}"))

    def reconsider(self, whole: Utterance) -> bool:
        """Returns whether it changed the last answer, whose moves are then taken back."""
        if (revised := self.revisions.revise(whole)) is None:
            return False
        text, answer = revised
        self.out.heard(text, typed=False, speaker=whole.speaker)
        self.interrupt()
        self.out.move_on()
        self.voices.retract(answer.intent.question_id)
        answer.roll_back()
        return True
