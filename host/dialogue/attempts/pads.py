"""The pads during an attempt: terms, the referee's count, and commands that must wait.

Once the task is told, no tap stops the sand, since that would buy time on the same puzzle.
"""

import math
from dataclasses import replace

from host.dialogue.attempts.trial import Trial
from host.dialogue.conversation import Conversation
from host.dialogue.inputs import PadCommand, PadInput, PadText, SitDown, Tap
from host.dialogue.pads.menus import TappedCommand
from host.dialogue.scene import Button, OpenQuestion, PadPrompt, Prompted
from host.engine.seats import Colour
from host.hearing.utterance import Utterance


class AttemptPads:
    def __init__(self, talk: Conversation, trial: Trial) -> None:
        self._talk, self._channels, self._trial = talk, talk.channels, trial
        self._line = talk.out.script.line
        self._team = tuple(player.colour for player in trial.team)
        self._held: list[TappedCommand | SitDown] = []
        self._menus_for: tuple[bool, bool] | None = None
        self._has_begun = self._is_closed = False
        self.terms: tuple[Utterance, ...] = ()
        self.counted = 0
        self.gave_up = False

    def get_ready(self) -> None:
        """The field is there from the countdown, so that a phone's keyboard can be opened."""
        self._show("pad-get-ready", {})

    def go(self) -> None:
        """In step with the sand."""
        self._talk.table.cue(self._go)

    def close(self) -> None:
        self._is_closed = True
        self._channels.prompts.close()
        for each in self._held:
            self._channels.backlog.add(each)

    def refresh_menus(self) -> None:
        if self._menus_for != (stage := (self._is_told, self._has_begun)):
            self._menus_for, state = stage, self._talk.menu_state()
            self._channels.menus.show(
                replace(state, applies=self._applies) if self._is_told else state
            )

    def interruption(self) -> TappedCommand | None:
        """A pause or a dispute that was tapped before the task was told."""
        while given := self._channels.next_from_pads():
            if isinstance(given, TappedCommand) and _is_urgent(given):
                return given
            self._held.append(given)
        return None

    def with_taps(self, heard: int) -> int:
        """Where the host shows what it has counted, the referee counts what it has missed."""
        return self.counted + (heard if self._trial.ticks else 0)

    def take(self, given: PadInput) -> None:
        channels = self._channels
        match given:
            case Tap(seat, option=option) if channels.prompts.takes(given):
                if seat not in self._team:
                    self.counted = max(0, self.counted + (-1 if option else 1))
            case PadText(seat, text=text) if channels.prompts.takes(given):
                if not self._has_begun:
                    channels.prompts.notify(seat, self._line("pad-too-early"))
                    return
                self._talk.out.heard(text, typed=True, speaker=channels.voices.name_at(seat))
                self.terms += (Utterance.of_text(text),)
            case PadCommand() if command := channels.menus.read(given):
                self._take_command(command)
            case SitDown():
                self._held.append(given)

    @property
    def _is_told(self) -> bool:
        return self._trial.told.at < math.inf

    def _applies(self, command: str, seat: Colour) -> bool:
        may_give_up = self._has_begun and seat in self._team
        return command == "pause" or (command == "give-up" and may_give_up)

    def _take_command(self, command: TappedCommand) -> None:
        channels = self._channels
        if command.meaning.name == "give-up":
            name = channels.voices.name_at(command.seat)
            self._talk.out.heard(command.label, typed=True, speaker=name)
            self.gave_up = True
        elif _is_urgent(command) and not self._is_told:
            channels.put_off(command)
        else:
            self._held.append(command)
            channels.prompts.notify(command.seat, self._line("pad-after-attempt"))

    def _go(self) -> None:
        trial, counting = self._trial, {}
        if self._is_closed:
            return
        self._has_begun = True
        if trial.counter and trial.counter.colour not in self._team:
            buttons = (
                Button(self._line("count-one"), "count"),
                Button(self._line("count-one-less"), "uncount"),
            )
            heading = self._line("pad-count-missed" if trial.ticks else "pad-count")
            counting[trial.counter.colour] = PadPrompt(0, heading, buttons, stays_open=True)
        self._show("pad-attempt", counting)

    def _show(self, stage: str, others: dict[Colour, PadPrompt]) -> None:
        in_words, id_ = self._trial.judge.expectation is not None, self._channels.new_question_id()
        field = self._line("pad-terms") if in_words and self._trial.asked else ""
        # Where no clock runs, any answer ends the attempt, and so every pad needs one.
        ends = (Button(self._line("pad-done")),) * (not (field or self._talk.table.has_clock))
        own = PadPrompt(0, self._line(stage), ends, field, stays_open=True)
        prompts = others | dict.fromkeys(self._team, own)
        numbered = {seat: replace(each, question_id=id_) for seat, each in prompts.items()}
        shown = Prompted(numbered, OpenQuestion(own.heading, awaited=self._team), in_words)
        self._channels.prompts.show(id_, id_, shown, at_once=self._has_begun)


def _is_urgent(command: TappedCommand) -> bool:
    return command.entry.kind == "move" or command.meaning.name == "pause"
