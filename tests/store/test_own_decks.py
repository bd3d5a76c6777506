"""Stored decks, whole and for one game."""

import json

import pytest

from host.games.four_pictures.deck import PICTURES
from host.games.ten_seconds.deck import CHALLENGES
from host.store import own_decks
from tests.support.messages import refused
from tests.support.paths import SAMPLES
from tests.support.sheets import SECTIONS, deck

SAMPLE = json.loads((SAMPLES / "deck-1.json").read_bytes())


@pytest.fixture
def store(home):
    (home / "decks").mkdir(parents=True)
    return lambda **changes: (home / "decks/ours-deck.json").write_text(
        json.dumps(SAMPLE | changes)
    )


def test_every_section_is_stored_in_the_released_order(home):
    own_decks.add("pets", deck("Pets\ncat\n"))
    assert (home / "decks/pets-deck.json").read_text() == (
        '{"version":2,"themes":{"pets":{"name":"pets","scope":"open","terms":"cat","unlike":[]}},'
        '"challenges":[],"pictures":[]}'
    )


def within(stored, read):
    """Whether all that was stored was read, beside any defaults."""
    if isinstance(stored, dict):
        return all(within(value, read[name]) for name, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(read) and all(map(within, stored, read))
    return stored == read


@pytest.mark.parametrize("version", range(1, own_decks.VERSION + 1))
def test_a_deck_of_each_version_opens_whole(store, version):
    sample = json.loads((SAMPLES / f"deck-{version}.json").read_bytes())
    store(**sample)
    found = own_decks.read("ours", SECTIONS)
    assert (found.version, within(sample, found.model_dump(mode="json"))) == (version, True)
    assert any(card.is_quiz for card in found.pictures) == (version > 1)
    assert own_decks.themes()["ours"] == found.themes != {}


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ({"version": 3}, "it is from a newer Tablehost"),
        ({"pictures": [3]}, "pictures.0: Input should be an object"),
        ({"riddles": []}, "riddles: Extra inputs are not permitted"),
    ],
)
def test_a_damaged_deck_is_refused_with_its_cause(store, damage, complaint):
    store(**damage)
    with refused(f"Cannot open the deck .*{complaint}"):
        own_decks.read("ours", SECTIONS)


def test_a_saved_game_loses_a_deck_only_if_its_own_section_is_damaged(store):
    store(pictures=[3])
    assert CHALLENGES.cards(own_decks.still_there(["ours", "gone"], [CHALLENGES])["ours"])
    assert own_decks.still_there(["ours"], [PICTURES]) == {}


def test_a_deck_that_was_read_whole_is_not_parsed_again_for_a_game(store):
    store(themes={})
    whole = own_decks.read("ours", SECTIONS)
    assert own_decks.read("ours", SECTIONS) is whole
    assert own_decks.still_there(["ours"], [PICTURES])["ours"] is whole


def test_reading_part_of_a_deck_does_not_hide_a_fault_in_the_whole(store):
    store(puzzles=[])
    assert own_decks.still_there(["ours"], SECTIONS)
    with refused("puzzles"):
        own_decks.read("ours", SECTIONS)
