"""Let the table argue over a group question, and take only its final answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

from host.dialogue.conversation import Conversation
from host.dialogue.intent import SILENCE, Intent, Source
from host.dialogue.question import (
    Addressees,
    Controls,
    NumberKeys,
    Option,
    Prompt,
    Question,
    Timing,
)
from host.engine.seats import Colour
from host.games.four_pictures.answers import picks
from host.games.four_pictures.rules.cards import PICKS
from host.games.four_pictures.rules.state import State
from host.language.en.choices import from_the_marker, name_keywords, name_phrases, says_final
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet
from host.language.phrasebook import Phrasebook
from host.language.wording import listed

_QUIET = 1.0
"""Seconds of quiet, beyond the pause that ends an utterance, before a bare pick is said back."""
_STANDS_AFTER = 3.0
"""Seconds in which the table can object to what was said back."""
_LONGEST = 10.0
"""Seconds, since an answer may come at the end of a long sentence."""


def group_answers(book: Phrasebook, names: tuple[str, ...], needed: int) -> AnswerSet:
    markers = tuple(phrase for phrase in book.answers("group") if phrase.meaning == "final")
    return AnswerSet(
        ("group", "yes-no", "picture"),
        name_phrases(book, names),
        combine=partial(picks.group_answer, names, needed),
        trim=partial(from_the_marker, markers),
        verbatim=("final",),
        is_whole=lambda meaning: meaning.name == "final" and len(meaning.details) == needed,
        longest=_LONGEST,
        keywords=partial(name_keywords, book, names),
        marks=("final",),
        count=needed,
    )


def group_question(talk: Conversation, state: State, prompt: Prompt) -> Question:
    names, needed = state.choices, PICKS[state.turn.kind]
    options = tuple(Option(listed(c), Meaning("final", c)) for c in combinations(names, needed))

    def numbered(digits: tuple[int, ...]) -> Meaning | None:
        picked = tuple(name for number, name in enumerate(names, 1) if number in digits)
        return Meaning("final", picked) if len(picked) == len(set(digits)) else None

    return Question(
        "group",
        prompt,
        group_answers(talk.book, names, needed),
        options,
        state.deciders[0].person,
        Controls(NumberKeys(needed, numbered)),
        Timing(asks_back=False),
        is_move=True,
        addressees=Addressees(anyone=True),
    )


class Agreed(NamedTuple):
    pictures: tuple[str, ...]
    was_said_back: bool = False
    confirmed_by: Colour | None = None
    """On their pad."""


class Argument:
    """Each step gives the next thing that the table said, or None if the question is withdrawn."""

    def __init__(
        self,
        talk: Conversation,
        question: Question,
        needed: int,
        ask: Callable[[Question], Intent | None],
    ) -> None:
        self._talk, self._question, self._needed, self._ask = talk, question, needed, ask
        self._listening = replace(question, timing=replace(question.timing, already_asked=True))

    def settle(self) -> Agreed | None:
        answer = self._ask(self._question)
        while answer:
            is_whole = len(answer.details) == self._needed
            if answer.name == "final" or not answer.is_spoken:
                if is_whole:
                    is_tapped = answer.source is Source.PAD
                    return Agreed(
                        answer.details, confirmed_by=answer.speaker if is_tapped else None
                    )
                answer = self._correct()
            elif not answer.details:
                answer = self._ask(self._listening)
            elif (after := self._after_quiet(answer)) is None or after.meaning != SILENCE:
                final = replace(answer, meaning=Meaning("final", answer.details))
                answer = final if after and _confirms(after) else after
            elif not is_whole:
                answer = self._correct()
            elif (after := self._say_back(answer.details)) and after.meaning == SILENCE:
                return Agreed(answer.details, was_said_back=True)
            else:
                answer = after
        return None

    def _correct(self) -> Intent | None:
        line = self._talk.out.script.line("need", count=self._needed)
        return self._ask(self._question.with_line(line))

    def _after_quiet(self, last: Intent) -> Intent | None:
        return self._unless_talk(self._listening, _QUIET, last.end)

    def _say_back(self, pictures: tuple[str, ...]) -> Intent | None:
        script = self._talk.out.script
        question = self._question.with_line(script.line("said-back", pictures=listed(pictures)))
        answer = self._unless_talk(question, _STANDS_AFTER, self._talk.table.now())
        if answer and answer.name == "yes":
            # "Okay" may be the start of "okay, we say the bat".
            return self._after_quiet(answer)
        if answer and answer.name == "no":
            return self._ask(self._question.with_line(script.line("go-on-talking")))
        return answer

    def _unless_talk(self, question: Question, timeout: float, since: float) -> Intent | None:
        """Silence only if no one spoke at all. Any talk means that the argument goes on."""
        answer = self._ask(replace(question, timing=replace(question.timing, timeout=timeout)))
        if answer and answer.meaning == SILENCE and self._talk.table.last_speech() > since:
            return self._ask(self._listening)
        return answer


def _confirms(after: Intent) -> bool:
    """As in "The owl... final answer". A mere yes may be one player agreeing with another."""
    return after.name == "yes" and says_final(after.text)
