"""Games with a family's own cards."""

import shutil

import pytest

from host.dialogue.inputs import Closed
from host.engine.pawns import Needs
from host.store import own_decks, themes
from host.store.players import people
from tests.support.paths import SAMPLES
from tests.support.sheets import CLEAN, SECTIONS, deck, rows, written
from tests.support.typed_table import greeted, resumed


def cards_read(table):
    return [line["text"] for line in table.all("say") if line["text"].startswith("For ")]


def played(**options):
    table = greeted(players=("Ana", "Ben"), track=200, **options)
    for _ in range(60):
        table.say(*table.options[:1] or [""])
    return table


def test_a_deck_of_version_1_plays_alone_or_mixed_with_ours(home):
    (home / "decks").mkdir(parents=True)
    shutil.copy(SAMPLES / "deck-1.json", home / "decks/ours-deck.json")
    own = {card.text for card in own_decks.read("ours", SECTIONS).challenges} | {
        "name eight of one theme."
    }
    assert {line.partition(": ")[2] for line in cards_read(played(decks=("ours",)))} == own
    assert len(set(cards_read(played(decks=("ours",), mixed=True)))) > len(own)
    pictures = played(game="four-pictures", decks=("ours",)).all("pictures")
    assert {name for shown in pictures for name in shown["pictures"]} >= {"canoe"}


def test_a_short_theme_can_be_won_and_its_game_outlives_the_deck(home):
    own_decks.add("few", deck("Moons\nIo\nEuropa\nTitan\n"))
    table = greeted(players=("Ana", "Ben"), seed=119, decks=("few",)).say("accept")
    assert "Your theme is moons. You need only 3." in table.reply
    assert table.say("titan, io, europa").verdicts == [("Ana", True)]
    table.say("undo", "try again", Closed())
    own_decks.remove("few")
    assert resumed(home).say("titan, io, europa").asked == ("Ben", "referee")
    assert "moons" not in themes.ids()


@pytest.mark.parametrize(("said", "won"), [("chien, chat", True), ("dog, cat, loup, ours", False)])
def test_a_decks_card_is_judged_by_that_decks_list(said, won):
    own_decks.add("week1", deck("Animals\nloup\nours\n"))
    own_decks.add("week2", deck("Animals\nchien\nchat\n"))
    table = greeted(players=("Ana", "Ben"), seed=119, decks=("week2",)).say("accept", said)
    assert table.verdicts == [("Ana", True)] * won


@pytest.mark.parametrize("names", ["red,blue,green,yellow", "Ana,Ben,Mum,Dad", "cat,cats,dog,dogs"])
def test_every_option_is_taken_whatever_the_pictures_are_called(names):
    header = rows(CLEAN["pictures"])[0]
    cells = dict(zip(header, names.split(","), strict=False))
    for kind, answer in {
        "pick one": "A",
        "pick two": "A B",
        "pick three": "A B C",
        "solo": "A",
    }.items():
        cells |= {kind: "Which?", f"{kind} answer": answer}
    own_decks.add("odd", deck(written([cells, cells.values()])))
    table = greeted(game="four-pictures", players=("Ana", "Ben"), decks=("odd",), track=200)
    for turn in range(40):
        assert "catch" not in table.say(table.options[turn % len(table.options)]).reply
    assert {"solo", "spotlight", "group"} <= {ask["question"] for ask in table.all("ask")}


def test_whoever_can_do_none_of_a_decks_cards_gets_one_of_ours():
    own_decks.add("gym", deck("challenge,spaces\nDo a cartwheel,4\n"))
    people.remember("Ana", Needs(without=("standing",)))
    (card,) = cards_read(greeted(players=("Ana", "Ben"), seed=119, decks=("gym",)))
    assert (card.startswith("For 4 spaces"), "cartwheel" in card) == (True, False)


def test_text_stays_text(home):
    odd = "{player.__class__} {first} $(id) <b>[[x]]"
    own_decks.add(
        "../../x", deck(written([["challenge", "question"], [f"\x1b[2J{odd}\u202e", odd]]))
    )
    assert [path.name for path in home.rglob("*.json")] == ["x-deck.json"]
    table = greeted(players=("Ana", "Ben"), seed=119, decks=("x",)).say("accept")
    assert (cards_read(table), odd in table.reply) == ([f"For 2 spaces: {odd}."], True)


@pytest.mark.parametrize("fault", ["damaged", "removed"])
def test_a_game_that_has_lost_its_deck_says_so(home, fault):
    theme = {"name": "pasta", "scope": "open", "terms": "penne\nfusilli"}
    own_decks.add("camp", own_decks.OwnDeck(themes={"pasta": theme}))
    table = greeted(players=("Ana", "Ben"), decks=("camp",))
    assert "deck" not in table.reply
    table.say(Closed())
    file = home / "decks/camp-deck.json"
    file.write_text('{"them') if fault == "damaged" else file.unlink()
    told = resumed(home).reply
    assert "I can't open your deck camp" in told
    assert "no cards for Ten Seconds, so we use mine" in told
