"""Verdicts while only the small recogniser is loaded."""

from host.dialogue.table import Acuity, TableConfig
from host.hearing.utterance import Attempt, Hypothesis, Utterance, Word
from host.store import learnt
from tests.support.ten_seconds import ANIMALS, SEVEN_ANIMALS, game_of, rigged
from tests.support.typed_table import Typed, hosting


def table_with(acuity, cards=()):
    config = TableConfig(acuity=lambda _: acuity[0])
    return Typed(hosting(game_of(), rigged(cards, [2, 3, 2], ANIMALS), config=config))


def heard(text):
    hypothesis = Hypothesis(tuple(map(Word, text.split())))
    return Attempt((Utterance((hypothesis,)),) if text else (), knocks=0, over=True)


def test_the_small_recogniser_fails_no_one_who_spoke_until_the_turn_after_it_is_replaced():
    table = table_with(acuity := [Acuity.IMPROVING]).say("accept")
    acuity[0] = Acuity.FULL
    assert table.say(heard("June, August")).asked == ("Cleo", "referee")
    assert table.say("no", "accept", heard("June, August")).verdicts[1] == ("Ben", False)


def test_with_the_small_recogniser_a_win_and_a_silence_need_no_referee():
    table = table_with([Acuity.IMPROVING]).say("accept", heard("June, May, April, March"))
    assert table.say("accept", heard("")).verdicts == [("Ana", True), ("Ben", False)]


def test_the_small_recognisers_spellings_are_not_learnt():
    table = table_with([Acuity.IMPROVING], ["themes-1"])
    table.say("accept", heard(f"{SEVEN_ANIMALS}, zorblat"), "yes")
    assert (table.verdicts, learnt.terms()) == ([("Ana", True)], {})
