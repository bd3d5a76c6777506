"""Players who take a whole game by voice, in a room."""

import time

from host.base.spelling import key
from host.games.four_pictures import deck
from host.language.wording import listed
from scripts.bench.voices import synthetic

SPOKEN = {
    "names": "Benjamin and Sophie.",
    "voice": "Skip.",
    "game": "Let's play Ten Seconds.",
    "youngest": "Green is youngest.",
    "seconds": "Ten seconds, please.",
    "offer": "Yeah, I'll take it.",
    "referee": "Yes, it does.",
    "ready": "I'm ready.",
    "bonus": "Use my bonus.",
}
SLOWER = 0.85


def is_last_answer(game, text):
    """A busy machine recognises late. The player's own words are no echo, whenever they come."""
    asked = [ask["question"] for ask in game.of("ask")][-1:]
    return len(text.split()) > 1 and any(key(text) in key(SPOKEN.get(each, "")) for each in asked)


def play(kitchen, game, answer, mishap=None, on_line=None):
    """To the end, making sure that the host hears something only when a player has spoken.

    The mishap comes in the first attempt.
    """
    spoke = 0
    for event in game:
        assert event["t"] < 300, game.transcript()
        if event["type"] == "end":
            return
        if event["type"] == "heard":
            in_time = event["at"] < spoke + 2.5 or game.events[-2]["type"] == "go"
            assert in_time or is_last_answer(game, event["text"]), game.transcript()
        elif event["type"] == "say" and on_line:
            on_line(event["text"])
        elif event["type"] == "ask":
            kitchen.play(answer(event))
            spoke = time.monotonic()
        elif event["type"] == "go" and mishap:
            time.sleep(1)
            mishap = mishap()
        elif event["type"] == "go" and (solution := game.solution()):
            kitchen.play(synthetic(solution))
            spoke = time.monotonic()
    raise AssertionError(game.transcript())


def plain_answers(ask):
    return synthetic(SPOKEN[ask["question"]])


def right_answers(game):
    """For Four Pictures."""

    def words(ask):
        card = next(
            c for c in deck.bundled().cards if c.pictures == game.of("pictures")[-1]["pictures"]
        )
        if ask["question"] == "group":
            kind = {4: "one", 6: "two"}[len(ask["options"])]
            return f"We say {listed(card.fact(kind).answer)}."
        if ask["question"] == "final":
            return f"Number {list(card.pictures).index(card.solo.answer[0]) + 1}."
        return {"wager": "Green five, yellow five.", "ready": "We're ready."}[ask["question"]]

    said = []

    def answer(ask):
        """Asked again, a player speaks more slowly. The same sound would fail in the same way."""
        said.append(words(ask))
        return synthetic(said[-1], pace=SLOWER if said[-2:-1] == said[-1:] else 1.0)

    return answer
