"""A workbook's numbers are read as they are shown."""

import openpyxl
import pytest

from tests.support.messages import refused
from tests.support.sheets import CLEAN, book, deck, rows, terms, told, written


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
    with refused(f'Row 2: the format of "{value}" in column B {cause}'):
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
