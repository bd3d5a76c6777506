"""Nothing in a sheet is misread or left out without a word."""

import codecs
import datetime
import io
import json

import openpyxl
import pytest

from host.errors import BadInput
from host.sheets import reading
from host.sheets.grid import Faults
from tests.test_command_line import run
from tests.test_own_decks import CLEAN, deck, rows, written


def told(data, name="deck.csv"):
    faults = Faults()
    found = reading.understood(data.encode() if isinstance(data, str) else data, name, faults)
    return found, faults.warnings


def terms(found):
    return {id_: theme.terms.splitlines() for id_, theme in found.themes.items()}


def column(*cells):
    found, warnings = told(written([["Words"], *([cell] for cell in cells)], quoting=1))
    return terms(found)["words"], warnings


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


LISTS = [
    ["jalapeño", "tea", "bread"],
    ["Mum\N{RIGHT SINGLE QUOTATION MARK}s car", "bus"],
    ["£1", "£2", "50p", "€5"],
    ["été", "élève", "à", "où"],
    ["A+", "B-", "C#", "$4.50"],
    ["Zürich", "São Paulo", "20°C"],
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("words", LISTS, ids=lambda words: ascii(words[0]))
def test_a_short_list_is_read_right_in_each_encoding(words, encoding):
    for ending in ("", "\n"):
        found, warnings = told(("\n".join(["Words", *words]) + ending).encode(encoding))
        assert terms(found) == {"words": words}
        assert len(warnings) == (encoding == "cp1252" and not "".join(words).isascii())


@pytest.mark.parametrize("first", ["€ coins", "🐈 cats", "École", "(old) words", "猫"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_unicode_is_read_whatever_it_begins_with(first, mark, encoding):
    (theme,) = deck(mark + f"{first}\nŁódź\n".encode(encoding)).themes.values()
    assert (theme.name, theme.terms) == (first.lower(), "Łódź")


def test_one_accent_at_the_end_of_a_large_file_is_read():
    data = ("Words\ncat\n" + "\n" * 11_000_000 + "café\n").encode
    assert [terms(deck(data(e))) for e in ("utf-8", "cp1252")] == [{"words": ["cat", "café"]}] * 2


@pytest.mark.xfail(strict=True, reason="these bytes are letters in Windows-1252 too")
def test_mac_roman_with_only_an_acute_accent_is_read_right():
    assert terms(deck("Words\ncafé\n".encode("mac-roman"))) == {"words": ["café"]}


@pytest.mark.parametrize(
    ("data", "reading_told"),
    [
        ("Words\ncafé\n".encode("mac-roman"), 'Windows-1252, it has "cafŽ".'),
        ("Words\ncafé\ncrème\n".encode("mac-roman"), 'Mac Roman, it has "café" and "crème".'),
        ("Words\ncafé\n".encode() + "thé\n".encode("cp1252"), 'it has "cafÃ©" and "thé".'),
    ],
)
def test_a_code_page_is_told_with_the_words_that_it_gives(data, reading_told):
    (warning,) = told(data)[1]
    assert reading_told in warning
    assert "save it as CSV UTF-8" in warning


def shown(value, code):
    table = [["challenge", "question"], ["Say it", (value, code)]]
    return deck(book(cards=table)).challenges[0].tell


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.25, "0%", "25%"),
        (0.07, "0%", "7%"),
        (0.125, "0.0%", "12.5%"),
        (12, '0"%"', "12%"),
        (3.2, '"$"#,##0.00', "$3.20"),
        (3.2, "[$£-809]#,##0.00;[RED]\\-[$£-809]#,##0.00", "£3.20"),
        (-3.2, "[$£-809]#,##0.00;[RED]\\-[$£-809]#,##0.00", "-£3.20"),
        (-3.2, "$0.00", "-$3.20"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (3.2, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$3.20"),
        (3.2, openpyxl.styles.numbers.BUILTIN_FORMATS[44], "$3.20"),
        (384400, "#,##0", "384,400"),
        (999, "#,##0", "999"),
        (0, "#,##0", "0"),
        (8_100_000, '0.0,," million"', "8.1 million"),
        (3.14159, "0.00", "3.14"),
        (2.675, "0.00", "2.68"),
        (2.5, "0", "3"),
        (-0.001, "0.0", "0.0"),
        (0.5, "#.##", ".5"),
        (2, "0.0#", "2.0"),
        (7, "000", "007"),
        (5550123, "000-0000", "555-0123"),
        (0.75, "# ?/?", "3/4"),
        (2.5, "# ?/?", "2 1/2"),
        (3, "# ?/?", "3"),
        (1.99, "# ?/?", "2"),
        (0.3125, "# ??/??", "5/16"),
        (1.5, "?/?", "3/2"),
        (0.5, "# ?/8", "4/8"),
        (0.3, "# ?/10", "3/10"),
        (42, '0" km"', "42 km"),
        (37.5, "0.0\\°\\C", "37.5°C"),
        (5, 'General" kg; net"', "5 kg; net"),
        (0, '"yes";"yes";"no"', "no"),
        (0.00001, "General", "0.00001"),
        (1e21, "General", "1" + "0" * 21),
        (0.1 + 0.2, "General", "0.3"),
        (12, "@", "12"),
        ("Smith", '"Mr "@', "Mr Smith"),
        ("half", "0%", "half"),
        (True, "General", "TRUE"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(value, code, text):
    assert shown(value, code) == text


@pytest.mark.parametrize(
    ("value", "code", "cause"),
    [
        (12345, "0.00E+00", "has an exponent"),
        (5, '[>9]"many";0', "has an exponent, a condition"),
        (-5, "0;[Red]0", "shows no minus sign"),
        (-5, "0_);(0)", "shows no minus sign"),
        (0, '0;-0;"-"', "shows no figure"),
        (5, ";;;", "shows no figure"),
        (1.25, '0.0" and "0', "has text among its figures"),
    ],
)
def test_a_format_that_would_mislead_is_refused_with_its_cell(value, code, cause):
    with pytest.raises(BadInput, match=f'Row 2: the format of "{value}" in column B {cause}'):
        shown(value, code)


@pytest.mark.parametrize("number", [8849, 12_742, 384_400])
def test_a_workbooks_number_is_one_answer_and_one_term_whatever_its_commas(number):
    cell = (number, "#,##0")
    found, warnings = told(
        book(cards=[["challenge", "answer"], ["Guess", cell]], lists=[["Lengths"], [cell]])
    )
    assert (found.challenges[0].answer, terms(found)["lengths"]) == (str(number), [str(number)])
    assert warnings == []


def test_a_decimal_that_the_column_would_round_is_told():
    (warning,) = told(book(sums=[["Sums"], [1 / 3], [0.25]]))[1]
    assert warning.startswith('Row 2: "0.333333333333333" is read with more decimals')


def test_prices_and_fractions_can_name_pictures():
    header, card = rows(CLEAN["pictures"])
    names = {"canoe": "€5", "scooter": "1/2", "helicopter": "3/4", "ferry": "€20"}
    for old, new in names.items():
        card = [cell.replace(old, new) for cell in card]
    (found,) = deck(written([header, card])).pictures
    assert list(found.pictures) == list(names.values())
    assert (found.one.answer, found.two.answer) == (("3/4",), ("€5", "€20"))


@pytest.mark.parametrize(
    "cells",
    [
        ["F", "F#", "F++", "Rust"],
        ["O+", "O-", "AB+", "AB-"],
        ["25", "2.5", "-25", "25%", "$25", "2/5", "2-5"],
        ["1 1/2", "11/2", "24/7"],
    ],
)
def test_terms_that_differ_by_a_sign_are_all_kept_as_written(cells):
    assert column(*cells) == (cells, [])


def test_a_column_in_capitals_keeps_those_that_are_names():
    assert column("COBOL", "GO", "C", "C#")[0] == ["cobol", "go", "C", "C#"]


@pytest.mark.parametrize("again", ["Sea horse", "seahorse", "sea-horse", "séa  horse"])
def test_a_term_that_is_there_twice_is_named(again):
    found, (warning,) = column("sea horse", "crab", again)
    assert found == ["sea horse", "crab"]
    assert warning.endswith('in row 4, which repeats "sea horse" in row 2.')


@pytest.mark.parametrize(
    ("cell", "line", "warning"),
    [
        ("sofa / couch", "sofa, couch", None),
        ("sofa/couch, settee", "sofa, couch, settee", None),
        ("UK / Britain", "UK, Britain", None),
        ("384,400", "384400", None),
        ("1,000,000 / a million", "1000000, a million", None),
        ("20,000 Leagues", "20000 Leagues", None),
        ("2/3", "2/3", None),
        ("1/2 / half", "1/2, half", None),
        ("2,5", "2.5", 'is read as "2.5"'),
        ("I/O", "I/O", "is kept whole"),
        ("km/h", "km/h", "is kept whole"),
        ("Crosby, Stills & Nash", "Crosby Stills & Nash", "is kept whole"),
        ("Peter, Paul and Mary / PPM", "Peter Paul and Mary, PPM", "is kept whole"),
        ("Paris, Texas", "Paris, Texas", '2 ways to say one term: "Paris" or "Texas"'),
        ("Face/Off", "Face, Off", "2 ways"),
        ("1,2,3", "1, 2, 3", "3 ways"),
        ("plus / +", "plus", '"+" in row 2, which has no letter'),
    ],
)
def test_a_cell_is_split_into_ways_and_a_guess_is_told(cell, line, warning):
    found, warnings = column(cell, "bed", "rug")
    assert found == [line, "bed", "rug"]
    assert [warning in each for each in warnings] == [True] * bool(warning)


def test_terms_that_are_said_alike_are_kept_and_told():
    found, (warning,) = column("St. Ives", "St Ives")
    assert found == ["St. Ives", "St Ives"]
    assert warning.startswith('Row 3: "St Ives" is said just as "St. Ives" in row 2')


def test_numbers_that_were_split_at_their_commas_do_not_become_names():
    with pytest.raises(BadInput, match='Row 1: is "Numbers" a title'):
        deck("Numbers\n1,000\n2,000\n3,000\n")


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


def test_check_and_add_tell_what_reading_only_returns(tmp_path, capsys):
    (path := tmp_path / "pets.csv").write_text("Pets\ncat\nCat\n")
    warning = 'Not used: "Cat" in row 3, which repeats "cat" in row 2.'
    reading.read(path)
    assert capsys.readouterr() == ("", "")
    assert json.loads(run("decks", "check", str(path), "--json")[1])["warnings"][0] == warning
    assert [run("decks", job, str(path))[2] for job in ("check", "add")] == [f"{warning}\n"] * 2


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
    with pytest.raises(BadInput, match=r'(?s)no cards.*sheet "About".*sheet "Help"'):
        deck(book(About=[["By Kim"]], Help=[["Ask Kim"]]))


def numbered(table, heading, numbers):
    top, *body = table
    return [[*heading, *top], *([n, *row] for n, row in zip(numbers, body, strict=False))]


NUMBERINGS = {
    "pandas": lambda table: written(numbered(table, [""], range(99))),
    "pandas, sorted": lambda table: written(numbered(table, [""], range(99, 0, -7))),
    "pandas, saved twice": lambda table: written(
        numbered(numbered(table, ["Unnamed: 0"], range(99)), [""], range(99))
    ),
    "pandas, xlsx": lambda table: book(cards=numbered(table, [None], range(99))),
    "R write.csv": lambda table: written(numbered(table, [""], range(1, 99)), quoting=1),
    "R write.table": lambda table: written(numbered(table, [], range(1, 99)), delimiter="\t"),
    "from 101": lambda table: written(numbered(table, ["No."], range(101, 199))),
    "with stops": lambda table: written(numbered(table, ["#"], (f"{n}." for n in range(5, 99)))),
    "the header too": lambda table: written([n, *row] for n, row in enumerate(table, 1)),
}


@pytest.mark.parametrize("way", NUMBERINGS)
@pytest.mark.parametrize("kind", CLEAN)
def test_row_numbers_are_passed_over(kind, way):
    table = rows(CLEAN[kind])
    table += table[1:] * (kind == "pictures")
    found, warnings = told(NUMBERINGS[way](table))
    assert found == deck(written(table))
    assert warnings[0] == "Not used: column A, which numbers the rows."


def test_numbers_that_are_terms_or_fields_stay():
    assert terms(deck("Dice,Pets\n1,cat\n2,dog\n"))["dice"] == ["1", "2"]
    cards = deck("spaces,challenge\n,Hop\n3,Sing\n4,Jump\n").challenges
    assert [card.value for card in cards] == [2, 3, 4]


@pytest.mark.parametrize("blank", ["\n", "\r", "\r\n", ",,\n", "  \n", '"",""\n'], ids=ascii)
def test_millions_of_empty_rows_are_skipped_and_counted(blank):
    count = 19_000_000 // len(blank)
    with pytest.raises(BadInput, match=f'Row {count + 3}: "spaces" is "9"'):
        deck(f"challenge,spaces\nHop,1\n{blank * count}Sing,9\n")


def test_empty_lines_inside_a_cell_are_no_rows():
    with pytest.raises(BadInput, match='Row 4: "spaces"'):
        deck('challenge,spaces\n"Hop\n\nand skip",1\n\nSing,9\n')


def grid_of(count, width):
    cells = [f"t{n}" for n in range(count + width)]
    return written(cells[at : at + width] for at in range(0, len(cells), width))


def as_json(count):
    return json.dumps({"name": "Many", "terms": [f"t{n}" for n in range(count)]})


LIMITS = {
    "terms": (200_000, lambda n: deck(grid_of(n, 5)), lambda d: sum(map(len, terms(d).values()))),
    "terms in JSON": (
        200_000,
        lambda n: deck(as_json(n), "a.json"),
        lambda d: d.themes["many"].size,
    ),
    "rows": (50_000, lambda n: deck(grid_of(n, 1)), lambda d: d.themes["t0"].size),
    "cards": (
        50_000,
        lambda n: deck("Ours\nchallenge,spaces\n" + "hop,1\n" * n),
        lambda d: len(d.challenges),
    ),
    "columns": (1000, lambda n: deck(grid_of(n, n)), lambda d: len(d.themes)),
    "columns in xlsx": (
        1000,
        lambda n: deck(book(wide=rows(grid_of(n, n)))),
        lambda d: len(d.themes),
    ),
    "sheets": (
        100,
        lambda n: deck(book(**{f"s{at}": [[f"t{at}"], ["cat"]] for at in range(n)})),
        lambda d: len(d.themes),
    ),
    "characters": (
        1000,
        lambda n: deck(f"challenge,question\nHop,{'a' * n}{' ' * 3000}\n"),
        lambda d: len(d.challenges[0].tell),
    ),
}


@pytest.mark.parametrize("what", LIMITS)
def test_a_limit_is_exact(what):
    limit, make, measure = LIMITS[what]
    assert measure(make(limit)) == limit
    with pytest.raises(BadInput, match=f"more than {limit:,} "):
        make(limit + 1)


def test_the_limit_on_size_is_exact():
    assert terms(deck(b"Pets\ncat".ljust(20_000_000, b"\n"))) == {"pets": ["cat"]}
    with pytest.raises(BadInput, match="more than 20 MB"):
        deck(b"Pets\ncat".ljust(20_000_001, b"\n"))
