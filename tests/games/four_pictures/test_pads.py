"""Wagers and picks on pads, which stay secret until the reveal."""

from dataclasses import replace

import pytest

from host.dialogue.inputs import PadCommand
from host.dialogue.scene import CardShown, Prompted, Reveal, RevealShown, StatusShown, TaskShown
from host.dialogue.table import TableConfig
from host.games.four_pictures.host import Host
from host.screen.protocol import encode
from host.screen.view import InvitationView
from host.screen.view_builder import ViewBuilder
from scripts.bench.scripted import ScriptedTable
from tests.support import four_pictures
from tests.support.scripted_table import played, said
from tests.support.typed_table import Typed, hosting, with_pads


def wagered(kind, taps=(), **board):
    table = four_pictures.asked(kind, config=with_pads(), **board)
    for seat, coin in {"green": "3", "yellow": "2", **dict(taps)}.items():
        table.tap(seat, coin)
    return table


def lit(table, seat):
    return [button.label for button in table.pads[seat].buttons if button.is_chosen]


def test_pads_wager_in_any_order_and_not_for_one_another():
    table = four_pictures.asked("one").tap("yellow", "green 5").tap("red", "1").tap("yellow", "2")
    assert table.asked == ("Ben", "wager")
    table.say("3", "owl")
    assert four_pictures.after_reveal(table)[1:] == [3, 2]


def test_a_pad_shows_its_coin_which_can_be_changed_while_others_wager():
    table = four_pictures.asked("one", config=with_pads()).tap("yellow", "2")
    assert (lit(table, "yellow"), lit(table, "green")) == (["2"], [])
    assert lit(table.tap("yellow", "4"), "yellow") == ["4"]
    question = table.shown(Prompted)[-1].question
    assert (question.awaited, question.answered) == (("green",), ("yellow",))
    table.tap("green", "3")
    assert table.shown(StatusShown)[-1].secrets["yellow"] == "Your wager: 4"
    assert four_pictures.after_reveal(table.say("owl"))[1:] == [3, 4]


def test_a_pick_can_be_changed_until_the_reveal():
    table = wagered("solo").tap("yellow", "owl").tap("yellow", "mosquito")
    assert lit(table, "yellow") == ["mosquito"]
    assert table.tap("green", "owl").verdicts == [("Ben", False), ("Cleo", True)]


@pytest.mark.parametrize(("after", "is_right"), [(2, True), (3, False)])
def test_the_last_pick_can_be_changed_for_a_moment(after, is_right):
    game, dealer = four_pictures.game_of(2), four_pictures.dealer(four_pictures.ROLL["solo"])
    table = ScriptedTable()

    def tap(ask):
        if len(said(table, "ask")) == 1:
            table.taps("green", "3", table.now() + 1)
        elif len(said(table, "ask")) == 2:
            table.taps("green", "owl", table.now() + 1)
            table.taps("green", "mosquito", table.now() + 1 + after)

    table.on_ask = tap
    hosting(game, dealer, Host, "four-pictures", with_pads())(table)
    assert said(table, "verdict", "success") == [is_right]


def test_the_crew_see_each_others_taps_and_only_the_one_who_decides_confirms():
    table = wagered("two").tap("yellow", "owl").tap("yellow", "bat").tap("green", "hedgehog")
    assert table.shown(Prompted)[-1].question.leanings == {"green": (2,), "yellow": (0, 1)}
    assert table.pads["red"].options == ("thumbs up", "thumbs down")
    assert "Lock it in" not in table.pads["yellow"].options
    assert table.tap("green", "Lock it in").verdicts == []
    table.tap("green", "bat").tap("green", "Lock it in")
    assert table.reply.startswith("Ben locks in bat and hedgehog.")
    assert table.verdicts == [("Ben", True), ("Cleo", True)]


def test_a_second_tap_takes_a_picture_back_and_one_too_many_replaces_the_oldest():
    table = wagered("two").tap("green", "owl").tap("green", "bat").tap("green", "mosquito")
    assert lit(table, "green") == ["bat", "mosquito"]
    assert lit(table.tap("green", "bat"), "green") == ["mosquito"]


def test_where_the_one_who_decides_has_no_pad_another_confirms():
    table = four_pictures.asked("one", config=with_pads("yellow")).say("3").tap("yellow", "2")
    assert table.tap("yellow", "owl").tap("yellow", "Lock it in").verdicts[0] == ("Ben", True)


def test_every_pad_has_its_role_and_its_coins_and_a_hidden_coin_is_not_missing():
    statuses = wagered("one").shown(StatusShown)[-1].statuses
    assert [each.role for each in statuses.values()] == ["Captain", "Crew, decides", "Crew"]
    assert {each.tokens for each in statuses.values()} == {tuple("12345")}
    table = wagered("one").say("owl")
    assert table.shown(StatusShown)[-1].statuses["green"].tokens == tuple("1245")


def test_a_reveal_comes_in_stages_and_ends_with_its_reason():
    table = wagered("solo").tap("green", "owl").tap("yellow", "mosquito")
    stakes, picks, answer = (event.reveal for event in table.shown(RevealShown))
    assert stakes == Reveal({"green": "wagered 3", "yellow": "wagered 2"})
    assert picks == replace(stakes, picks={"green": (0,), "yellow": (3,)})
    assert (answer.picks, answer.answer, answer.reason) == (picks.picks, (3,), "It wriggles.")


def test_a_tap_during_a_reveal_waits_for_its_end_and_costs_no_line_of_the_next_turn():
    game, dealer = four_pictures.game_of(3), four_pictures.dealer(four_pictures.ROLL["one"])

    class Tapping(ScriptedTable):
        def report(self, event):
            super().report(event)
            if isinstance(event, RevealShown) and not event.reveal.picks:
                self.sends(PadCommand("red", "pause", 0), self.now() + 0.1)

    script = {1: [(0, "green three, yellow two")], 2: [(0, "we say the bat")]}
    script[4] = [(1, ("red", "go on"))]
    lines = said(
        played(hosting(game, dealer, Host, "four-pictures", with_pads()), script, Tapping())
    )
    assert lines.index("It is a bird.") < lines.index("Ana tapped: Pause.")
    assert lines[lines.index("On we go.") + 1].startswith("Captain Ben rolls")


def test_a_spotlight_about_players_shows_the_players():
    table = wagered("spotlight", players=4, taps={"blue": "1"})
    choices = table.shown(CardShown)[-1].card.choices
    assert [(each.name, each.picture) for each in choices] == [(n, "") for n in table.options]
    assert [each.colour for each in choices] == ["red", "green", "yellow", "blue"]


def test_an_undo_of_the_last_wager_takes_the_question_off_the_screen():
    table = wagered("one")
    assert table.shown(TaskShown)[-1].text == "Which has feathers?"
    assert table.menu("red")["undo"].label == "Undo Cleo's wager"
    assert table.choose("red", "undo").shown(TaskShown)[-1].text is None


@pytest.mark.parametrize(("ruling", "asked"), [("yes", "wager"), ("no", "solo")])
def test_a_tapped_undo_of_a_wager_needs_the_captain_once_the_question_is_out(ruling, asked):
    table = wagered("solo").choose("yellow", "undo")
    assert table.reply.endswith("The question is out. Ana, may that wager still be taken back?")
    assert table.tap("red", ruling).asked[1] == asked


def test_a_tapped_undo_of_an_answer_needs_that_cards_captain_once_it_is_revealed():
    table = wagered("solo").tap("green", "owl").tap("yellow", "owl").choose("yellow", "undo")
    assert table.reply.endswith("The answer is out. Ana, may that still be taken back?")
    assert table.tap("red", "yes").asked == ("Cleo", "solo")
    assert table.choose("green", "undo").asked == ("Ana", "confirm")


def test_a_finalist_does_not_rule_on_their_own_undo():
    table = four_pictures.asked("one", config=with_pads(), at=[29]).tap("red", "owl")
    assert table.verdicts == [("Ana", False)]
    assert table.choose("red", "undo").asked == ("Ben", "confirm")


def test_an_undo_needs_no_leave_while_nothing_more_is_known():
    table = four_pictures.asked("solo", config=with_pads()).tap("green", "3")
    assert table.choose("green", "undo").reply.startswith("Ben tapped: Undo Ben's wager. Undone.")
    table.tap("green", "3").tap("yellow", "2").tap("green", "owl")
    assert "Undone." in table.choose("green", "undo").reply


def test_leave_to_change_a_wager_is_for_that_player_alone():
    table = wagered("solo").choose("green", "own-change-wager").tap("red", "yes")
    wagering = [seat for seat, prompt in table.pads.items() if prompt.style == "coins"]
    assert (table.asked[1], wagering) == ("wager", ["green"])


def test_where_all_have_pads_a_number_needs_a_name_until_one_player_is_left():
    table = four_pictures.asked("one", config=with_pads()).say("3")
    assert table.reply.startswith("I can't tell whose that is.")
    assert four_pictures.after_reveal(table.say("Cleo 3", "2", "owl"))[1:] == [2, 3]


def test_a_number_with_no_name_is_never_put_down_to_a_player_who_has_a_pad():
    table = four_pictures.asked("one", config=with_pads("green"))
    assert table.asked == ("Cleo", "wager")
    table.say("2").tap("green", "5").say("owl")
    assert four_pictures.after_reveal(table)[1:] == [5, 2]


def test_a_name_and_a_number_just_after_that_players_wager_is_asked_about():
    table = wagered("solo").say("Ben four")
    assert table.reply == "Was that Ben's answer, and not a new wager?"
    table.say("no", "yes")
    assert table.shown(StatusShown)[-1].secrets["green"] == "Your wager: 4"


def test_a_pad_player_is_reminded_to_tap():
    game, dealer = four_pictures.game_of(2), four_pictures.dealer(four_pictures.ROLL["solo"])
    table = played(hosting(game, dealer, Host, "four-pictures", with_pads()), {1: [(60, "pause")]})
    assert "Ben, tap 1, 2, 3, 4 or 5." in said(table)
    assert not [line for line in said(table) if " say " in line]


def test_pads_pick_before_anyone_says_an_answer_aloud():
    config = TableConfig(pads=lambda: {"yellow"})
    game, dealer = four_pictures.game_of(4), four_pictures.dealer(four_pictures.ROLL["solo"])
    script = {1: [(0, "green one, yellow two, blue three")], 2: [(50, ("yellow", "mosquito"))]}
    table = played(hosting(game, dealer, Host, "four-pictures", config), script)
    assert said(table, "ask", "question")[1] == "solo"
    assert said(table, "ask", "player")[1] == "Cleo"
    assert "ready" in said(table, "ask", "question")[2:]
    assert "mosquito" not in said(table, "heard")


def messages(kind, card, taps):
    """All that each page is sent up to the reveal."""
    table = Typed(
        hosting(
            four_pictures.game_of(4),
            four_pictures.dealer(four_pictures.ROLL[kind], card),
            Host,
            "four-pictures",
            with_pads(),
        )
    )
    for seat, text in taps:
        table.tap(seat, text)
    views, sent = ViewBuilder(InvitationView("", "", "")), []
    for event in table.reported:
        views.apply(event)
        pads = (views.pad_view("", seat, ()) for seat in ("red", "blue"))
        sent += map(encode, (views.table_view(""), *pads))
    return sent


@pytest.mark.parametrize("kind", ["solo", "spotlight"])
def test_other_pages_are_sent_the_very_same_whatever_the_secrets_are(kind):
    card = four_pictures.CARD.model_copy(update={"spotlight_player": ""})
    other = card.model_copy(
        update={"solo": card.solo.model_copy(update={"answer": ("owl",), "why": "So."})}
    )

    def taps(coin, pick):
        return [("green", coin), ("yellow", coin), ("blue", "3"), ("green", pick), ("yellow", pick)]

    one, two = messages(kind, card, taps("1", "owl")), messages(kind, other, taps("5", "bat"))
    assert one == two
    assert "Your secret answer" in one[-1]
    revealing = [("red", "owl"), ("blue", "owl")]
    assert messages(kind, card, taps("1", "owl") + revealing) != messages(
        kind, card, taps("5", "bat") + revealing
    )
