"""The questions that find a name or a player. Each gives None if it is withdrawn."""

from collections.abc import Callable, Sequence
from functools import partial

from host.base.errors import Message
from host.base.spelling import key, words
from host.dialogue.conversation import Conversation
from host.dialogue.question import (
    Controls,
    Option,
    Prompt,
    Question,
    TextField,
    options_of,
    player_options,
)
from host.engine.pawns import Pawn
from host.engine.seats import COLOURS, MOST_PEOPLE, Colour, Seats, name_refusal
from host.language.en import names
from host.language.en.introductions import Introduction, introductions, is_plain_name
from host.language.en.sentences.new_names import among_talk
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet
from host.language.phrasebook import Phrase
from host.language.wording import colour_name, render

_MOST_WORDS = 4  # In a team's name, as it is spoken.
_USUAL_SECONDS = ("10", "20", "30")


def _one_name(text: str, typed: bool) -> Meaning | None:
    name = names.one_name(text, typed=typed)
    return Meaning("name", (name,)) if name and is_plain_name(name, text, typed=typed) else None


def _name_in_sentence(text: str) -> Meaning | None:
    found = list(filter(None, among_talk(text)))
    return Meaning("name", (found[-1],)) if found else None


def _several_names(text: str, typed: bool = False, *, loosely: bool = False) -> Meaning | None:
    """`names`, with a name, an age and a second name by turns."""
    found = introductions(text, typed=typed, loosely=loosely)
    return Meaning("names", tuple(each for person in found for each in person)) if found else None


NAMES = AnswerSet(
    ("more-names", "names"),
    read_open=_several_names,
    read_sentence=partial(_several_names, loosely=True),
)


def _name_field(talk: Conversation, label: str, meaning: Callable[[str], Meaning]) -> TextField:
    def read(name: str) -> Meaning | str:
        refusal = names.typed_name_refusal(name, talk.scope.seats())
        refusal = refusal or name_refusal(name, list(talk.scope.members()))
        return render(refusal) if refusal else meaning(name)

    return TextField(talk.out.script.line(label), read)


def ask_names(talk: Conversation, line: str, hint: str) -> list[Introduction] | None:
    """Empty for "that's everyone"."""
    script = talk.out.script
    prompt = Prompt(script.line(line), hint=script.line(hint))
    has_any = bool(talk.scope.people())
    controls = Controls(
        heading=script.line("pad-names"),
        caption=prompt.line,
        more=options_of(talk.book, "more-names", *["done"] * has_any),
        text=_name_field(talk, "pad-add", lambda name: Meaning("names", (name, "", ""))),
    )
    if (answer := talk.ask(Question("names", prompt, NAMES, controls=controls))) is None:
        return None
    return [Introduction(*answer.details[at : at + 3]) for at in range(0, len(answer.details), 3)]


def ask_name(talk: Conversation, line: str, **slots: object) -> str | None:
    """Empty for "never mind"."""
    script = talk.out.script
    prompt = Prompt(script.line(line, **slots), hint=script.line("name-hint"))
    answers = AnswerSet(("name", "names"), read_open=_one_name, read_sentence=_name_in_sentence)
    controls = Controls(
        more=options_of(talk.book, "name", "cancel"),
        text=_name_field(talk, "pad-name", lambda name: Meaning("name", (name,))),
    )
    answer = talk.ask(Question("name", prompt, answers, controls=controls))
    return "".join(answer.details) if answer else None


def ask_team_name(talk: Conversation, team: str) -> str:
    """Any few words will do. Empty for "never mind", and if it is withdrawn."""

    def read(text: str, _typed: bool = True) -> Meaning | None:
        return (
            Meaning("name", (names.tidied(text),)) if 0 < len(words(text)) <= _MOST_WORDS else None
        )

    script = talk.out.script
    prompt = Prompt(script.line("new-team-name", team=team), hint=script.line("name-hint"))
    controls = Controls(
        more=options_of(talk.book, "name", "cancel"),
        text=_name_field(talk, "pad-name", lambda name: Meaning("name", (name,))),
    )
    answer = talk.ask(
        Question("name", prompt, AnswerSet(("name",), read_open=read), controls=controls)
    )
    return "".join(answer.details) if answer else ""


def ask_player(talk: Conversation, line: str, labels: Seats) -> Colour | None:
    """None for "never mind" too."""
    options: Sequence[Option] = options_of(talk.book, "which-player", "cancel")
    answers, prompt = AnswerSet(("which-player", "myself")), Prompt(talk.out.script.line(line))
    question = Question("player", prompt, answers, (*player_options(labels), *options))
    while (answer := talk.ask(question)) and answer.name == "me":
        if answer.speaker:
            return answer.speaker
        talk.out.say("name-or-colour")
    return next((colour for colour in labels if answer and colour in answer.details), None)


def ask_one_of(talk: Conversation, name: str, line: str, choices: Sequence[str]) -> str | None:
    """Each choice is its own label. None for "never mind" too."""
    phrases = tuple(Phrase(words(each), "answer", f"={each}") for each in choices)
    options = tuple(Option(each, Meaning(f"={each}")) for each in choices)
    options += options_of(talk.book, "name", "cancel")
    answers = AnswerSet(("name", "one-of"), phrases, keywords=lambda: phrases)
    answer = talk.ask(Question(name, Prompt(line), answers, options))
    return answer.name[1:] if answer and answer.name.startswith("=") else None


def named_member(talk: Conversation, pawn: Pawn) -> Pawn | None:
    """The team with that member up, if the last words named one."""
    named = names.mentioned(talk.last_words, (each.name for each in pawn.members))
    return pawn.with_up(named[0]) if named else None


def person_meant(talk: Conversation, pawn: Pawn) -> Pawn | None:
    """The pawn, with the member up whom the last words were about. It asks if they named none."""
    if pawn.rival:
        talk.out.say("only-a-rival", player=pawn.name)
        return None
    if len(pawn.people) == 1:
        return pawn
    if named := named_member(talk, pawn):
        return named
    line = talk.out.script.line("which-member", team=pawn.name)
    member = ask_one_of(talk, "player", line, sorted(each.name for each in pawn.members))
    return pawn.with_up(member) if member else None


def unused_names(talk: Conversation, line: str, taken: Sequence[str]) -> list[str]:
    """Of those in that line. Any that sound like a name that is taken come last."""
    offered = talk.out.script.wording(line).split(", ")
    free = [name for name in offered if not name_refusal(name, taken)]
    # If all are taken, a number makes one new.
    free += (f"{offered[0]} {n}" for n in range(2, MOST_PEOPLE) if f"{offered[0]} {n}" not in taken)
    spare = len(offered)
    return sorted(free[:spare], key=lambda name: bool(names.mistaken_for(name, taken)))


def ask_seconds(talk: Conversation, player: str) -> str:
    """In figures. Empty for "never mind", and if it is withdrawn."""
    prompt = Prompt(talk.out.script.line("how-long-for", player=player))
    options = tuple(Option(each, Meaning("number", (each,))) for each in _USUAL_SECONDS)
    options += options_of(talk.book, "name", "cancel")
    answer = talk.ask(Question("own-time", prompt, AnswerSet(("own-time", "name")), options))
    return "".join(answer.details) if answer else ""


def ask_until_distinct(talk: Conversation, name: str, colour: Colour, seats: Seats) -> str | None:
    """A name that cannot be taken for another's. The seat's colour serves if none is given."""
    own = colour_name(colour)
    colours = (each for each in map(colour_name, COLOURS) if key(own) != key(each) == key(name))
    taken = [*(each for seat, each in seats.items() if seat != colour), *colours]
    while key(name) != key(own) and (other := names.mistaken_for(name, taken)):
        if other not in seats.values():
            talk.out.speak(render(Message("name-is-a-colour", name=name)))
        elif key(name) == key(other):
            talk.out.say("same-name", player=name)
        else:
            talk.out.say("alike", player=other, other=name)
        if (given := ask_name(talk, "other-name", colour=own)) is None:
            return None
        name = given or own.capitalize()
    return name
