"""Ask the table one thing at a time, and answer the commands that come in between."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from host.games.seats import Colour
from host.referee.vocabulary import masked
from host.sound import Sound
from host.speech import Attempt, Utterance
from host.spelling import listed
from host.talk import phrasebook
from host.talk.acuity import AcuityWatch
from host.talk.grammar import Meaning
from host.talk.keys import Keys
from host.talk.names import Seats
from host.talk.question import Listener, Question, Reading
from host.talk.revision import Revisable, RollBack
from host.talk.script import Script
from host.talk.table import NEWCOMER, PAD_COMMANDS, Fittings, Key, Notice, Stop, Table

Command = Callable[..., None]
"""Takes the details of its phrase."""

SILENCE = Meaning("silence")
"""The answer to a question whose patience has run out."""

_ASK_AGAIN_AFTER = 15.0
_BARE_AFTER_VERDICT = 5.0
_ABOUT_THE_CARD = ("skip", "counts", "does-not-count")


class Changed(Exception):
    """A command changed the game, so the question that was open no longer stands."""

    by: str | None = None
    """The command, once it has ended."""


@dataclass
class Reseated(Changed):
    """The players or their needs changed."""

    same_card: bool


@dataclass
class Moment:
    """When a cue in the queue was reached."""

    at: float = math.inf


class Conversation:
    def __init__(self, table: Table, script: Script, fittings: Fittings | None = None) -> None:
        self.fittings = fittings or Fittings()
        self.wake = phrasebook.wake_phrase(self.fittings.wake)
        self.keys = Keys(table, script)
        self.acuity = AcuityWatch(
            self.fittings.acuity, lambda name: self.aside(script.line(name)), self.finish_talking
        )
        self.rings_for: Callable[[str], bool] = lambda _: False
        """Whether a player wants the sound for "your turn"."""
        self._called: str | None = None
        self._keyed: set[str] = set()
        """The questions whose keys have been told."""
        self._last_answer = table.now()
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
        self._obeying: list[str] = []
        self._interrupted: list[Meaning] = []
        """Commands whose own question was cut short by another that changed the game."""
        self._opened: Moment | None = None
        self._verdict = Moment(-math.inf)
        self.newcomers: list[Utterance] = []
        """Pads that sat down while the sand ran."""
        self.answered = Utterance(())
        """What gave the last answer."""
        self.checkpoint: Callable[[], RollBack] | None = None
        """Set by whoever makes moves of the answers."""
        self._revisable: Revisable | None = None
        self._taken_until = -math.inf
        """The end of the last input that was acted on."""
        self._amended: tuple[str, Meaning] | None = None

    def say(self, name: str, /, **slots: object) -> None:
        self.speak(self.script.line(name, **slots))

    def speak(self, line: str) -> None:
        if line:
            self._recent.append(line)
            self.aside(line)

    def aside(self, line: str) -> None:
        """Not kept for "repeat"."""
        self.keys.note(line)
        self.table.say(line)

    def move_on(self) -> None:
        """What has been said so far is not worth repeating."""
        self._recent = []

    def call(self, player: str | None, *, anew: bool = False) -> None:
        if player and (anew or player != self._called) and self.rings_for(player):
            self.play(Sound.TURN)
        self._called = player or self._called

    def scene(self, **changes: object) -> None:
        """Change what the screen and the pads show, in step with the talk."""
        self.announce("scene", **changes)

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
            self.table.wait(math.inf)

    def listener(self, question: Question) -> Listener:
        phrases = phrasebook.commands(setting_up=self.setting_up)
        return Listener(question, self.seats(), phrases, self.fittings.wake)

    def ask(self, question: Question) -> Meaning:
        opened, self._opened = self._opened or self.moment(), None
        if question.already_asked:
            opened = Moment(-math.inf)
        amended, self._amended = self._amended, None
        if amended and amended[0] == question.name:
            return amended[1]
        while self._interrupted and not self._obeying:
            self.obey(self._interrupted.pop())
        self.call(question.player)
        line = question.line
        while True:
            cut: list[str] = []
            outer, self.question = self.question, question
            try:
                meaning = self._put(replace(question, line=line), opened)
                if not meaning.command:
                    self.move_on()
                    return meaning
                hushed = meaning.name == "hush"
                cut = [each for each in self.unsaid if each in question.recap and not hushed]
                self.obey(meaning)
            except Reseated as change:
                if change.same_card:
                    for each in cut:
                        self.speak(each)
                raise
            finally:
                self.question = outer
            question = replace(question, already_asked=False)
            line = "" if hushed else question.in_full or question.line
            for each in cut:
                if each not in self._recent:
                    self.speak(each)

    def revises(self, said: Utterance) -> bool:
        """Whether it goes on from speech that was dealt with. If not, it is new to us."""
        return said.amends and said.start <= self._taken_until

    def reconsider(self, whole: Utterance) -> None:
        """Raises Changed if it changes the last answer. It can touch nothing else."""
        answer = self._revisable
        if answer is None or (reading := answer.changed_by(whole)) is None:
            return
        self.finalise(whole.end)
        self.heard(reading.text, typed=False)
        if reading.meaning and not reading.meaning.command:
            self._amended, self.answered = (answer.question, reading.meaning), whole
        self.interrupt()
        self.move_on()
        answer.roll_back()
        raise Changed

    def finalise(self, until: float) -> None:
        """Nothing that was said up to then can be revised any more."""
        self._revisable, self._taken_until = None, until

    def obey(self, command: Meaning) -> None:
        self._before, self._recent = self._recent, []
        if command.name in self._obeying and command.name != "stop" and not command.details:
            # Its question is open already, and is asked again.
            return
        if command.name == "undo" and self._obeying[-1:] not in ([], ["pause"]):
            # What there is to undo is the command whose own question is open.
            self.say("undone")
            raise Changed
        self._obeying.append(command.name)
        try:
            self.commands.get(command.name, lambda *_: self.say("not-now"))(*command.details)
        except Changed as change:
            if change.by not in (None, command.name) and command.name not in ("pause", "stop"):
                self._put_off(command)
            change.by = command.name
            raise
        finally:
            self._obeying.pop()

    def _put_off(self, command: Meaning) -> None:
        if command.details or command.name in _ABOUT_THE_CARD:
            # The colour that it names, or the card in play, may be another by now.
            self.say("left-undone")
        else:
            self._interrupted.append(command)

    def repeat(self) -> None:
        recap = self.question.recap if self.question else ()
        for line in dict.fromkeys([*self._before, *recap]):
            self.speak(line)

    def choices(self, question: Question) -> str:
        if self.fittings.keyed and not self.table.by_ear:
            return self.keys.choices(question)
        if question.hint:
            return question.hint
        choices = listed(question.options, "or")
        name = "waiting" if question.player else "choices"
        return self.script.line(name, player=question.player, choices=choices)

    def heard(self, text: str | None, *, typed: bool) -> None:
        """None for a secret."""
        self.table.report("heard", text=text and masked(text), typed=typed)

    def is_addressed(self, utterance: Utterance, reading: Reading) -> bool:
        """Whether a command counts while no question is open."""
        after_verdict = utterance.start <= self._verdict.at + _BARE_AFTER_VERDICT
        return utterance.typed or reading.woken or after_verdict

    def interrupt(self) -> None:
        self.unsaid = self.table.hush()
        self.close_question()

    def explain(self, notice: Notice) -> None:
        self.interrupt()
        self.aside(self.script.line(f"notice-{notice.name.lower()}"))

    def _put(self, question: Question, opened: Moment) -> Meaning:
        """Wait for an answer or a command."""
        self._show(question, question.pads(self.seats()))
        lines = [question.line]
        if self.fittings.keyed and question.line and question.name not in self._keyed:
            self._keyed.add(question.name)
            lines.append(self.keys.choices(question))
        self.table.keep_secret(question.secret)
        asked = self.moment() if question.already_asked else self._ask_aloud(question, *lines)
        listener = self.listener(question)
        self.table.expect(listener.expectation)
        self.table.rehearse(question.replies)
        reminded = not question.remind
        while True:
            signal = self._wait(question, self._due(question, asked, reminded=reminded))
            if isinstance(signal, Utterance) and signal.seat == NEWCOMER:
                if signal.text not in self.seats().values():
                    self.interrupt()
                    self.finalise(self.table.now())
                    return Meaning("add", (signal.text,), command=True)
                # So that no one takes another's seat unnoticed.
                self.aside(self.script.line("on-a-pad", player=signal.text))
            elif isinstance(signal, Utterance) and self.revises(signal):
                self.reconsider(signal)
            elif isinstance(signal, Utterance):
                reading = listener.read(signal)
                if meaning := self._take(question, listener, signal, reading, opened):
                    return meaning
                unclear = reading.doubts and signal.end >= asked.at and question.asks_back
                if signal.typed or reading.woken or unclear:
                    sorry = self.script.line("sorry") if signal.text else ""
                    asked = self._ask_aloud(question, sorry, self.choices(question))
            elif isinstance(signal, Notice):
                self.explain(signal)
                self._recent = [each for each in self._recent if each in self.unsaid]
                return Meaning("repeat", command=True)
            elif self.table.heard_until() >= self._due(question, asked, reminded=reminded):
                if question.patience:
                    return SILENCE
                asked, reminded = self._ask_aloud(question, self.choices(question)), True

    def _wait(self, question: Question, until: float) -> Utterance | Notice | None:
        deadline = self._last_answer + self.fittings.patience
        signal = self.newcomers.pop(0) if self.newcomers else self.table.wait(min(until, deadline))
        if isinstance(signal, Key):
            return self.keys.press(signal, question)
        if isinstance(signal, Utterance) and signal.seat not in (None, NEWCOMER):
            pads = question.pads(self.seats())
            own = next((pads[colour] for colour in pads if colour == signal.seat), ())
            return signal if signal.text in (*own, *PAD_COMMANDS) else None
        if signal is None and self.table.heard_until() >= deadline:
            self.say("idle", wake=self.wake)
            self.finish_talking()
            raise Stop
        return None if isinstance(signal, Attempt) else signal

    def _show(self, question: Question, buttons: Mapping[Colour, tuple[str, ...]]) -> None:
        line = "" if question.buttons else question.in_full or question.line or "?"
        pads = {
            colour: {"question": question.name, "line": line, "options": list(options)}
            for colour, options in buttons.items()
            if options
        }
        self.scene(seats=dict(self.seats()), pads=pads, words=question.read_open is not None)

    def _due(self, question: Question, asked: Moment, *, reminded: bool) -> float:
        if question.patience:
            return asked.at + question.patience
        return math.inf if reminded else max(asked.at, self.table.last_speech()) + _ASK_AGAIN_AFTER

    def _take(
        self,
        question: Question,
        listener: Listener,
        said: Utterance,
        reading: Reading,
        opened: Moment,
    ) -> Meaning | None:
        meaning = reading.meaning
        secret = question.secret and said.typed and not (meaning and meaning.command)
        self.heard(None if secret else reading.text, typed=said.typed)
        if not meaning or not (meaning.command or said.typed or said.start >= opened.at):
            return None
        self.interrupt()
        self.answered, self._last_answer = said, self.table.now()
        # Those who answer side by side keep their buttons.
        others = (question.buttons or {}) if question.secret and said.seat else {}
        self._show(question, {seat: each for seat, each in others.items() if seat != said.seat})
        self.finalise(max(said.end, self._taken_until))
        if self.checkpoint and question.is_move and not (meaning.command or said.typed):
            self._revisable = Revisable(said, question.name, listener, meaning, self.checkpoint())
        return meaning

    def _ask_aloud(self, question: Question, *lines: str) -> Moment:
        """The command "repeat" ends with the question in any case."""
        for line in filter(None, lines):
            self.aside(line)
        self.table.trail_off()
        options = list(question.options)
        self.announce("ask", player=question.player, question=question.name, options=options)
        return self.moment()
