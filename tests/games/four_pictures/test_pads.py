"""Wagers and picks on pads, which stay secret until the reveal."""

import pytest

from host.dialogue.table import TableConfig
from host.games.four_pictures.host import Host
from host.screen.protocol import encode
from host.screen.view import InvitationView
from host.screen.view_builder import ViewBuilder
from tests.support import four_pictures
from tests.support.scripted_table import played, said
from tests.support.typed_table import Typed, hosting


def test_pads_wager_in_any_order_and_not_for_one_another():
    table = four_pictures.asked("one").tap("yellow", "green 5").tap("red", "1").tap("yellow", "2")
    assert table.asked == ("Ben", "wager")
    table.tap("yellow", "4").say("3", "owl")
    assert four_pictures.after_reveal(table)[1:] == [3, 2]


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
