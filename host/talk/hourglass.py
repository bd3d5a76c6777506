"""Run one attempt: the countdown, the sand, and a judge listening."""

import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from host.games.pawns import Pawn
from host.referee.tally import Judge, Tally, Ticks
from host.speech import Attempt, Utterance
from host.spelling import words
from host.talk import phrasebook
from host.talk.conversation import Changed, Conversation
from host.talk.grammar import Meaning
from host.talk.question import Question
from host.talk.table import COUNT_ONE, NEWCOMER, Key, Notice


@dataclass(frozen=True)
class Trial:
    judge: Judge
    team: tuple[Pawn, ...]
    seconds: int
    theme: str | None
    ticks: bool
    counter: Pawn | None
    """Who may count by hand. None where there is nothing to count."""
    countdown: str


class Outcome(NamedTuple):
    tally: Tally
    seconds_left: float


class Hourglass:
    def __init__(self, talk: Conversation, trial: Trial) -> None:
        self._talk, self._table, self._trial = talk, talk.table, trial
        self._listener = talk.listener(Question("attempt", "", ()))
        self._heard = Attempt(knocks=0 if talk.table.by_ear else None)
        self._typed: tuple[Utterance, ...] = ()
        self._by_hand = 0
        self._ticks = Ticks()

    def run(self) -> Outcome:
        """Raises Changed if a command or a fault breaks in. The attempt is then taken again."""
        talk, table, trial = self._talk, self._table, self._trial
        self._count_down()
        began = talk.moment()
        table.turn_hourglass(trial.seconds, trial.judge.expectation)
        shown = None
        while True:
            if (signal := table.wait(math.inf)) is not None:
                self._take(signal)
            if signal is None or began.at == math.inf:
                continue
            tally = self._tally()
            if shown != (shown := self._shown(tally)):
                table.report("scene", tally=shown)
            if (tally.won and not self._heard.hasty) or self._heard.over:
                if not self._heard.over:
                    table.stop_hourglass()
                self._clear()
                talk.move_on()
                talk.finalise(table.now())
                if said := " ".join(each.text for each in self._heard.utterances).strip():
                    talk.heard(said, typed=not table.by_ear)
                return Outcome(self._ticks.honoured(tally), began.at + trial.seconds - table.now())
            if (trial.ticks or self._by_hand) and (times := self._ticks.due(tally)):
                table.tick(times)

    def _count_down(self) -> None:
        talk, table, trial = self._talk, self._table, self._trial
        player, in_words = trial.team[0].name, trial.judge.expectation is not None
        talk.close_question()
        table.expect(self._listener.expectation)
        table.keep_secret(False)
        talk.call(player)
        pads = {each.colour: {"question": "attempt", "words": True} for each in trial.team}
        pads = pads if in_words else {}
        if trial.counter and trial.counter not in trial.team:
            pads[trial.counter.colour] = {"question": "count", "options": [COUNT_ONE]}
        talk.scene(pads=pads, words=in_words, tally=self._shown(self._tally()))
        table.count_down(trial.countdown)
        talk.announce("go", player=player, seconds=trial.seconds, theme=trial.theme)
        if not table.by_ear:
            talk.announce("ask", player=player, question="attempt", options=[])

    def _shown(self, tally: Tally) -> dict[str, object] | None:
        shown = {"count": tally.count, "needed": tally.needed, "terms": list(tally.terms)}
        return shown if self._trial.counter else None

    def _clear(self) -> None:
        self._talk.scene(pads={}, words=False, sand=None)

    def _tally(self) -> Tally:
        heard = replace(self._heard, utterances=self._heard.utterances + self._typed)
        tally = self._trial.judge.tally(heard)
        count = max(tally.count, min(self._by_hand, tally.needed))
        # The small recogniser drops and swaps too many words to fail anyone on its own.
        poorly = bool(self._heard.utterances) and heard.by_ear and not self._talk.acuity.is_full
        return replace(tally, count=count, unsure=tally.unsure or heard.deaf or poorly)

    def _take(self, signal: Utterance | Attempt | Notice | Key) -> None:
        talk, trial = self._talk, self._trial
        if isinstance(signal, Attempt):
            self._heard = signal
            if command := self._woken_command():
                self._break_off(command)
        elif isinstance(signal, Notice):
            self._break_off(signal)
        elif isinstance(signal, Key):
            self._by_hand += signal.name == " " and trial.counter is not None
            if signal.name == "z":
                self._break_off(Meaning("pause", command=True))
        elif talk.revises(signal):
            talk.reconsider(signal)
        elif signal.typed and signal.text == COUNT_ONE and trial.counter:
            self._by_hand += signal.seat in (None, trial.counter.colour)
        elif signal.seat == NEWCOMER:
            talk.newcomers.append(signal)
        elif signal.seat in (None, *(player.colour for player in trial.team)):
            self._take_words(signal)

    def _take_words(self, said: Utterance) -> None:
        reading = self._listener.read(said)
        self._talk.heard(reading.text, typed=said.typed)
        counts = self._trial.judge.tally(Attempt((said,))).count > 0
        may_command = not counts and (said.seat is None or said.text == "pause")
        if reading.meaning and may_command and self._talk.is_addressed(said, reading):
            self._break_off(reading.meaning)
        self._typed += (said,) if said.typed else ()

    def _woken_command(self) -> Meaning | None:
        text = " ".join(word for each in self._heard.utterances for word in words(each.text))
        calls = (" ".join(each.words) for each in phrasebook.wakes(self._talk.fittings.wake))
        *before, rest = re.split(rf"\b(?:{'|'.join(calls)})\b", text)
        return self._listener.read(Utterance.of_text(rest)).meaning if before else None

    def _break_off(self, cause: Meaning | Notice) -> None:
        self._talk.interrupt()
        self._talk.finalise(self._table.now())
        self._table.stop_hourglass()
        self._clear()
        if isinstance(cause, Notice):
            self._talk.explain(cause)
            self._talk.say("once-more", player=self._trial.team[0].name)
        else:
            self._talk.obey(cause)
        raise Changed
