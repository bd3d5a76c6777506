"""Four Pictures by ear. Every voice here is synthetic, and none is the host's."""

import random
import statistics
from contextlib import suppress
from dataclasses import replace

from host.games.four_pictures.cards import PICKS, Card, Kind
from host.games.four_pictures.state import Phase, Setup, State, Track, Turn
from host.hearing import recording
from host.hearing.recogniser import Recogniser
from host.sound import RATE, silence
from host.spelling import listed
from host.store import decks
from host.talk.conversation import Conversation
from host.talk.four_pictures.group import Argument, group_question
from host.talk.kinds import Wishes
from host.talk.question import Question
from host.talk.script import Script
from host.talk.session import Session
from host.talk.table import Stop
from scripts.bench.scripted import ScriptedTable
from scripts.bench.voices import mixed, synthetic, trimmed

_VOICES = ("john", "cori")
_ARGUING = (
    *("I think it's the {0}.", "No, it can't be the {1}.", "What about the {2}?", "{3}?"),
    *("The {0} or the {3}.", "Should we say the {1}?", "Definitely not the {2}.", "{picks}."),
    *("If we say the {3}, we lose.", "Maybe {picks}.", "Yes, but the {1} is too.", "Hang on."),
)


def _question(card: Card, kind: Kind) -> Question:
    setup = Setup(names=("Ana", "Ben"), seed=0, track=Track(castle=30, kinds=(kind,), arrow=5))
    turn = Turn("red", kind, card=card, wagers={"green": 1})
    return group_question(replace(State.at_start(setup), turn=turn, phase=Phase.GROUP), "", "", ())


def pictures(recogniser: Recogniser, wording: str, every: int = 1) -> dict[str, object]:
    talk, picks = Conversation(ScriptedTable(), Script()), []
    for number, card in enumerate(decks.four_pictures().cards[::every]):
        listener = talk.listener(_question(card, "one"))
        for name in card.pictures:
            sound = mixed([(0.4, synthetic(wording.format(name), _VOICES[number % 2]))])
            heard = map(
                listener.read, recording.utterances(sound, recogniser, listener.expectation)
            )
            picks.append((name, next((each.meaning.details for each in heard if each.meaning), ())))
    right = sum(picked == (name,) for name, picked in picks)
    wrong = sum(picked not in ((), (name,)) for name, picked in picks)
    return {f'"{wording.format("NAME")}", of {len(picks)}': f"{right} right, {wrong} wrong"}


def arguments(recogniser: Recogniser) -> dict[str, object]:
    chance, early, right = random.Random(1), 0, 0
    for card in chance.sample(decks.four_pictures().cards, 100):
        kind: Kind = chance.choice(("one", "two", "three"))
        names, answer = list(card.pictures), card.fact(kind).answer
        guess = listed(chance.sample(names, PICKS[kind]))
        lines = [line.format(*names, picks=guess) for line in chance.sample(_ARGUING, 4)]
        sounds, at = [(0.0, silence(0.1))], 0.0
        for line in [*lines, f"Okay, we say {listed(answer)}."]:
            sounds.append((at + chance.uniform(0.3, 2.5), trimmed(synthetic(line, "john"))))
            at = sounds[-1][0] + len(sounds[-1][1]) / RATE
        table, question = ScriptedTable(), _question(card, kind)
        talk = Conversation(table, Script("four-pictures"))
        for heard in recording.utterances(
            mixed(sounds), recogniser, talk.listener(question).expectation
        ):
            table.hears(heard)
        with suppress(Stop):
            taken = Argument(talk, question, PICKS[kind]).settle()
            in_time = table.now() > sounds[-1][0] + 1 and set(taken) == set(answer)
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
    Session(table, Wishes("four-pictures", ("Ana", "Ben", "Cleo", "Dmitri"), 1, track=45)).run()
    spoken = [0.0]
    for line in (event["text"] for event in table.events if event["type"] == "say"):
        spoken += [0.0] * line.startswith("Captain ")
        spoken[-1] += duration(line)
    return {
        f"host's talk in the median of {len(spoken) - 1} turns, s": round(
            statistics.median(spoken[1:]), 1
        )
    }
