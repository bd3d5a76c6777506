"""Children, levels, no sums, no standing, the table's own die, and its own cards by voice."""

from dataclasses import replace

import pytest

from host.games.four_pictures import deck
from host.games.ten_seconds.rules.dealer import task_for
from host.store.players import people
from tests.support.modes import GAMES, begun, play_out, told
from tests.support.program import run
from tests.support.ten_seconds import BOX, CARDS, draw, game_of, seated
from tests.support.typed_table import greeted, with_pads

TWISTER = next(card for card in CARDS.values() if getattr(card, "phrase", "") and not card.dice)
COUNTED = next(card for card in CARDS.values() if getattr(card, "judging", "") == "count")
PICTURES = deck.bundled().cards
LEVEL_OF = {
    (card.id, fact.ask): "easy" if fact in card.easy.values() else fact.level
    for card in PICTURES
    for fact in (*card.facts.values(), *card.easy.values())
}


def questions(table):
    """Each that has a right answer, with its card."""
    card, found = None, []
    for event in table.events:
        card = event["id"] if event["type"] == "card" else card
        found += [(card, event["text"])] if (card, event.get("text")) in LEVEL_OF else []
    return found


@pytest.mark.parametrize("said", ["everyone is eight", "everybody's 8", "we are all children"])
def test_everyone_is_eight(said):
    greeted().say("Ana and Ben", said)
    assert people.needs("Ana").child
    assert people.needs("Ben").child


def test_children_get_easy_questions_for_ten_games_with_no_repeat():
    asked = []
    for _ in range(10):
        table = greeted(game="four-pictures", players=("Ana", "Ben", "Cleo"), seed=None, track=18)
        asked += questions(play_out(table.say("everyone is eight")).say("no"))
    assert {LEVEL_OF[each] for each in asked} == {"easy"}
    assert len(asked) == len(set(asked)) > 60


def test_a_grown_up_gets_harder_questions_on_request():
    def share_hard(*said):
        table = greeted(game="four-pictures", players=("Ana", "Ben")).say(*said)
        levels = [LEVEL_OF[each] for each in questions(play_out(table))]
        return levels.count("hard") / len(levels)

    assert share_hard() < 0.5 < 0.8 < share_hard("make it harder")


@pytest.mark.parametrize("card", [TWISTER, COUNTED], ids=lambda card: card.judging)
def test_tongue_twisters_and_counts_shrink_for_a_child(card):
    game = game_of()
    draw(game, card.id)
    state = game.state
    child = state.with_player(replace(state.holder, child=True))
    assert task_for(state, BOX, 1).count == 0
    assert 0 < task_for(child, BOX, 1).count < card.count


def test_a_child_wins_a_tongue_twister_with_the_fewer_times():
    table = seated(cards=[TWISTER.id]).say("Ana is seven", "accept")
    times = int(table.reply.partition("You need only ")[2].partition(".")[0])
    assert table.say(" ".join([TWISTER.phrase] * times)).verdicts == [("Ana", True)]


def test_a_child_is_referee_only_if_no_grown_up_can_be():
    assert seated().say("Cleo is seven", "accept", "", "undo").asked == ("Ben", "referee")
    assert seated().say("everyone is eight", "accept", "", "undo").asked == ("Cleo", "referee")


@pytest.mark.parametrize(
    ("said", "is_barred"),
    [("no sums", lambda card: card.sums), ("no standing up", lambda c: "standing" in c.needs)],
)
def test_a_rule_takes_its_cards_out_from_the_one_in_play_on(said, is_barred):
    barred = {id_ for id_, card in CARDS.items() if hasattr(card, "needs") and is_barred(card)}
    assert "fresh card" in seated(cards=[min(barred)]).say(said).reply
    table = play_out(greeted(track=70).say("Ana and Ben", said))
    read = {event["id"] for event in table.all("card") if event["id"] in barred}
    assert all(CARDS[id_].unsighted for id_ in read)
    assert len(table.all("card")) > 30


def test_a_rule_is_undone_and_a_pad_offers_only_the_other_way():
    table = begun("house-rules", config=with_pads())
    assert ("sums" in table.menu("red"), "no-sums" in table.menu("red")) == (True, False)
    assert "no-sums" in table.choose("red", "sums").menu("red")
    assert "sums" in table.say("undo").menu("red")


@pytest.mark.parametrize("game", GAMES)
def test_a_table_rolls_its_own_die_for_the_hosts_cards(game):
    table = greeted(game=game).say("Ana and Ben", "we'll roll our own die")
    play_out(table, until=lambda: table.asked[1] == "roll")
    assert table.say("I rolled a five").positions["Ana"] == 5
    assert table.say("undo").asked == ("Ana", "roll")
    assert table.say("you roll").positions["Ana"] > 0


def test_use_our_cards_picks_a_deck_by_voice(tmp_path):
    assert "I have no cards of yours" in greeted().say("use our cards").reply
    for name, theme in (("pets", "Gerbil names"), ("holiday", "Places we camped")):
        (sheet := tmp_path / f"{name}.csv").write_text(
            "\n".join([theme, *(f"{c}ember" for c in "BDFGHJKLMN")])
        )
        assert run("decks", "add", str(sheet))[0] == 0
    table = greeted(players=("Ana", "Ben"), seed=3).say("use our cards")
    assert table.options == ["holiday", "pets", "all of them", "never mind"]
    assert "your cards: pets" in table.say("pets").reply
    assert "your cards: holiday" in table.say("use the holiday deck").reply
    play_out(table, until=lambda: len(table.all("go")) > 2)
    assert "places we camped" in " ".join(told(table)).lower()


def test_a_child_hears_their_own_count_before_they_choose():
    assert "Ana, for you it's only " in seated(cards=[TWISTER.id]).say("Ana is seven").reply


def test_everyone_is_grown_up_again():
    greeted().say("Ana and Ben", "everyone is eight", "everyone is grown up")
    assert [people.needs(name).child for name in ("Ana", "Ben")] == [False, False]
