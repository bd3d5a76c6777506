"""What the host would make of something, for each question that `tablehost hear` can put."""

import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process

from host.base.errors import BadInput
from host.base.spelling import slug
from host.cli.optional_models import SentenceLoader
from host.dialogue.question import Question
from host.engine.seats import COLOURS
from host.games import registry
from host.hearing.utterance import Attempt, Utterance
from host.language.en.vocabulary import is_rude
from host.language.interpreter import AnswerSet
from host.language.sentences.decision import REMARKS
from host.language.wording import colour_name
from host.referee.items import Letters, Numbers
from host.referee.terms import for_theme
from host.store import themes

_UNSAID = "…"
"""Stands for a word that could not be made out, or may not be repeated."""


class Result(NamedTuple):
    answers: Sequence[str] = ()
    unsure: Sequence[str] = ()
    command: str | None = None
    speaker: str | None = None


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
        speaker = None
        for said in utterances:
            read = self.interpreter.read(said)
            if read.meaning or speaker is None:
                speaker = said.speaker
            if read.meaning and not read.meaning.command:
                also = read.also and read.also.meaning
                if not said.is_other:
                    return Result([read.meaning.name], (), also.name if also else command, speaker)
                doubts.append(read.meaning.name)
            elif read.meaning and read.meaning.name not in REMARKS:
                command = command or read.meaning.name
            doubts += [doubt.name for doubt in read.doubts if not (doubt.command or said.is_other)]
        return Result((), list(dict.fromkeys(doubts)), command, speaker)


class Items(_Timed):
    """Digits or letters, in order."""

    def __init__(self, reader: Numbers | Letters) -> None:
        self._reader = reader
        self.expectation = self._reader.expectation

    def result(self, utterances: Sequence[Utterance]) -> Result:
        own = self._items([each.without_others() for each in utterances])
        from_others = Counter(self._items(utterances)) - Counter(own)
        unheard = [_UNSAID] * sum(each.unheard for each in utterances)
        return Result(own, [*from_others.elements(), *unheard], None, _main_speaker(utterances))

    def _items(self, utterances: Sequence[Utterance]) -> list[str]:
        return [d for each in utterances for item in self._reader.read(each.text) for d in item]


class Naming(_Timed):
    def __init__(self, theme: str) -> None:
        if slug(theme) not in themes.ids():
            nearest = [id_ for id_, *_ in process.extract(theme, themes.ids(), limit=3)]
            raise BadInput("hear-unknown-theme", theme=theme, nearest=nearest)
        self._terms = for_theme(themes.theme(slug(theme)), needed=1)
        self.expectation = self._terms.expectation

    def result(self, utterances: Sequence[Utterance]) -> Result:
        tally = self._terms.tally(Attempt(tuple(utterances)))
        doubts = [_UNSAID if is_rude(word) else word for word in tally.doubts]
        unsure = doubts + [_UNSAID] * tally.unheard
        return Result(tally.terms, unsure, None, _main_speaker(utterances))


def _main_speaker(utterances: Sequence[Utterance]) -> str | None:
    speakers = Counter(each.speaker for each in utterances if each.speaker)
    return max(speakers, key=speakers.__getitem__, default=None)


def quiz(question: str) -> Choice | Items | Naming:
    choices: dict[str, tuple[str, ...]] = {"yes-no": ("yes-no", "referee")}
    choices |= {name: (name,) for game in registry.games() for name in game.hearing_questions}
    if question in choices:
        return Choice(question, choices[question])
    if question == "digits":
        return Items(Numbers(string.digits))
    if question == "letters":
        return Items(Letters(()))
    if question.startswith("theme:"):
        return Naming(question.removeprefix("theme:"))
    raise BadInput("hear-unknown-question", question=question, choices=list(choices))
