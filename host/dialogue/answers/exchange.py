"""Put a question once, and wait until some input amounts to an answer or a command."""

import math
from collections.abc import Callable
from enum import Enum, auto

from host.dialogue.answers.channels import Channels
from host.dialogue.answers.checking import VoiceCheck
from host.dialogue.answers.revision import Revisable, RollBack
from host.dialogue.events import Asked
from host.dialogue.inputs import (
    Closed,
    Input,
    Key,
    Notice,
    PadCommand,
    PadInput,
    PadText,
    SitDown,
    Tap,
)
from host.dialogue.intent import SILENCE, Intent, Source
from host.dialogue.output import Moment
from host.dialogue.pads.menus import TappedCommand
from host.dialogue.question import Question
from host.engine.seats import Colour, Seats
from host.hearing.utterance import Utterance
from host.language.grammar import Meaning
from host.language.interpreter import Interpreter
from host.language.sentences.cues import cues_of

_REMIND_AFTER = 15.0
"""Seconds of silence."""


class NoAnswer(Enum):
    REVISED = auto()
    """The answer before this question was changed by its speaker."""
    IDLE = auto()
    CLOSED = auto()


class Exchange:
    def __init__(
        self,
        channels: Channels,
        question: Question,
        seats: Seats,
        opened: Moment | None,
        checkpoint: Callable[[], RollBack] | None,
        check: VoiceCheck,
        *,
        is_nested: bool,
    ) -> None:
        """Speech that began before `opened` is no answer. A command's question `is_nested`."""
        self._channels, self._table, self._out = channels, channels.table, channels.out
        self._question = question
        self._opened, self._checkpoint, self._check = opened, checkpoint, check
        self._awaits_final = False
        """Whether an interim result was left, because its voice was in doubt."""
        self._id = channels.new_question_id()
        self._reminded = not question.timing.reminds
        channels.prompts.ask(question, self._id, seats, is_nested=is_nested)
        lines = [question.prompt.line]
        if channels.config.single_keys and question.prompt.line:
            lines.append(channels.keys.first_explanation(question))
        self._table.keep_secret(question.secret)
        self._asked = Moment(self._table) if question.timing.already_asked else self._ask(*lines)

    def wait(self, interpreter: Interpreter) -> Intent | NoAnswer:
        channels = self._channels
        channels.expect(interpreter, self._question.asked)
        self._table.prerender(self._question.prompt.likely_replies)
        while True:
            until = min(self._due(), channels.idle_at)
            given = channels.next_from_pads() or self._table.wait(until)
            if outcome := self._read(given, interpreter) if given else self._on_silence():
                return outcome

    def _read(
        self, given: Input | TappedCommand, interpreter: Interpreter
    ) -> Intent | NoAnswer | None:
        channels = self._channels
        match given:
            case Utterance() if channels.revisions.continues(given):
                return NoAnswer.REVISED if channels.reconsider(given) else None
            case Utterance() if interpreter.is_ready(given) or (self._awaits_final and given.final):
                return self._read_words(given, interpreter)
            case Key() if pressed := channels.keys.press(given, self._question):
                return self._read_control(pressed.label, pressed.meaning, Source.KEY)
            case Tap() | PadText() | PadCommand() | SitDown() | TappedCommand():
                return self._read_pad(given)
            case Notice():
                channels.explain(given)
                self._out.move_on(keep=self._out.unsaid)
                return Intent(Meaning("repeat", command=True), Source.HOST, self._id)
            case Closed():
                return NoAnswer.CLOSED
        return None

    def _read_pad(self, given: PadInput | TappedCommand) -> Intent | None:
        channels, field = self._channels, self._question.controls.text
        match given:
            case Tap() if control := channels.prompts.control(given):
                return self._read_tap(given.seat, control.button.label, control.meaning)
            case PadText(seat, text=text) if channels.prompts.takes(given) and field:
                if isinstance(read := field.read(text.strip()), Meaning):
                    return self._read_control(text, read, Source.PAD, seat)
                channels.prompts.notify(seat, read)
            case PadCommand() if command := channels.menus.read(given):
                channels.put_off(command)
            case TappedCommand():
                return channels.take_command(given, self._id)
            case SitDown() if channels.windows.is_telling_verdict:
                channels.backlog.add(given)
            case SitDown():
                return self._sit_down(given)
        return None

    def _read_tap(self, seat: Colour, label: str, meaning: Meaning) -> Intent | None:
        intent = self._read_control(label, meaning, Source.PAD, seat)
        if self._question.player is None:
            self._channels.announce_tap(self._channels.voices.name_at(seat), label)
        return intent

    def _on_silence(self) -> Intent | NoAnswer | None:
        if self._table.heard_until() >= self._channels.idle_at:
            return NoAnswer.IDLE
        if self._table.heard_until() >= self._due():
            if self._question.timing.timeout:
                return Intent(SILENCE, Source.HOST, self._id)
            self._asked, self._reminded = self._ask(self._channels.choices(self._question)), True
            self._check.listen_afresh()
        return None

    def _due(self) -> float:
        if timeout := self._question.timing.timeout:
            return self._asked.at + timeout
        if self._reminded:
            return math.inf
        return max(self._asked.at, self._table.last_speech()) + _REMIND_AFTER

    def _read_words(self, said: Utterance, interpreter: Interpreter) -> Intent | None:
        question, read = self._question, interpreter.read(said)
        source = Source.TEXT if said.typed else Source.SPEECH
        intent = Intent(read.meaning or SILENCE, source, self._id, start=said.start, end=said.end)
        intent = self._check.attributed(intent.read_as(read) if read.meaning else intent, said)
        is_doubted = bool(read.meaning) and self._check.doubts(intent)
        # Most of what others say goes on to be something else.
        self._awaits_final = is_doubted and not said.final
        if self._awaits_final:
            return None
        self._report(read.text, read.meaning, intent.speaker, typed=said.typed)
        if read.meaning and self._counts(intent, woken=read.woken):
            self._accept(intent)
            is_move = question.is_move and not (read.meaning.command or is_doubted)
            if self._checkpoint and is_move and intent.is_spoken:
                answer = Revisable(said, question.name, interpreter, intent, self._checkpoint())
                self._channels.revisions.allow(answer)
            return intent
        unclear = read.doubts and said.end >= self._asked.at and question.timing.asks_back
        if said.typed or read.woken or (unclear and not intent.is_other):
            self._ask_again(apologise=bool(said.text))
        return None

    def _counts(self, intent: Intent, *, woken: bool) -> bool:
        if not intent.is_spoken or intent.meaning.command:
            return True
        if self._opened and intent.start < self._opened.at:
            return False
        if intent.meaning in self._question.timing.after_the_line and intent.end < self._asked.at:
            return False
        return woken or not self._check.is_talk(intent, is_put=self._asked.at < math.inf)

    def _read_control(
        self, label: str, meaning: Meaning | None, source: Source, seat: Colour | None = None
    ) -> Intent | None:
        self._report(label, meaning, seat, typed=True)
        if meaning is None:
            self._ask_again(apologise=True)
            return None
        now = self._table.now()
        intent = Intent(meaning, source, self._id, seat, text=label, end=now, owner=seat)
        self._accept(intent)
        return intent

    def _sit_down(self, given: SitDown) -> Intent | None:
        if (name := given.name) in self._channels.prompts.names:
            # So that no one takes another's seat unnoticed.
            line = "on-another-pad" if given.takes_over else "on-a-pad"
            self._out.announce(self._out.script.line(line, player=name))
            return None
        self._channels.interrupt()
        self._channels.revisions.finalise(self._table.now())
        return Intent(Meaning("add", (name,), command=True), Source.PAD, self._id, text=name)

    def _report(
        self, text: str, meaning: Meaning | None, seat: Colour | None, *, typed: bool
    ) -> None:
        if meaning and meaning.command:
            secret = bool(meaning.details) and meaning.name in cues_of(self._channels.book).secret
        else:
            secret = self._question.secret
        speaker = self._channels.voices.name_at(seat)
        self._out.heard(None if secret and typed else text, typed=typed, speaker=speaker)

    def _accept(self, intent: Intent) -> None:
        channels, together = self._channels, self._question.controls.together
        seat = intent.speaker if intent.source is Source.PAD else None
        if not (together and seat):
            channels.interrupt()
        if not (together or intent.meaning.command):
            channels.prompts.close({seat: intent.text} if seat else {})
        channels.note_answer()
        channels.revisions.finalise(intent.end)

    def _ask_again(self, *, apologise: bool) -> None:
        channels, question = self._channels, self._question
        lines = channels.after_miss(question) if apologise else (channels.choices(question),)
        self._asked = self._ask(*lines)
        self._check.listen_afresh()

    def _ask(self, *lines: str) -> Moment:
        """As asides, since the command "repeat" ends with the question in any case."""
        for line in filter(None, lines):
            self._out.aside(line)
        self._table.wait_out_echo()
        self._out.emit(Asked(self._question.player, self._question.name, self._question.labels))
        return Moment(self._table)
