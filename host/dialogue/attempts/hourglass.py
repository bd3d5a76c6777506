"""Run one attempt: the countdown, the sand, and a judge listening."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from host.base.spelling import words
from host.dialogue.attempts.pads import AttemptPads
from host.dialogue.attempts.trial import Trial
from host.dialogue.conversation import Conversation
from host.dialogue.events import Asked, SandStarted
from host.dialogue.inputs import Closed, Input, Key, Notice, PadInput
from host.dialogue.intent import Intent, Source
from host.dialogue.output import Moment
from host.dialogue.pads.menus import TappedCommand
from host.dialogue.question import Question
from host.dialogue.scene import Count, CountShown, SandStopped, TaskShown
from host.dialogue.speakers import learning
from host.hearing.utterance import Attempt, Utterance
from host.language.grammar import Meaning
from host.language.interpreter import Interpretation
from host.referee.tally import Tally, Ticks

_PAUSE = Meaning("pause", command=True)
_GIVE_UP = Meaning("give-up", command=True)


class Outcome(NamedTuple):
    tally: Tally
    seconds_left: float
    gave_up: bool = False


class Hourglass:
    def __init__(self, talk: Conversation, trial: Trial) -> None:
        self._talk, self._trial = talk, trial
        self._table, self._out, self._channels = talk.table, talk.out, talk.channels
        self._interpreter = talk.interpreter(Question("attempt"))
        self._ways_to_give_up = {phrase.words for phrase in talk.book.answers("attempt")}
        self._count_one = talk.out.script.line("count-one")
        self._heard = Attempt(knocks=0 if talk.table.by_ear else None)
        self._typed: tuple[Utterance, ...] = ()
        self._by_hand = 0
        self._pads = AttemptPads(talk, trial)
        self._ticks = Ticks()
        self._is_broken_off = self._gave_up = False

    def run(self) -> Outcome | None:
        """None if a command or a fault broke in. The attempt is then taken again."""
        table, trial = self._table, self._trial
        self._count_down()
        began = Moment(table)
        expected, speakers = trial.judge.expectation, self._talk.voices.speakers(trial.asked)
        table.turn_hourglass(trial.seconds, expected and replace(expected, speakers=speakers))
        shown = None
        while True:
            self._pads.refresh_menus()
            if (given := self._pads.interruption() or table.wait(math.inf)) is not None:
                self._take(given)
            if self._is_broken_off:
                return None
            if given is None or began.at == math.inf:
                continue
            tally = self._tally()
            if shown != (shown := self._count(tally)):
                table.report(CountShown(shown))
            if (tally.won and not self._heard.provisional) or self._heard.over or self._gave_up:
                self._conclude(won=tally.won)
                seconds_left = began.at + trial.seconds - table.now()
                return Outcome(self._ticks.honoured(tally), seconds_left, self._gave_up)
            if (trial.ticks or self._by_hand or self._pads.counted) and (
                times := self._ticks.due(tally)
            ):
                table.tick(times)

    def _count_down(self) -> None:
        table, out, trial = self._table, self._out, self._trial
        player = trial.team[0].person
        self._talk.windows.cancel()
        self._talk.early.forget()
        self._channels.expect(self._interpreter)
        table.keep_secret(False)
        self._talk.call(player)
        self._pads.get_ready()
        out.emit(CountShown(self._count(self._tally())))
        table.count_down(trial.countdown)
        if trial.hides_task:
            out.emit(TaskShown(None))
        self._pads.go()
        out.emit(SandStarted(player, trial.seconds, trial.theme))
        if not table.by_ear:
            out.emit(Asked(player, "attempt"))

    def _count(self, tally: Tally) -> Count | None:
        return Count(tally.count, tally.needed, tally.terms) if self._trial.counter else None

    def _conclude(self, *, won: bool) -> None:
        if not self._heard.over:
            self._table.stop_hourglass()
        self._clear()
        self._out.move_on()
        heard, asked = self._heard.utterances, self._trial.asked
        if said := " ".join(each.text for each in heard).strip():
            speakers = {each.speaker for each in heard if each.speaker or each.is_other}
            speaker = speakers.pop() if len(speakers) == 1 else None
            self._out.heard(said, typed=not self._table.by_ear, speaker=speaker)
        if len(asked) == 1:
            question_id = self._channels.new_question_id()
            learning.from_attempt(self._talk.voices, asked[0], heard, question_id, won=won)

    def _clear(self) -> None:
        self._pads.close()
        self._out.emit(SandStopped())
        self._channels.revisions.finalise(self._table.now())

    def _tally(self) -> Tally:
        heard = replace(
            self._heard, utterances=self._heard.utterances + self._typed + self._pads.terms
        )
        tally = self._trial.judge.tally(heard)
        by_hand = max(self._by_hand, self._pads.with_taps(tally.count))
        count = max(tally.count, min(by_hand, tally.needed))
        # The small recogniser drops and swaps too many words to fail anyone on its own.
        poorly = bool(self._heard.utterances) and heard.by_ear and not self._talk.acuity.is_full
        return replace(tally, count=count, unsure=tally.unsure or heard.deaf or poorly)

    def _take(self, given: Input | TappedCommand) -> None:
        channels, trial = self._channels, self._trial
        match given:
            case Attempt():
                self._heard = given
                self._gave_up = self._ends_in_giving_up()
                if not self._gave_up and (read := self._woken_command()):
                    self._obey(read, given.utterances[-1])
            case Utterance():
                self._take_utterance(given)
            case Key(" ") if trial.counter:
                self._by_hand += 1
            case Key(name) if name in channels.book.keys_for("pause"):
                self._break_off(_PAUSE)
            case TappedCommand():
                self._stop()
                intent = channels.take_command(given, channels.new_question_id())
                self._talk.obey(given.meaning, intent)
            case _ if isinstance(given, PadInput):
                self._pads.take(given)
                self._gave_up |= self._pads.gave_up
            case Notice():
                self._break_off(given)
            case Closed():
                self._talk.close()
                self._is_broken_off = True

    def _take_utterance(self, said: Utterance) -> None:
        if self._channels.revisions.continues(said):
            self._is_broken_off = self._channels.reconsider(said)
            if self._is_broken_off:
                self._clear()
        elif said.typed and said.text == self._count_one and self._trial.counter:
            self._by_hand += 1
        elif self._interpreter.is_ready(said):
            read = self._interpreter.read(said)
            self._out.heard(read.text, typed=said.typed, speaker=said.speaker)
            counts = self._trial.judge.tally(Attempt((said,))).count > 0
            addressed = said.typed or self._talk.windows.follows_verdict(said)
            # Any odd answer could be inferred to be some command.
            is_likely = not read.is_inferred or read.meaning in (_GIVE_UP, _PAUSE)
            if read.meaning and (read.woken or (addressed and is_likely and not counts)):
                self._obey(read, said)
            if said.typed and not self._gave_up:
                self._typed += (said,)
                self._gave_up = self._ends_in_giving_up()

    def _obey(self, read: Interpretation, said: Utterance) -> None:
        if read.meaning == _GIVE_UP:
            self._gave_up = self._may_give_up(said)
        elif read.meaning:
            source = Source.SPEECH if self._table.by_ear else Source.TEXT
            speaker = self._talk.voices.seat_of(said.speaker)
            self._break_off(read.meaning, Intent(read.meaning, source, 0, speaker).read_as(read))

    def _may_give_up(self, said: Utterance) -> bool:
        """No one can for another."""
        team = [player.person for player in self._trial.team]
        is_anothers = said.speaker not in (None, *team) and self._talk.voices.knows(*team)
        return not (said.is_other or is_anothers)

    def _ends_in_giving_up(self) -> bool:
        """Only in so many words, since "I can't think of any" is often followed by one."""
        heard = () if self._heard.provisional else self._heard.utterances
        own = filter(self._may_give_up, (*heard, *self._typed))
        said = words(" ".join(each.text for each in own))
        return any(said[-len(way) :] == way for way in self._ways_to_give_up)

    def _woken_command(self) -> Interpretation | None:
        talk = self._talk
        text = " ".join(word for each in self._heard.utterances for word in words(each.text))
        calls = (" ".join(each.words) for each in talk.book.wakes(talk.config.wake))
        *before, rest = re.split(rf"\b(?:{'|'.join(calls)})\b", text)
        read = self._interpreter.read(Utterance.of_text(rest)) if before else None
        # A sentence that is still being spoken may yet turn out to mean something else.
        return read if read and read.meaning and not read.is_inferred else None

    def _stop(self) -> None:
        self._is_broken_off = True
        self._channels.interrupt()
        self._table.stop_hourglass()
        self._clear()
        self._out.emit(TaskShown(None))

    def _break_off(self, cause: Meaning | Notice, given: Intent | None = None) -> None:
        self._stop()
        if isinstance(cause, Notice):
            self._channels.explain(cause)
            self._out.say("once-more", player=self._trial.team[0].person)
        else:
            self._talk.obey(cause, given)
