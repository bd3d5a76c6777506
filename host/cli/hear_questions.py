"""What the host would make of something, for each question that `tablehost hear` can put."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process

from host.base.errors import BadInput
from host.base.spelling import slug
from host.cli.sentence_model import SentenceLoader
from host.dialogue.question import Question
from host.engine.seats import COLOURS
from host.games import registry
from host.hearing.utterance import Attempt, Utterance
from host.language.en.vocabulary import is_rude
from host.language.interpreter import AnswerSet
from host.language.sentences.decision import REMARKS
from host.language.wording import colour_name
from host.referee.items import Numbers
from host.referee.terms import for_theme
from host.store import themes


class Result(NamedTuple):
    answers: Sequence[str] = ()
    unsure: Sequence[str] = ()
    command: str | None = None


class _Timed:
    timed = True

    def transcript(self, utterance: Utterance) -> str:
        return utterance.text


class Choice:
    timed = False

    def __init__(self, name: str, groups: tuple[str, ...]) -> None:
        book = registry.games().phrasebook
        seats = {colour: colour_name(colour).capitalize() for colour in COLOURS}
        question = Question(name, answers=AnswerSet(groups))
        self.interpreter = question.interpreter(
            book, seats, book.commands(), model=SentenceLoader()
        )
        self.expectation = self.interpreter.expectation

    def transcript(self, utterance: Utterance) -> str:
        return self.interpreter.read(utterance).text

    def result(self, utterances: Sequence[Utterance]) -> Result:
        doubts: list[str] = []
        command: str | None = None
        for read in map(self.interpreter.read, utterances):
            if read.meaning and not read.meaning.command:
                also = read.also and read.also.meaning
                return Result([read.meaning.name], (), also.name if also else command)
            if read.meaning and read.meaning.name not in REMARKS:
                command = command or read.meaning.name
            doubts += [doubt.name for doubt in read.doubts if not doubt.command]
        return Result((), list(dict.fromkeys(doubts)), command)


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
            nearest = [id_ for id_, *_ in process.extract(theme, themes.ids(), limit=3)]
            raise BadInput("hear-unknown-theme", theme=theme, nearest=nearest)
        self._terms = for_theme(themes.theme(slug(theme)), needed=1)
        self.expectation = self._terms.expectation

    def result(self, utterances: Sequence[Utterance]) -> Result:
        terms, doubts = self._terms.named(Attempt(tuple(utterances)))
        return Result(terms, ["…" if is_rude(word) else word for word in doubts])


def quiz(question: str) -> Choice | Digits | Naming:
    choices: dict[str, tuple[str, ...]] = {"yes-no": ("yes-no", "referee")}
    choices |= {name: (name,) for game in registry.games() for name in game.hearing_questions}
    if question in choices:
        return Choice(question, choices[question])
    if question == "digits":
        return Digits()
    if question.startswith("theme:"):
        return Naming(question.removeprefix("theme:"))
    raise BadInput("hear-unknown-question", question=question, choices=list(choices))
