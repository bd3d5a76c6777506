"""From one game to the next."""

from tests.support.four_pictures import NAMES
from tests.support.typed_table import greeted


def test_after_a_game_another_is_offered_to_the_same_players():
    table = greeted(game="four-pictures", players=NAMES[:2], track=8).say("give Ana twenty seconds")
    while table.asked[1] != "again":
        table.say(table.options[0])
    table.say("yes", "Ten Seconds")
    while not table.all("go"):
        table.say(table.options[0])
    assert (list(table.positions), table.all("go")[0]["seconds"]) == (["Ana", "Ben"], 20)
