"""Let the table argue over a group question, and take only its final answer."""

from dataclasses import replace
from functools import partial
from itertools import combinations

from host.games.four_pictures.cards import PICKS
from host.games.four_pictures.state import State
from host.spelling import listed
from host.talk.conversation import SILENCE, Conversation
from host.talk.four_pictures import picks
from host.talk.grammar import Meaning
from host.talk.question import Question

_QUIET = 1.0
"""Seconds of quiet, beyond the pause that ends an utterance, before a bare pick is said back."""
_STANDS_AFTER = 3.0


def group_question(state: State, line: str, hint: str, recap: tuple[str, ...]) -> Question:
    names, needed = state.choices, PICKS[state.turn.kind]
    options = tuple(listed(each) for each in combinations(names, needed))
    return Question(
        "group",
        line,
        ("group", "yes-no"),
        options,
        state.answerers[0].name,
        hint,
        recap,
        phrases=picks.picture_phrases(names),
        combine=partial(picks.group_answer, names, needed),
        trim=picks.from_the_marker,
        plainly=("final",),
        settles=lambda meaning: meaning.name == "final" and len(meaning.details) == needed,
        longest=10.0,
        is_move=True,
        asks_back=False,
        digits=needed,
        buttons={player.colour: options for player in state.answerers},
    )


class Argument:
    def __init__(self, talk: Conversation, question: Question, needed: int) -> None:
        self._talk, self._question, self._needed = talk, question, needed
        self._listening = replace(question, already_asked=True)
        self.said_back = False

    def settle(self) -> tuple[str, ...]:
        talk = self._talk
        answer = talk.ask(self._question)
        while True:
            deliberate = talk.answered.typed or answer.name == "final"
            if answer.details and deliberate and len(answer.details) == self._needed:
                return answer.details
            if deliberate:
                answer = self._correct()
            elif not answer.details:
                answer = talk.ask(self._listening)
            elif (after := self._after_quiet()) != SILENCE:
                answer = answer._replace(name="final") if self._confirms(after) else after
            elif len(answer.details) != self._needed:
                answer = self._correct()
            elif (after := self._say_back(answer.details)) == SILENCE:
                self.said_back = True
                return answer.details
            else:
                answer = after

    def _confirms(self, after: Meaning) -> bool:
        """As in "The owl... final answer". A mere yes may be one player agreeing with another."""
        return after.name == "yes" and "final" in self._talk.answered.text.lower()

    def _correct(self) -> Meaning:
        line = self._talk.script.line("need", count=self._needed)
        return self._talk.ask(replace(self._question, line=line))

    def _after_quiet(self) -> Meaning:
        since = self._talk.answered.end
        return self._unless_talk(replace(self._listening, patience=_QUIET), since)

    def _say_back(self, pictures: tuple[str, ...]) -> Meaning:
        line = self._talk.script.line("said-back", pictures=listed(pictures))
        question = replace(self._question, line=line, patience=_STANDS_AFTER)
        answer = self._unless_talk(question, self._talk.table.now())
        if answer.name == "yes":
            # "Okay" may be the start of "okay, we say the bat".
            return self._after_quiet()
        if answer.name == "no":
            return self._talk.ask(
                replace(self._question, line=self._talk.script.line("go-on-talking"))
            )
        return answer

    def _unless_talk(self, question: Question, since: float) -> Meaning:
        """Silence only if no one spoke at all. Any talk means that the argument goes on."""
        answer = self._talk.ask(question)
        if answer == SILENCE and self._talk.table.last_speech() > since:
            return self._talk.ask(self._listening)
        return answer
