"""Encodings and lines of text files."""

import codecs

import pytest

from tests.support.messages import refused
from tests.support.sheets import deck, terms, told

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


def test_empty_lines_inside_a_cell_are_no_rows():
    with refused('Row 4: "spaces"'):
        deck('challenge,spaces\n"Hop\n\nand skip",1\n\nSing,9\n')
