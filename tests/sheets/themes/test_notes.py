"""Sheets and cells that hold notes and no cards."""

import datetime

import pytest

from tests.support.messages import refused
from tests.support.sheets import CLEAN, book, deck, rows, told


@pytest.mark.parametrize(
    ("data", "what"),
    [
        ("Our cards\nchallenge,spaces\nHop,1\n", 'row 1, "Our cards", taken for a title'),
        ("challenge,spaces\nHop,1\nchallenge,spaces\n", "row 3, which repeats the header"),
        ("Pets\ncat\nPets\n", "row 3, which repeats the header"),
        (",challenge,spaces\nnew,Hop,1\n", "column A, which has no heading"),
        ("challenge,spaces,author\nHop,1,Jo\n", 'the column "author"'),
        ("Pets,Notes\ncat,ask Jo first\ndog,\n", 'the column "Notes", taken for notes'),
        (book(["old"], new=[["Pets"], ["cat"]], old=[["Fish"], ["cod"]]), 'the hidden sheet "old"'),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "xlsx",
)
def test_what_is_passed_over_is_named(data, what):
    found, (warning,) = told(data)
    assert warning.startswith(f"Not used: {what}")
    assert len(found.themes) + len(found.challenges) == 1


@pytest.mark.parametrize(
    ("title", "table"),
    [
        ("Notes", [["Notes"], ["Written by Kim"], ["Print on card"]]),
        ("Read_me", [["Author", "Kim"], ["Date", datetime.date(2024, 5, 1)], ["Total", "=1+1"]]),
        ("Instructions", [["challenge"], ["What the player does"], ["spaces"], ["1 to 4"]]),
        ("Sheet2", [["How to use this workbook"], ["One card a row"], ["Save"]]),
        ("Sheet2", [["Hello"], ["Put a card on each row."], ["Long text is fine. " * 90]]),
        ("Sheet2", [["Made for the summer camp"], ["Kim has the other half"]]),
    ],
)
@pytest.mark.parametrize("kind", CLEAN)
def test_a_sheet_of_notes_is_named_and_not_used(kind, title, table):
    found, (warning,) = told(book(**{title: table, "cards": rows(CLEAN[kind])}))
    assert found == deck(CLEAN[kind])
    assert warning.startswith(f'Not used: the sheet "{title.replace("_", " ")}", taken for notes')


def test_themes_and_cards_that_resemble_notes_are_used():
    found, warnings = told(
        book(
            Notes=[["Notes"], ["do"], ["re"], ["middle C"]],
            Films=[["Films"], ["Back to the Future"], ["The Wizard of Oz"], ["Up"]],
            Rules=[["challenge", "spaces"], ["Hop to the door and back.", 2]],
        )
    )
    assert (list(found.themes), len(found.challenges), warnings) == (["films", "notes"], 1, [])


def test_a_workbook_of_nothing_but_notes_says_so():
    with refused(r'(?s)no cards.*sheet "About".*sheet "Help"'):
        deck(book(About=[["By Kim"]], Help=[["Ask Kim"]]))
