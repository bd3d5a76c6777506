"""What the host would make of something, for each question that `tablehost hear` can put."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process

from host.errors import BadInput
from host.games.seats import COLOURS
from host.games.ten_seconds.cards import TERMS
from host.referee.items import Numbers
from host.referee.vocabulary import is_rude
from host.speech import Attempt, Utterance
from host.spelling import slug
from host.store import themes
from host.talk import phrasebook
from host.talk.question import Listener, Question
from host.talk.ten_seconds.judging import terms_of

_GROUPS = {"yes-no": ("yes-no", "referee"), "offer": ("offer",), "wager": ("wager",)}


class Result(NamedTuple):
    answers: Sequence[str] = ()
    unsure: Sequence[str] = ()


class _Timed:
    timed = True

    def transcript(self, utterance: Utterance) -> str:
        return utterance.text


class Choice:
    timed = False

    def __init__(self, name: str) -> None:
        seats = {colour: colour.capitalize() for colour in COLOURS}
        self._listener = Listener(Question(name, "", _GROUPS[name]), seats, phrasebook.commands())
        self.expectation = self._listener.expectation

    def transcript(self, utterance: Utterance) -> str:
        return self._listener.read(utterance).text

    def result(self, utterances: Sequence[Utterance]) -> Result:
        doubts: list[str] = []
        for reading in map(self._listener.read, utterances):
            if reading.meaning and not reading.meaning.command:
                return Result([reading.meaning.name])
            doubts += [doubt.name for doubt in reading.doubts if not doubt.command]
        return Result((), list(dict.fromkeys(doubts)))


class Digits(_Timed):
    def __init__(self) -> None:
        self._reader = Numbers("0123456789")
        self.expectation = self._reader.expectation

    def result(self, utterances: Sequence[Utterance]) -> Result:
        return Result(
            [d for each in utterances for item in self._reader.read(each.text) for d in item]
        )


class Naming(_Timed):
    def __init__(self, theme: str) -> None:
        if slug(theme) not in themes.ids():
            near = ", ".join(id_ for id_, *_ in process.extract(theme, themes.ids(), limit=3))
            raise BadInput(f"There is no theme called {theme!r}. The nearest are: {near}.")
        self._terms = terms_of(themes.theme(slug(theme)), TERMS)
        self.expectation = self._terms.expectation

    def result(self, utterances: Sequence[Utterance]) -> Result:
        terms, doubts = self._terms.named(Attempt(tuple(utterances)))
        return Result(terms, ["…" if is_rude(word) else word for word in doubts])


def quiz(question: str) -> Choice | Digits | Naming:
    if question in _GROUPS:
        return Choice(question)
    if question == "digits":
        return Digits()
    if question.startswith("theme:"):
        return Naming(question.removeprefix("theme:"))
    raise BadInput(
        f"There is no question {question!r}. Choose {', '.join(_GROUPS)}, digits or theme:ID."
    )
