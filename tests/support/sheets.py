"""Spreadsheets built in memory, and the decks that are read from them."""

import csv
import io
from contextlib import contextmanager

import openpyxl

from host.cli.commands.decks import lines, with_details
from host.games.registry import card_sources
from host.language.wording import render
from host.sheets import advice, reading, templates
from host.sheets.card_source import all_sections
from host.sheets.faults import Faults, UnusableFile

SOURCES = card_sources()
SECTIONS = all_sections(SOURCES)
CLEAN = {kind: path.read_text("utf-8") for kind, path in templates.available(SOURCES).items()}
CLEAN["themes"] = CLEAN["themes"].replace("pillow", "canapé")
CLEAN["pictures"] = CLEAN["pictures"].translate(dict.fromkeys(map(ord, "🛶🛴🚁⛴\ufe0f")))


@contextmanager
def _as_the_command_fails():
    try:
        yield
    except UnusableFile as error:
        raise with_details(error) from None


def deck(data, name="deck.csv", faults=None, sources=SOURCES, read_as=None):
    with _as_the_command_fails():
        return reading.parse(
            data.encode() if isinstance(data, str) else data, name, sources, faults, read_as
        )


def deck_in(path):
    with _as_the_command_fails():
        return reading.read(path, SOURCES)


def advice_on(found):
    return [render(warning) for warning in advice.warnings(found, SOURCES)]


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def written(table, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(table)
    return out.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for table in sheets:
        sheet = book.create_sheet()
        for row in table:
            sheet.append([int(c) if isinstance(c, str) and c.isdigit() else c for c in row])
    book.save(out := io.BytesIO())
    return out.getvalue()


def told(data, name="deck.csv"):
    found = deck(data, name, faults := Faults())
    return found, lines(faults.warnings)


def terms(found):
    return {id_: theme.terms.splitlines() for id_, theme in found.themes.items()}


def book(hidden=(), **sheets):
    """A cell is a value, or a value and its format."""
    made = openpyxl.Workbook()
    made.remove(made.active)
    for title, table in sheets.items():
        sheet = made.create_sheet(title.replace("_", " "))
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for r, row in enumerate(table, 1):
            for c, cell in enumerate(row, 1):
                value, code = cell if isinstance(cell, tuple) else (cell, None)
                sheet.cell(r, c, value)
                if code:
                    sheet.cell(r, c).number_format = code
    made.save(out := io.BytesIO())
    return out.getvalue()


def quiz(data, name="quiz.csv", read_as=None):
    """Each question as a line, with a star on the right choices; and the warnings."""
    found = deck(data, name, faults := Faults(), read_as=read_as)
    assert found.themes == {}
    asked = [f"{card.tell} = {card.answer}" for card in found.challenges]
    for card in found.pictures:
        (fact,) = card.facts.values()
        choices = ("*" * (name in fact.answer) + name for name in card.pictures)
        asked.append(f"{fact.ask} {' | '.join(choices)}")
    return asked, lines(faults.warnings)
