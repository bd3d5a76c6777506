"""Ten Seconds with the printed box."""

import pytest

from host.dialogue.table import TableConfig
from host.games.ten_seconds.deck import SEEN
from tests.support.typed_table import greeted, with_pads

VEGETABLES = "carrot, pea, leek, potato, onion, corn, kale, cabbage"


def boxed(config=None, **options):
    return greeted(config, **{"players": ("Ana", "Ben", "Cleo"), "has_box": True} | options)


def test_it_is_chosen_by_voice_and_asks_where_the_finish_is():
    table = greeted().say("Ana and Ben", "we have the box", "Ana", "ten")
    assert "from 1 to 200" in table.say("900").reply
    assert "First to space 42 wins" in table.say("space forty two").reply
    assert table.asked == ("Ana", "roll")


@pytest.mark.parametrize(
    "lines",
    [
        ("I rolled a three", "it's worth two", "theme: vegetables", "start the hourglass"),
        ("3", "the theme is vegetables, worth two spaces", "accept", "ready"),
        ("I rolled a three, it's worth two, theme vegetable, start the timer",),
        (
            "2",
            "no, I rolled a three",
            "worth four",
            "no, it's worth two",
            "a theme",
            "vegetables",
            "yes",
            "go",
        ),
    ],
)
def test_a_known_theme_is_judged_however_the_card_is_described(lines):
    table = boxed().say(*lines)
    assert table.all("go")[0]["theme"] == "vegetables"
    assert table.say(VEGETABLES).positions["Ana"] == 5
    assert (table.asked, table.all("card"), SEEN.ids()) == (("Ben", "roll"), [], ())


def test_the_words_of_an_unknown_theme_go_to_the_referee():
    table = boxed().say("1", "theme knots, name three, worth one")
    assert "I don't know that theme" in table.reply
    table.say("start the hourglass", "bowline, reef, sheepshank")
    assert table.asked == ("Cleo", "referee")
    assert table.say("yes").positions["Ana"] == 2


def test_the_host_counts_along():
    table = boxed().say("1", "worth three, count to five", "start the hourglass", "1 2 3 4 5")
    assert table.positions["Ana"] == 4


def test_what_a_card_was_worth_is_asked_only_after_a_success():
    table = boxed().say("2", "start the hourglass", "", "no")
    assert (table.positions["Ana"], table.asked) == (1, ("Ben", "roll"))
    assert table.say("that counts").asked == ("Ana", "worth")
    assert table.say("six").positions["Ana"] == 8


def test_passing_partners_and_the_special_cards_follow_the_rules():
    table = boxed().say("3", "bonus", "worth two", "pass", "pass", "pass")
    assert table.asked == ("Ana", "bonus")
    assert table.say("yes", "start the hourglass", "", "yes").positions["Ana"] == 7
    assert table.say("1", "move up").positions["Ben"] == 7
    table.say("1", "worth one, two players, start the hourglass", "Ben", "", "yes")
    assert table.positions == {"Ana": 7, "Ben": 8, "Cleo": 2}


@pytest.mark.parametrize(
    ("said", "space"),
    [
        ("move Ben forward two", 7),
        ("Move Ben forward too.", 7),
        ("move Ben back one space", 4),
        ("put green on 12", 12),
        ("move Ben back nine", 0),
    ],
)
def test_a_pawn_is_moved_by_word_and_spoken(said, space):
    table = boxed().say("put Ben on five", said)
    assert (table.positions["Ben"], f"Ben is on {space or 'Start'}." in table.reply) == (
        space,
        True,
    )
    assert table.say("undo").positions["Ben"] == 5


def test_without_the_box_no_word_moves_a_pawn():
    table = greeted(players=("Ana", "Ben"))
    before = table.positions
    assert "only the rules move a pawn" in table.say("move Ben forward two").reply
    assert table.positions == before


def test_a_face_that_the_printed_die_lacks_is_refused_with_the_way_out():
    table = boxed().say("I rolled a five")
    assert "move Ana forward 5" in table.reply
    assert (table.positions["Ana"], table.asked) == (0, ("Ana", "roll"))


def test_a_turn_by_pads_and_a_turn_by_keys():
    table = boxed(with_pads()).tap("red", "2").tap("red", "worth 3").tap("red", "a theme")
    table.tap("red", "Vegetables").tap("red", "accept").tap("red", "start the hourglass")
    assert table.say(VEGETABLES).positions["Ana"] == 5
    table = boxed(TableConfig(single_keys=True)).press("2", "3", "a", "1").say("").press("y")
    assert table.positions["Ana"] == 5


def test_the_host_rolls_on_request():
    table = boxed().say("you roll")
    assert (table.positions["Ana"] > 0, table.asked) == (True, ("Ana", "card"))


def test_a_theme_in_the_plural_with_its_count():
    assert "Worth 2 spaces. Name 5: fruit." in boxed().say("2", "name five fruits, worth two").reply


def test_another_players_roll_moves_no_one():
    table = boxed().say("Ben rolled a two")
    assert (table.reply[:16], any(table.positions.values())) == ("It's Ana's turn.", False)


def test_the_rules_are_those_of_the_box():
    assert boxed().say("teach me").reply.startswith("Roll, and tell me the number.")


def test_a_pass_is_no_answer_while_the_roll_is_awaited():
    assert boxed().say("pass").asked == ("Ana", "roll")
