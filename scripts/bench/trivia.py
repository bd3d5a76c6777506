"""Four Pictures by ear. Every voice here is synthetic, and none is the host's."""

import random
import statistics
from dataclasses import replace

from host.audio.samples import RATE, silence
from host.dialogue.conversation import Conversation
from host.dialogue.question import Prompt, Question
from host.games import registry
from host.games.four_pictures import deck
from host.games.four_pictures.answers.group import Argument, group_question
from host.games.four_pictures.rules.cards import PICKS, Card, Kind
from host.games.four_pictures.rules.state import Phase, Setup, State, Track, Turn
from host.hearing import recording
from host.hearing.recognisers.recogniser import Recogniser
from host.language.wording import listed
from host.session.definition import GameOptions
from host.session.session import Session
from scripts.bench.scripted import ScriptedTable
from scripts.bench.voices import mixed, synthetic, trimmed

_VOICES = ("john", "cori")
_ARGUING = (
    *("I think it's the {0}.", "No, it can't be the {1}.", "What about the {2}?", "{3}?"),
    *("The {0} or the {3}.", "Should we say the {1}?", "Definitely not the {2}.", "{picks}."),
    *("If we say the {3}, we lose.", "Maybe {picks}.", "Yes, but the {1} is too.", "Hang on."),
)


def _talk(table: ScriptedTable) -> Conversation:
    talk = Conversation(table, registry.games().phrasebook)
    talk.out.script.use(registry.games()["four-pictures"].prompts)
    return talk


def _question(talk: Conversation, card: Card, kind: Kind) -> Question:
    setup = Setup(names=("Ana", "Ben"), seed=0, track=Track(castle=30, kinds=(kind,), arrow=5))
    turn = Turn("red", kind, card=card, wagers={"green": 1})
    return group_question(
        talk, replace(State.at_start(setup), turn=turn, phase=Phase.GROUP), Prompt()
    )


def pictures(recogniser: Recogniser, wording: str, every: int = 1) -> dict[str, object]:
    talk, picks = _talk(ScriptedTable()), []
    for number, card in enumerate(deck.bundled().cards[::every]):
        interpreter = talk.interpreter(_question(talk, card, "one"))
        for name in card.pictures:
            sound = mixed([(0.4, synthetic(wording.format(name), _VOICES[number % 2]))])
            heard = map(
                interpreter.read, recording.utterances(sound, recogniser, interpreter.expectation)
            )
            picks.append((name, next((each.meaning.details for each in heard if each.meaning), ())))
    right = sum(picked == (name,) for name, picked in picks)
    wrong = sum(picked not in ((), (name,)) for name, picked in picks)
    return {f'"{wording.format("NAME")}", of {len(picks)}': f"{right} right, {wrong} wrong"}


def arguments(recogniser: Recogniser) -> dict[str, object]:
    chance, early, right = random.Random(1), 0, 0
    for card in chance.sample(deck.bundled().cards, 100):
        kind: Kind = chance.choice(("one", "two", "three"))
        names, answer = list(card.pictures), card.fact(kind).answer
        guess = listed(chance.sample(names, PICKS[kind]))
        lines = [line.format(*names, picks=guess) for line in chance.sample(_ARGUING, 4)]
        sounds, at = [(0.0, silence(0.1))], 0.0
        for line in [*lines, f"Okay, we say {listed(answer)}."]:
            sounds.append((at + chance.uniform(0.3, 2.5), trimmed(synthetic(line, "john"))))
            at = sounds[-1][0] + len(sounds[-1][1]) / RATE
        talk = _talk(table := ScriptedTable())
        question = _question(talk, card, kind)
        for heard in recording.utterances(
            mixed(sounds), recogniser, talk.interpreter(question).expectation
        ):
            table.hears(heard)
        if taken := Argument(talk, question, PICKS[kind], talk.ask).settle():
            in_time = table.now() > sounds[-1][0] + 1 and set(taken.pictures) == set(answer)
            early, right = early + (not in_time), right + in_time
    return {
        "of 100 arguments, answers taken early or wrongly": early,
        "final answers taken rightly": right,
    }


def turns() -> dict[str, object]:
    def duration(line: str) -> float:
        return len(trimmed(synthetic(line, "ljspeech"))) / RATE + 0.2

    table, chance = ScriptedTable(duration), random.Random(1)
    table.on_ask = lambda ask: table.hears(
        "no"
        if ask["question"] == "again"
        else "we say " * (ask["question"] == "group") + chance.choice(ask["options"]),
        table.now() + 0.5,
    )
    Session(
        _talk(table),
        registry.games(),
        GameOptions("four-pictures", ("Ana", "Ben", "Cleo", "Dmitri"), 1, track=45),
    ).run()
    spoken = [0.0]
    for line in (event["text"] for event in table.events if event["type"] == "say"):
        spoken += [0.0] * line.startswith("Captain ")
        spoken[-1] += duration(line)
    return {
        f"host's talk in the median of {len(spoken) - 1} turns, s": round(
            statistics.median(spoken[1:]), 1
        )
    }
