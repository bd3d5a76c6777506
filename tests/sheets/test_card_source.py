"""Another game brings its cards with no change outside its folder."""

import json

import pytest

from host.base.record import Record
from host.sheets import advice, templates
from host.sheets.card_source import CardKind, CardSource, all_sections
from host.sheets.columns import SheetLayout
from host.store import own_decks
from host.store.own_decks import Section
from tests.support.messages import refused
from tests.support.sheets import CLEAN, SOURCES, deck, rows, workbook


class Riddle(Record):
    id: str
    clue: str


def riddle(cells):
    clue = cells.needed("clue")
    return None if cells.faults else Riddle(id="", clue=clue)


RIDDLES = Section("riddles", Riddle)
GAME = CardSource(
    kinds=(
        CardKind(
            section=RIDDLES,
            id_prefix="riddle",
            sheet=SheetLayout(
                headings=lambda: {"clue": ("riddle", "puzzle"), "hint": ("hint",)},
                is_header=lambda columns: len(columns) == 2,
                card=riddle,
            ),
            native_marker="clue",
        ),
    )
)
WITH_RIDDLES = [*SOURCES, GAME]
SHEET = "Puzzle,Hint\nWhat has keys?,music\n"
CARDS = (Riddle(id="riddle-1", clue="What has keys?"),)


def test_a_game_with_no_cards_needs_only_the_defaults():
    plain, everything = CardSource(), workbook(*map(rows, CLEAN.values()))
    plain.check()
    found = deck(everything, sources=[*SOURCES, plain])
    assert found == deck(everything)
    assert [source.has_cards(found) for source in (*SOURCES, plain)] == [True, True, False]
    assert list(advice.warnings(found, [plain])) == []
    offered = ["themes", "challenges", "pictures", "quiz"]
    assert list(templates.available([*SOURCES, plain])) == offered


@pytest.mark.parametrize(
    ("data", "name"),
    [(SHEET, "a.csv"), (json.dumps({"cards": [{"id": "x", "clue": "What has keys?"}]}), "a.json")],
)
def test_a_new_section_is_read_stored_and_loaded(data, name):
    own_decks.add("odd", deck(data, name, sources=WITH_RIDDLES))
    assert RIDDLES.cards(own_decks.still_there(["odd"], GAME.sections)["odd"]) == CARDS
    stored = own_decks.read("odd", all_sections(WITH_RIDDLES))
    assert list(stored.model_dump()) == ["version", "themes", "challenges", "pictures", "riddles"]
    assert [source.has_cards(stored) for source in WITH_RIDDLES] == [False, False, True]


def test_a_deck_that_was_stored_before_a_game_came_has_no_cards_for_it():
    own_decks.add("pets", deck("Pets\ncat\n"))
    assert not GAME.has_cards(own_decks.read("pets", all_sections(WITH_RIDDLES)))


def test_a_fault_names_a_column_by_its_heading():
    with refused('Row 3: "riddle" needs some words'):
        deck(f"{SHEET},none\n", sources=WITH_RIDDLES)


def test_the_layout_with_the_most_columns_is_tried_first():
    with refused('Row 2: "picture B" needs a name'):
        deck("challenge,spaces,picture A,solo\nHop,1,owl,Which?\n")
