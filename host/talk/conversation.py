"""Ask the table one thing at a time, and answer the commands that come in between."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from host.referee.vocabulary import masked
from host.sound import Sound
from host.speech import Utterance
from host.spelling import listed
from host.talk import phrasebook
from host.talk.grammar import Meaning
from host.talk.names import Seats
from host.talk.question import Listener, Question, Reading
from host.talk.script import Script
from host.talk.table import Notice, Table

Command = Callable[..., None]
"""Takes the details of its phrase."""

_ASK_AGAIN_AFTER = 15.0
_BARE_AFTER_VERDICT = 5.0


class Changed(Exception):
    """A command changed the game, so the question that was open no longer stands."""


@dataclass
class Moment:
    """When a cue in the queue was reached."""

    at: float = math.inf


class Conversation:
    def __init__(self, table: Table, script: Script) -> None:
        self.table = table
        self.script = script
        self.seats: Callable[[], Seats] = dict
        self.commands: Mapping[str, Command] = {}
        self.setting_up = False
        self.question: Question | None = None
        self.unsaid: list[str] = []
        """The lines that the last answer or command cut off."""
        self._recent: list[str] = []
        self._before: list[str] = []
        self._opened: Moment | None = None
        self._verdict = Moment(-math.inf)

    def say(self, name: str, /, **slots: object) -> None:
        self.speak(self.script.line(name, **slots))

    def speak(self, line: str) -> None:
        if line:
            self._recent.append(line)
            self.table.say(line)

    def play(self, sound: Sound, times: int = 1) -> None:
        for _ in range(times):
            self.table.play(sound)

    def announce(self, event: str, /, **fields: object) -> None:
        """Write a public event in step with the talk."""
        self.table.cue(lambda: self.table.report(event, **fields))

    def moment(self) -> Moment:
        moment = Moment()
        self.table.cue(lambda: setattr(moment, "at", self.table.now()))
        return moment

    def open_question(self) -> None:
        """From here on, what is said may answer the next question. A cheer before it may not."""
        self._opened = self.moment()

    def close_question(self) -> None:
        self._opened = None

    def verdict_given(self) -> None:
        self._verdict = self.moment()

    def finish_talking(self) -> None:
        done = self.moment()
        while done.at == math.inf:
            self.table.wait(None)

    def listener(self, question: Question) -> Listener:
        phrases = phrasebook.commands(setting_up=self.setting_up)
        return Listener(question, self.seats(), phrases)

    def ask(self, question: Question) -> Meaning:
        opened, self._opened = self._opened or self.moment(), None
        while True:
            outer, self.question = self.question, question
            try:
                meaning = self._put(question, opened)
                if not meaning.command:
                    self._recent = []
                    return meaning
                cut = [each for each in self.unsaid if each in question.recap]
                self.obey(meaning)
            finally:
                self.question = outer
            for each in cut:
                if each not in self._recent:
                    self.speak(each)

    def obey(self, command: Meaning) -> None:
        self._before, self._recent = self._recent, []
        if action := self.commands.get(command.name):
            action(*command.details)
        else:
            self.say("not-now")

    def repeat(self) -> None:
        recap = self.question.recap if self.question else ()
        for line in dict.fromkeys([*self._before, *recap]):
            self.speak(line)

    def choices(self, question: Question) -> str:
        if question.hint:
            return question.hint
        choices = listed(question.options, "or")
        name = "waiting" if question.player else "choices"
        return self.script.line(name, player=question.player, choices=choices)

    def heard(self, text: str, *, typed: bool) -> None:
        self.table.report("heard", text=masked(text), typed=typed)

    def is_addressed(self, utterance: Utterance, reading: Reading) -> bool:
        """Whether a command counts while no question is open."""
        after_verdict = utterance.start <= self._verdict.at + _BARE_AFTER_VERDICT
        return utterance.typed or reading.woken or after_verdict

    def interrupt(self) -> None:
        self.unsaid = self.table.hush()
        self.close_question()

    def _put(self, question: Question, opened: Moment) -> Meaning:
        """Wait for an answer or a command."""
        self.table.say(question.line)
        asked = self._asked(question)
        listener = self.listener(question)
        self.table.expect(listener.expectation)
        self.table.rehearse(question.replies)
        reminded = not question.remind
        while True:
            due = math.inf if reminded else asked.at + (question.patience or _ASK_AGAIN_AFTER)
            signal = self.table.wait(None if due == math.inf else due)
            if isinstance(signal, Utterance):
                reading = listener.read(signal)
                meaning = reading.meaning
                in_time = signal.typed or signal.start >= opened.at
                self.heard(reading.text, typed=signal.typed)
                if meaning and (meaning.command or in_time):
                    self.interrupt()
                    return meaning
                if signal.typed or reading.woken or (reading.doubts and signal.end >= asked.at):
                    if question.patience and not self.table.by_ear:
                        return Meaning(question.options[0])
                    self.say_aside("sorry" if signal.text else "", self.choices(question))
                    asked = self._asked(question)
            elif signal is Notice.DEAF:
                self.say_aside("deaf", "")
            elif self.table.now() >= due:
                if question.patience:
                    return Meaning(question.options[0])
                self.say_aside("", self.choices(question))
                asked, reminded = self._asked(question), True

    def say_aside(self, name: str, then: str) -> None:
        """Something that "repeat" should pass over."""
        for line in filter(None, (name and self.script.line(name), then)):
            self.table.say(line)

    def _asked(self, question: Question) -> Moment:
        options = list(question.options)
        self.announce("ask", player=question.player, question=question.name, options=options)
        return self.moment()
