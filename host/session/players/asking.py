"""The questions that find a name or a player. Each gives None if it is withdrawn."""

from collections.abc import Sequence

from host.base.spelling import key
from host.dialogue.conversation import Conversation
from host.dialogue.question import Option, Prompt, Question, options_of, player_options
from host.engine.seats import COLOURS, Colour, Seats
from host.language.en import names
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet
from host.language.wording import colour_name


def _one_name(text: str, typed: bool) -> Meaning | None:
    name = names.one_name(text, typed=typed)
    return Meaning("name", (name,)) if name else None


def _several_names(text: str, typed: bool) -> Meaning | None:
    found = names.several_names(text, typed=typed)
    return Meaning("names", tuple(found)) if found else None


def ask_names(talk: Conversation, line: str, hint: str) -> tuple[str, ...] | None:
    """Empty for "that's everyone". `names.ME` stands for a speaker who gave no name."""
    script = talk.out.script
    prompt = Prompt(script.line(line), hint=script.line(hint))
    answers = AnswerSet(("more-names",), read_open=_several_names)
    answer = talk.ask(Question("names", prompt, answers))
    return answer.details if answer else None


def ask_name(talk: Conversation, line: str, **slots: object) -> str | None:
    """Empty for "never mind"."""
    script = talk.out.script
    prompt = Prompt(script.line(line, **slots), hint=script.line("name-hint"))
    answer = talk.ask(Question("name", prompt, AnswerSet(("name",), read_open=_one_name)))
    return "".join(answer.details) if answer else None


def ask_player(talk: Conversation, line: str, labels: Seats) -> Colour | None:
    """None for "never mind" too."""
    options: Sequence[Option] = options_of(talk.book, "which-player", "cancel")
    answers, prompt = AnswerSet(("which-player",)), Prompt(talk.out.script.line(line))
    answer = talk.ask(Question("player", prompt, answers, (*player_options(labels), *options)))
    return next((colour for colour in labels if answer and colour in answer.details), None)


def ask_until_distinct(talk: Conversation, name: str, colour: Colour, seats: Seats) -> str | None:
    """A name that cannot be taken for another's. The seat's colour serves if none is given."""
    own = colour_name(colour)
    colours = (each for each in map(colour_name, COLOURS) if key(own) != key(each) == key(name))
    taken = [*(each for seat, each in seats.items() if seat != colour), *colours]
    while key(name) != key(own) and (other := names.mistaken_for(name, taken)):
        if key(name) == key(other):
            talk.out.say("same-name", player=name)
        else:
            talk.out.say("alike", player=other, other=name)
        if (given := ask_name(talk, "other-name", colour=own)) is None:
            return None
        name = given or own.capitalize()
    return name
