"""The lesson that explains a game."""

import pytest

from host.games import registry
from host.language.script import Script
from host.store.players import people
from tests.support.typed_table import greeted

LESSON = Script(registry.games()["ten-seconds"].prompts).lesson[0].say


@pytest.mark.parametrize("game", registry.games().names)
def test_a_lesson_is_about_a_minute_of_words(game):
    script = Script(registry.games()[game].prompts)
    table = greeted(game=None).say("teach me", registry.games()[game].title)
    assert all(step.say in table.reply for step in script.lesson)
    assert 120 < sum(len(step.say.split()) for step in script.lesson) < 170
    assert table.asked[1] == "names"


def test_a_need_and_a_lesson_asked_for_in_the_middle_of_each_other_both_come():
    table = greeted(game=None).say("Rosa, Kit and Omar", "I'm blind", "teach me", "Rosa is blind")
    assert "Rosa gets cards that need no sight." in table.reply
    assert LESSON in table.say("ten seconds").reply
    assert people.needs("Rosa").without == ("sight",)


def test_a_lesson_asked_for_before_the_game_is_chosen_outlasts_other_changes():
    table = greeted(game=None).say("Rosa and Kit", "teach me")
    assert "as soon as you've picked a game" in table.reply
    assert LESSON in table.say("Kit is seven", "add Omar", "ten seconds").reply
    assert LESSON not in table.say("Kit").reply
