"""Score lines of family talk against what they mean: typed, and through a synthetic voice."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from host.base.spelling import key
from host.cli.optional_models import SentenceLoader
from host.dialogue.commands.general import GeneralCommands
from host.dialogue.conversation import Conversation
from host.dialogue.question import Question
from host.dialogue.table import TableConfig
from host.engine.pawns import GROWN_UP, Pawn
from host.engine.race import Opening
from host.engine.seats import Colour, Seats
from host.games import registry
from host.games.four_pictures import deck
from host.games.four_pictures.answers import roll_call
from host.games.four_pictures.answers.group import group_answers
from host.games.four_pictures.rules.state import Phase, Setup, State, Track, Turn
from host.hearing import recording
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.utterance import Utterance
from host.language.grammar import Meaning
from host.language.interpreter import AnswerSet, Interpreter
from host.language.sentences.decision import REMARKS
from host.language.sentences.reader import SentenceModel
from host.session.definition import GameOptions
from host.session.game_host import GameContext
from host.session.lobby import Lobby
from host.session.players.asking import NAMES
from host.session.records import Records
from host.store.players import nicknames
from scripts.bench.scripted import ScriptedTable
from scripts.bench.voices import mixed, synthetic

LINES = Path(__file__).with_name("family-talk.tsv")
_SEATS: Seats = {"red": "Sarah", "green": "Tom", "yellow": "Lily", "blue": "Grandpa Joe"}
_ALSO_CALLED: dict[Colour, tuple[str, ...]] = {"red": ("Mum", "Mummy"), "green": ("Dad", "Daddy")}
_VOICES = ("john", "cori", "ljspeech")
_SET_UP = ("names", "game", "youngest", "birthday", "seconds", "length")
_QUIZ = ("wager", "group", "group-two", "solo", "spotlight")
_GROUPS = {
    "youngest": ("first",),
    "birthday": ("first",),
    **{name: ("yes-no", name) for name in ("bonus", "referee", "again")},
}
_SAME = {"age": "child"}
"""Commands that do the same."""


class Line(NamedTuple):
    question: str
    pictures: str
    said: str
    means: str
    """An answer; or ! and a command, with the player if it is about one; or - for other talk."""


class Scored(NamedTuple):
    line: Line
    heard: str
    taken: str
    outcome: str
    """understood, missed or wrong."""


def _question(talk: Conversation, line: Line) -> Question:
    name, pictures = line.question, tuple(line.pictures.split(","))
    if name.startswith("group"):
        return Question("group", answers=group_answers(talk.book, pictures, 1 + (name != "group")))
    if name in ("wager", "solo", "spotlight"):
        card = deck.bundled().cards[0].model_copy(update={"pictures": dict.fromkeys(pictures, "")})
        setup = Setup(
            names=(*_SEATS.values(),), seed=0, track=Track(castle=9, kinds=("solo",), arrow=5)
        )
        wagers = {} if name == "wager" else dict.fromkeys(_SEATS.keys() - {"green"}, 1)
        turn = Turn("green", card=card, about_players=name == "spotlight", wagers=wagers)
        state = replace(State.at_start(setup), turn=turn, phase=Phase.PICKS)
        if name != "wager":
            return roll_call.pick_question(talk, state, state.players[0], {}, can_change=False)
        return Question(name, answers=roll_call.wager_answers(replace(state, phase=Phase.WAGERS)))
    special = {each.name: each.answers for game in registry.games() for each in game.questions}
    special |= {"names": NAMES, "game": registry.games().answers}
    return Question(name, answers=special.get(name) or AnswerSet(_GROUPS.get(name, (name,))))


def _interpreter(line: Line, model: SentenceModel) -> Interpreter:
    config = TableConfig(sentence_model=model)
    talk = Conversation(ScriptedTable(), registry.games().phrasebook, config)
    games, general = registry.games(), GeneralCommands(talk, lambda: False)
    if line.question in _SET_UP:
        Lobby(talk, general, games, GameOptions()).open(
            dict.fromkeys(("saved-game", "compare-games"), print), print
        )
    else:
        game = games["four-pictures" if line.question in _QUIZ else "ten-seconds"]
        talk.out.script.use(game.prompts)
        setup = game.set_up(Opening(names=(*_SEATS.values(),), seed=0), {}, GameOptions())
        game.host(GameContext(talk, general, print), game.rules(setup)).begin()
    pawns = [Pawn(name, colour) for colour, name in _SEATS.items() if line.question != "names"]
    commands = {**talk.scope.commands, **Records(talk, games).commands()}
    talk.enter(replace(talk.scope, commands=commands, pawns=lambda: pawns))
    return talk.interpreter(_question(talk, line))


def _in_words(meaning: Meaning | None) -> str:
    """In the form of `Line.means`."""
    if meaning is None or (meaning.name in REMARKS and meaning.name != "unsupported"):
        return "-"
    named: dict[str, str] = dict(_SEATS.items())
    details = [named.get(each, each) for each in meaning.details]
    if meaning.command:
        player = [each for each in details if each in named.values()]
        return " ".join(["!" + _SAME.get(meaning.name, meaning.name), *player])
    if meaning.name == "names":
        people = zip(details[::3], details[1::3], strict=True)
        return ",".join(name + "*" * (0 < int(age or 0) < GROWN_UP) for name, age in people)
    if meaning.name == "each":
        own = dict(zip(details[::2], details[1::2], strict=True))
        return own.get("") or own.get(_SEATS["red"]) or " ".join(details)
    return ",".join(details) or meaning.name


def _outcome(line: Line, taken: str) -> str:
    """To say "I can't do that", or to go on waiting for the table to agree, is to do nothing."""
    if line.question.startswith("group") and taken in ("yes", "no"):
        taken = "-"
    if line.pictures and set(taken.split(",")) == set(line.means.split(",")):
        return "understood"
    is_about_no_one = line.means.startswith("!") and taken.startswith(f"{line.means} ")
    if (key(taken), taken.count("*")) == (
        key(line.means),
        line.means.count("*"),
    ) or is_about_no_one:
        return "understood"
    if taken in ("-", "!unsupported"):
        return "understood" if line.means == "-" else "missed"
    return "wrong"


def scored(
    path: Path,
    model: SentenceModel,
    hear: Callable[[int, Line, Interpreter], Sequence[Utterance]] | None = None,
) -> Iterator[Scored]:
    for colour, called in _ALSO_CALLED.items():
        for name in called:
            nicknames.give(name, colour, _SEATS)
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for at, line in enumerate(Line(**row) for row in rows):
        interpreter = _interpreter(line, model)
        heard = hear(at, line, interpreter) if hear else [Utterance.of_text(line.said)]
        readings = list(map(interpreter.read, heard))
        taken = _in_words(next((each.meaning for each in readings if each.meaning), None))
        yield Scored(line, " | ".join(r.text for r in readings), taken, _outcome(line, taken))


def by_ear(recogniser: Recogniser) -> Callable[[int, Line, Interpreter], Sequence[Utterance]]:
    def hear(at: int, line: Line, interpreter: Interpreter) -> Sequence[Utterance]:
        sound = mixed([(0.4, synthetic(line.said, _VOICES[at % len(_VOICES)]))])
        return recording.utterances(sound, recogniser, interpreter.expectation)

    return hear


def _shares(results: Iterator[Scored]) -> str:
    counts = Counter(each.outcome for each in results)
    return ", ".join(
        f"{100 * n / counts.total():.1f}% {name}" for name, n in sorted(counts.items())
    )


def typed(path: Path) -> dict[str, object]:
    return {
        "typed": _shares(scored(path, SentenceLoader())),
        "typed, on rules alone": _shares(scored(path, lambda: None)),
    }


def spoken(path: Path, recogniser: Recogniser) -> dict[str, object]:
    return {"in synthetic voices": _shares(scored(path, SentenceLoader(), by_ear(recogniser)))}
