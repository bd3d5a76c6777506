"""What a text means in answer to a question, at a table of three."""

from host.dialogue.question import Question
from host.games import registry
from host.hearing.utterance import Utterance
from host.language.interpreter import AnswerSet

SEATS = {"red": "Ana", "green": "Ben", "yellow": "Siobhán"}
BOOK = registry.games().phrasebook


def interpreter_of(answers, name="", seats=SEATS):
    return Question(name, answers=answers).interpreter(BOOK, seats, BOOK.commands())


def interpreter_for(*groups):
    return interpreter_of(AnswerSet(groups), groups[0])


def meant(text, *groups):
    meaning = interpreter_for(*groups).read(Utterance.of_text(text)).meaning
    return meaning and " ".join([meaning.name, *meaning.details])
