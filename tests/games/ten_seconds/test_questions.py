"""A quiz's questions, asked and judged."""

import pytest

from host.games.ten_seconds.judging import judge_for
from host.games.ten_seconds.rules.cards import Task
from host.hearing.utterance import Attempt, Utterance
from host.store import own_decks
from tests.support.attempts import outcome, typed
from tests.support.sheets import deck, written
from tests.support.typed_table import greeted


def judge_of(answer):
    (card,) = deck(written([["Question", "Answer"], ["What?", answer]])).challenges
    return judge_for(card, Task(answer=card.answer))


@pytest.mark.parametrize(
    ("answer", "won", "lost", "ask"),
    [
        (
            "TRUE",
            "true|yes|it's true|false, no, true",
            "false|not true|true or false? false",
            "owl",
        ),
        ("False", "false|no|that's not true", "true|oh no, true|no idea, um, true", ""),
        ("No", "no|nope", "yes", ""),
        ("1,000", "1000|a thousand|1,000", "one|100", ""),
        ("3/4", "three quarters|3/4", "3", ""),
        ("-5", "minus five", "5", ""),
        ("1945", "nineteen forty-five", "1944", ""),
        ("July 4, 1776", "the fourth of July 1776|July 4th, 1776", "", "July 5 1776|1776"),
        ("20/07/1969", "July the twentieth 1969|20 July 1969", "", "20|July"),
        ("2, 3, 5", "two three and five|2, 3, 5", "", "2"),
        ("Paris, France", "Paris, France", "", "Paris|France|Rome"),
        ("red, white and blue", "red white blue|red, white and blue", "", "red"),
        ("Mercury (a planet)", "Mercury|mercury or something", "", "a planet|not Mercury"),
        ("Mars", "I think it's Mars", "", "Mars or Venus|Venus or Mars"),
        ("(Mount) Etna", "Etna|Mount Etna", "", "Mount"),
        ("The Netherlands (or Holland)", "Netherlands|Holland", "", ""),
        ("torch/flashlight", "torch|flashlight", "", ""),
        ("AC/DC", "AC/DC", "", "AC"),
        ("+", "plus", "", "minus"),
    ],
)
def test_an_answer_is_judged_as_a_reader_would(answer, won, lost, ask):
    ways = {"won": won, "lost": lost, "ask": ask}
    wanted = {said: verdict for verdict in ways for said in ways[verdict].split("|") if said}
    assert {said: outcome(judge_of(answer), typed(said)) for said in wanted} == wanted


def test_true_or_false_has_one_guess():
    guesses = Attempt((Utterance.of_text("false"), Utterance.of_text("true")), over=True)
    assert [outcome(judge_of(answer), guesses) for answer in ("True", "False")] == ["lost", "won"]


def test_two_questions_make_a_whole_game_and_none_is_told_before_it_is_accepted():
    answers = {"What do bees make?": "honey", "How many legs has an ant?": "6"}
    own_decks.add("few", deck(written([("Question", "Answer"), *answers.items()])))
    table = greeted(players=("Ana", "Ben"), decks=("few",), track=12)
    for _ in range(60):
        if table.all("end"):
            break
        if asked := next((question for question in answers if question in table.reply), None):
            assert (table.asked[1], "honey" in table.reply) == ("attempt", False)
            table.say(answers[asked])
        else:
            table.say(table.options[0])
    assert table.all("end")
    assert len(table.verdicts) > len(answers)
    assert all(success for _, success in table.verdicts)
