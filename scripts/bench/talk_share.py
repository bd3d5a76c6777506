"""How much of a game the host spends talking. The players are scripted, at the pace set here."""

import random
import statistics
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from host.audio.samples import RATE
from host.audio.sounds import Sound, made
from host.dialogue.conversation import Conversation
from host.games import registry
from host.games.ten_seconds.review import items
from host.hearing.expectation import Expectation
from host.hearing.utterance import Attempt, Utterance
from host.session.definition import GameList, GameOptions
from host.session.session import Session
from host.store import themes
from host.voice.renderer import pace_for
from scripts.bench.scripted import ScriptedTable
from scripts.bench.voices import synthetic, trimmed

_PLAYERS = ("Ana", "Ben", "Cleo", "Dmitri")
_GAMES = 8  # Of each kind, to the full length.
_BETWEEN_LINES = 0.2  # Seconds.
_THINKING = {"group": 10.0, "ready": 4.0, "offer": 2.0, "wager": 1.5}
"""Seconds before an answer is begun. Any other comes after one. Saying it takes its own time."""
_SUCCESS, _PASSING = 0.6, 0.2
_WON_AFTER = 0.7  # Of the sand.


def spoken_seconds(line: str) -> float:
    return _at_the_usual_pace(str(line)) / pace_for(line)


@cache
def _at_the_usual_pace(line: str) -> float:
    return len(trimmed(synthetic(line, "ljspeech"))) / RATE + _BETWEEN_LINES


def solution(state: Any) -> str:
    """Words that win the attempt, where any can."""
    card, task = state.card, state.turn.task
    count = task.count or card.count
    if task.theme:
        terms = themes.theme(task.theme, card.deck).lexicon.terms.values()
        return ", ".join(list(dict.fromkeys(terms))[: count + 2])
    if card.judging == "count":
        return " ".join(map(str, range(1, count + 1)))
    if card.judging == "repeat":
        return " ".join([task.answer] * count)
    return ", ".join(ways[0] for ways in items(task)[: count + 2 if count else None])


class _Players(ScriptedTable):
    """They never speak over the host, and never chat between turns."""

    def __init__(self, seed: int, duration: Callable[[str], float]) -> None:
        super().__init__(duration)
        self.game: Any = None
        self._chance = random.Random(seed)
        self.on_ask = self._answer

    def _answer(self, ask: dict[str, Any]) -> None:
        name, chance = ask["question"], self._chance
        said = {
            "again": "no",
            "offer": "pass" if chance.random() < _PASSING else "accept",
            "referee": "yes" if chance.random() < _SUCCESS else "no",
        }.get(name) or chance.choice(ask["options"])
        state = self.game.state
        if name in ("group", "solo", "final") and chance.random() < _SUCCESS:
            said = " and ".join(state.answer)
        said = f"we say {said}" if name == "group" else said
        self.hears(said, self.now() + _THINKING.get(name, 1.0))

    def play(self, sound: Sound) -> None:
        self.linger(len(made(sound, RATE)) / RATE)

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None:
        state, wins = self.game.state, self._chance.random() < _SUCCESS
        said = solution(state) if expected else ""
        said = said if wins else " ".join(said.split()[: len(said.split()) // 2])
        is_early = wins and bool(expected or state.card.judging == "claps")
        knocks = (state.card.count if wins else state.card.count // 2) * (
            state.card.judging == "claps"
        )
        heard = Attempt((Utterance.of_text(said),) if said else (), knocks, over=not is_early)
        self.cue(lambda: self.sends(heard, self.now() + seconds * (_WON_AFTER if is_early else 1)))


def played(name: str, seed: int, duration: Callable[[str], float]) -> list[dict[str, Any]]:
    """The events of one game, up to its end."""
    table, definition = _Players(seed, duration), registry.games()[name]

    def host(context: Any, game: Any) -> Any:
        table.game = game
        return definition.host(context, game)

    talk = Conversation(table, registry.games().phrasebook)
    # With no seed, the cards are dealt from the whole pool, as a family's are.
    Session(talk, GameList([replace(definition, host=host)]), GameOptions(name, _PLAYERS)).run()
    return table.events[: [event["type"] for event in table.events].index("end") + 1]


def shares() -> dict[str, object]:
    figures: dict[str, object] = {}
    for game in registry.games():
        games = [played(game.name, seed, spoken_seconds) for seed in range(_GAMES)]
        talk = [sum(spoken_seconds(e["text"]) for e in own if e["type"] == "say") for own in games]
        whole = [own[-1]["t"] for own in games]
        each = [100 * spoken / seconds for spoken, seconds in zip(talk, whole, strict=True)]
        figures[
            f"{game.title}, percent of {_GAMES} games (least, most); minutes for the median one"
        ] = (
            f"{100 * sum(talk) / sum(whole):.1f} ({min(each):.1f}, {max(each):.1f});"
            f" {statistics.median(whole) / 60:.0f}"
        )
    return figures
