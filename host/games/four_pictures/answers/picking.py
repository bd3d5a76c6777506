"""Take each player's secret answer: in a Solo, a Spotlight and the Final Challenge."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from host.base.spelling import words
from host.dialogue.common_questions import wait_until_ready
from host.dialogue.intent import Intent, Source
from host.dialogue.question import Prompt, Question, yes_or_no
from host.engine.seats import Colour
from host.games.four_pictures import faces
from host.games.four_pictures.answers import roll_call
from host.games.four_pictures.answers.last_call import last_call
from host.games.four_pictures.answers.wagers import Wagers
from host.games.four_pictures.narrator import Narrator
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.events import Event
from host.games.four_pictures.rules.state import Player, State
from host.language.en.numbers import in_figures
from host.session.game_host import GameHost


class Picking:
    def __init__(self, host: GameHost[State, Event], narrator: Narrator, wagers: Wagers) -> None:
        self._host, self._narrator, self._wagers = host, narrator, wagers
        self._talk, self._out = host.talk, host.out
        self._roll_call = roll_call.Caller(host.talk)
        self._fixed = self._fingers_up = 0
        """The last draw whose answers have been fixed, and whose fingers have been shown."""
        self._tapped: set[Colour] = set()
        """Who has picked on a pad, for this card."""

    def new_card(self) -> None:
        self._fixed = self._fingers_up = 0
        self._tapped.clear()

    def ask(self, *, is_answer_out: bool) -> None:
        state, script, talk = self._host.state, self._out.script, self._talk
        recap = (self._narrator.question_line(state), self._narrator.choices_line(state))
        # Aloud, pads pick first, before they have heard any answer. Keys are as secret as pads.
        pads, by_ear = talk.config.pads(), talk.table.by_ear
        player, *later = sorted(state.awaited, key=lambda each: (each.colour in pads) != by_ear)
        question_with = partial(self._question, player, is_answer_out=is_answer_out)
        self._narrator.show_question(state)
        if not is_answer_out and self._narrator.reads(state):
            self._out.speak(recap[0])
            talk.show_buttons(question_with({}))
            self._out.speak(recap[1])
        on_pad, first = player.colour in pads, self._tapped.issuperset(state.turn.picks)
        needs_fingers = first and not (is_answer_out or on_pad or self._fixed == state.draws)
        if needs_fingers and not self._fix_answers(recap):
            return
        name = "first-pick" if first else "next"
        name = "what-was-chosen" if is_answer_out else "picks-on-pads" if on_pad else name
        prompt = Prompt(
            script.line(name, player=player.person),
            in_full=script.peek("pick", player=player.person),
            simpler="" if faces.is_numbered(state) else recap[1],
            recap=(self._narrator.pictures_line(state), *recap),
            likely_replies=tuple(script.peek("next", player=each.person) for each in later[:1]),
        )
        if answer := self._roll_call.ask(replace(question_with({}), prompt=prompt)):
            self._take(answer, state, player, is_answer_out=is_answer_out)

    def _question(
        self, asked: Player, held: Mapping[Colour, str], *, is_answer_out: bool
    ) -> Question:
        state = self._host.state
        picks = {colour: choices[0] for colour, choices in state.turn.picks.items()}
        # No one may change who has seen or heard another's answer.
        is_told = self._talk.table.by_ear and not self._tapped.issuperset(picks)
        is_open = not (is_answer_out or is_told or self._fingers_up == state.draws)
        chosen = {**picks, **held}
        return roll_call.pick_question(self._talk, state, asked, chosen, can_change=is_open)

    def _take(self, answer: Intent, state: State, asked: Player, *, is_answer_out: bool) -> None:
        if self._roll_call.is_unclaimed(answer, asked, state):
            return
        for who, choice in roll_call.calls(answer, state, asked):
            if self._host.state.verdicts > state.verdicts:
                break
            if who not in state.awaited and who.colour not in state.turn.picks:
                self._out.say("not-in-it", player=who.name)
            elif not is_answer_out and self._mends_wager(answer, who):
                break
            elif answer.source is Source.PAD and self._ends_the_tapping(who):
                self._last_call(who, choice, answer, is_answer_out=is_answer_out)
            else:
                self._pick(who, choice, answer)

    def _last_call(self, who: Player, choice: str, answer: Intent, *, is_answer_out: bool) -> None:
        def question_with(held: str) -> Question:
            return self._question(who, {who.colour: held}, is_answer_out=is_answer_out)

        calls = partial(roll_call.calls, state=self._host.state, asked=who)
        if final := last_call(self._talk, (who, choice), question_with, calls, self._change):
            self._pick(who, final, answer)

    def _change(self, who: Player, choice: str, answer: Intent) -> None:
        if who.colour in self._host.state.turn.picks:
            self._pick(who, choice, answer)

    def _ends_the_tapping(self, who: Player) -> bool:
        """Whether the reveal comes next, or the answers that are given aloud."""
        awaited, pads = self._host.state.awaited, self._talk.config.pads()
        others = [each for each in awaited if each != who]
        all_aloud = self._talk.table.by_ear and not any(each.colour in pads for each in others)
        return who in awaited and (not others or all_aloud)

    def _pick(self, who: Player, choice: str, answer: Intent) -> None:
        if answer.owner and not answer.is_spoken:
            self._tapped.add(answer.owner)
        if answer.source is not Source.PAD or self._host.state.turn.picks.get(who.colour) != (
            choice,
        ):
            self._host.play(moves.Pick(player=who.colour, choice=choice))

    def _mends_wager(self, answer: Intent, who: Player) -> bool:
        """ "Ben four", just after Ben's wager on a pad, may be meant to correct that."""
        state, talk = self._host.state, self._talk
        coins = [each for each in in_figures(words(answer.text)) if each.isdigit()]
        is_named = answer.details[::2] == (who.colour,) and who.colour in talk.config.pads()
        is_early = who.colour in state.turn.wagers and not state.turn.picks
        if not (is_named and is_early and len(coins) == 1 and int(coins[0]) in who.coins):
            return False
        line = self._out.script.line("answer-or-wager", player=who.name)
        reply = talk.ask(yes_or_no(talk.book, "confirm", Prompt(line)))
        if reply and reply.name == "no":
            self._wagers.mend((who.colour, *coins), answer, answer_is_out=False)
        return reply is None or reply.name == "no"

    def _fix_answers(self, recap: tuple[str, ...]) -> bool:
        """Nothing said aloud is secret, so fingers fix the answers. False if withdrawn."""
        script, state = self._out.script, self._host.state
        if not self._talk.table.by_ear:
            if len(state.people) > 1:
                self._out.say("keys" if faces.is_numbered(state) else "keys-by-letter")
        elif len(state.awaited) > 1:
            prompt = Prompt(
                script.line("fingers" if faces.is_numbered(state) else "fingers-by-letter"),
                recap=recap,
                likely_replies=(script.peek("show"),),
            )
            if not wait_until_ready(self._talk, prompt, None, secret=True):
                return False
            self._out.say("show")
            self._fingers_up = state.draws
        self._fixed = state.draws
        return True
