"""Run one attempt: the countdown, the sand, and a judge listening."""

import math
from dataclasses import replace
from typing import NamedTuple

from host.referee.tally import Judge, Tally
from host.speech import Attempt, Utterance
from host.spelling import words
from host.talk.conversation import Changed, Conversation
from host.talk.grammar import Meaning
from host.talk.question import Listener, Question


class Outcome(NamedTuple):
    tally: Tally
    seconds_left: float


def run_attempt(
    talk: Conversation, judge: Judge, player: str, seconds: int, theme: str | None, *, ticks: bool
) -> Outcome:
    """Raises Changed if a command breaks in. The attempt is then to be taken again."""
    table = talk.table
    talk.close_question()
    listener = talk.listener(Question("attempt", "", ()))
    table.expect(listener.expectation)
    table.keep_secret(False)
    table.say(talk.script.line("countdown"))
    expected = judge.expectation
    talk.announce("go", player=player, seconds=seconds, theme=theme)
    if not table.by_ear:
        talk.announce("ask", player=player, question="attempt", options=[])
    began = talk.moment()
    table.turn_hourglass(seconds, expected)
    heard, ticked = Attempt(knocks=0 if table.by_ear else None), 0
    typed: tuple[Utterance, ...] = ()
    while True:
        signal = table.wait(math.inf)
        if isinstance(signal, Utterance) and signal.amends:
            talk.reconsider(signal)
        elif isinstance(signal, Utterance):
            reading = listener.read(signal)
            talk.heard(reading.text, typed=signal.typed)
            counts = judge.tally(Attempt((signal,))).count > 0
            if reading.meaning and not counts and talk.is_addressed(signal, reading):
                _break_off(talk, reading.meaning)
            typed += (signal,) if signal.typed else ()
        elif isinstance(signal, Attempt):
            heard = signal
            if command := _woken_command(heard, listener, talk.wake):
                _break_off(talk, command)
        if signal is None or began.at == math.inf:
            continue
        tally = judge.tally(replace(heard, utterances=heard.utterances + typed))
        if tally.won or heard.over:
            if not heard.over:
                table.stop_hourglass()
            if said := " ".join(each.text for each in heard.utterances).strip():
                talk.heard(said, typed=not table.by_ear)
            return Outcome(tally, began.at + seconds - table.now())
        if ticks and tally.count > ticked:
            table.tick(tally.count - ticked)
            ticked = tally.count


def _woken_command(heard: Attempt, listener: Listener, wake: str) -> Meaning | None:
    text = " ".join(word for each in heard.utterances for word in words(each.text))
    _, woken, rest = text.rpartition(" ".join(words(wake)))
    return listener.read(Utterance.of_text(rest)).meaning if woken else None


def _break_off(talk: Conversation, command: Meaning) -> None:
    talk.interrupt()
    talk.table.stop_hourglass()
    talk.obey(command)
    raise Changed
