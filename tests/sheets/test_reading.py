"""A family's own cards, saved as people really save them."""

import csv
import datetime
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.base.bundle import BUNDLED
from host.base.errors import BadInput
from host.games.ten_seconds.judging import judge_for
from host.games.ten_seconds.rules.cards import Task
from host.hearing.utterance import Attempt, Utterance
from host.language.wording import render
from tests.support.messages import refused
from tests.support.paths import SAMPLES
from tests.support.program import run
from tests.support.sheets import (
    CLEAN,
    advice_on,
    deck,
    deck_in,
    rows,
    workbook,
    written,
)

WAYS = {
    "semicolons": lambda text: written(rows(text), delimiter=";"),
    "tabs": lambda text: written(rows(text), delimiter="\t"),
    "sep line": lambda text: "sep=|\r\n" + written(rows(text), delimiter="|"),
    "all quoted": lambda text: written(rows(text), quoting=csv.QUOTE_ALL),
    "old line ends": lambda text: text.replace("\n", "\r"),
    "title": lambda text: (
        f"Class 4, spring term\n\n{text}" if "Things" not in text else f"Ours\n{text}"
    ),
    "title with a comma": lambda text: f"Our cards, by Ana\n{text}",
    "padded title": lambda text: written([["Our cards", ""], ["", ""], *rows(text)]),
    "empty rows": lambda text: text.replace("\n", "\n\n,,\n"),
    "empty column": lambda text: written(["", *row, ""] for row in rows(text)),
    "spaces": lambda text: written([f" {cell}\xa0 " for cell in row] for row in rows(text)),
    "notes on top": lambda text: f"Made by me\nFor class 4\nSpring\n\n{text}",
    "columns swapped": lambda text: written(row[::-1] for row in rows(text)),
    "capitals": lambda text: text.partition("\n")[0].upper() + "\n" + text.partition("\n")[2],
    "split accents": lambda text: text.replace("é", "e\u0301"),
    "xlsx": lambda text: workbook([["Ours"], [], *rows(text)]),
    **{
        encoding: lambda text, encoding=encoding: text.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
}
NO_MARK = pytest.mark.xfail(
    strict=True, raises=BadInput, reason="UTF-16 is read only with its byte-order mark"
)
MIXED = pytest.mark.xfail(
    strict=True, reason="a file that mixes encodings is read as Windows-1252, with a warning"
)


@pytest.mark.parametrize(
    "way", [pytest.param(way, marks=[NO_MARK] * way.startswith("utf-16-")) for way in WAYS]
)
@pytest.mark.parametrize("kind", CLEAN)
def test_however_it_was_saved_it_is_the_same_deck(kind, way):
    assert deck(WAYS[way](CLEAN[kind])) == deck(CLEAN[kind])


@pytest.mark.parametrize(
    ("data", "terms"),
    [
        (
            "Fruit;Cheese\napple, red apple;brie\npear, nashi\nplum, damson\nfig, figs",
            {"fruit": 4, "cheese": 1},
        ),
        ("My deck\nFruit,Cheese\napple,brie\npear\nplum\nfig\nkiwi", {"fruit": 5, "cheese": 1}),
        ("Class 3B, autumn\n\nFruit,Cheese\napple,brie", {"fruit": 1, "cheese": 1}),
        (",Fruit\n1,apple\n2,pear\n3,plum", {"fruit": 3}),
        ("Numbers,Fruit\n1,apple\n2,pear", {"numbers": 2, "fruit": 2}),
        ("Verbs,Nouns\nrun,dog\ncount,challenge", {"verbs": 2, "nouns": 2}),
        ("Pictures\nportrait\nsketch", {"pictures": 2}),
        ("Fractions\n1/2\n1/4\n3/4", {"fractions": 3}),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else "",
)
def test_the_table_in_a_theme_sheet_is_found(data, terms):
    assert {id_: theme.size for id_, theme in deck(data).themes.items()} == terms


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("košice\ncafé\nit’s", "cp1252"), ("café\ncrème", "mac-roman")],  # noqa: RUF001
)
def test_an_old_encoding_is_told_by_its_accents(text, encoding):
    assert deck(f"Words\n{text}".encode(encoding)).themes["words"].terms == text


@pytest.mark.parametrize("header", ["Challenge,Notes", "Task,Points", "challenges"])
def test_a_sheet_of_challenges_is_not_taken_for_themes(header):
    found = deck(f"{header}\nHop on one leg" + ",2" * header.count(","))
    assert [card.text for card in found.challenges] == ["Hop on one leg."]


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("1000", ["one thousand", "a thousand", "1,000"], "one hundred"),
        ("1,000", ["1000"], "one"),
        ("1066", ["ten sixty six", "one thousand and sixty-six", "1066"], "sixty six"),
        ("2.5", ["2.5", "two point five"], "25"),
        ("-5", ["minus five", "-5"], "5"),
        ("12/dozen", ["a dozen", "twelve", "12"], "twenty"),
        ("1/2", ["a half", "1/2"], "one"),
        ("Leonardo da Vinci", ["it's leonardo da vinci"], "Leonardo"),
    ],
)
def test_an_answer_counts_however_it_is_said(answer, right, wrong):
    (card,) = deck(written([["challenge", "answer"], ["Guess", answer]])).challenges
    judge = judge_for(card, Task(answer=card.answer))
    won = [judge.tally(Attempt((Utterance.of_text(said),))).won for said in (*right, wrong)]
    assert won == [True] * len(right) + [False]


def test_our_own_formats_are_read(tmp_path):
    ours = BUNDLED / "cards"
    assert deck_in(ours / "themes/months.toml").themes["months"].size == 12
    assert deck_in(next(ours.glob("four-pictures/deck/*"))).pictures
    assert len(deck_in(ours / "ten-seconds/deck.toml").challenges) == 78
    (tmp_path / "all.xlsx").write_bytes(workbook(*map(rows, CLEAN.values())))
    printed = run("decks", "check", str(tmp_path / "all.xlsx"), "--json")[1]
    assert deck(printed, "again.json") == deck_in(tmp_path / "all.xlsx")


@pytest.mark.parametrize(
    ("data", "faults"),
    [
        ("Our words\n\nPets\ncat\ndog\n", ["Row 1: is"]),
        ("Pets,Pets\ncat,dog\n", ["Row 1: two themes"]),
        ("Fruit\napple, apples\npear, pears\nplum, plums\n", ['Row 1: is "Fruit" a title']),
        ("Fruit,\napple,red\npear,blue\n", ['Row 1: is "Fruit" a title']),
        ("Fruit,\napple,\npear,\nplum,ripe\nfig,\n", ['Row 4: "ripe" is in column B']),
        ("Chalenge,Spaces\nHop,2\n", ['Row 1: no column is called "Chalenge"']),
        ("picture A,picture B,picture C,picture D\nowl,bat,fox,hen\n", ['Row 2: "pick one" needs']),
        ('challenge,spaces\n"Hop,2\nSing,3\nJump,1', ["Row 2: a quotation mark"]),
        ('challenge,answer\nAdd,"1,500"\n', ['Row 2: is "1,500" one number or two']),
        (workbook([["Pets"], ["#N/A"]]), ["row 2: a formula gave #N/A"]),
        ("Pets,Fish\ncat,cod\ndog,eel,ray\n", ['Row 3: "ray" is in column C']),
        ('Pets,Fish\n"cat,cod\ndog,eel\n', ["Row 2: a quotation mark"]),
        pytest.param(
            "Pets\ncafé\n".encode() + "thé\n".encode("cp1252"), ["Row 3 mixes"], marks=MIXED
        ),
        (
            "challenge,spaces,anwser\nHop,9\n\n,2\n",
            ['Row 1: no column is called "anwser"', "Row 2", "Row 4"],
        ),
        (
            "challenge,judged by\nHum,note\nSing,magic\n",
            ['Row 2: "count" needs', 'Row 3: "judged by"'],
        ),
        (CLEAN["pictures"].replace('"canoe, ferry"', "canoe"), ["Row 2", "must name 2"]),
        (
            CLEAN["pictures"].replace(",helicopter,Its", ",rocket,Its"),
            ['"rocket", which is no picture'],
        ),
        (workbook([["Days"], [datetime.date(2020, 1, 2)]]), ["row 2: a cell has become a date"]),
        (workbook([["Sums"], ["=1+1"], ["two"]]), ["Row 2: a formula"]),
        (b"PK\x03\x04 torn", ["not a workbook"]),
        (b"\x89PNG\r\n\0\0\1" + bytes(range(1, 99)), ["not text"]),
        ("", ["no cards"]),
    ],
    ids=lambda value: value[0][:20] if isinstance(value, list) else "",
)
def test_every_fault_is_listed_with_its_row(data, faults):
    with pytest.raises(BadInput) as refusal:
        deck(data)
    assert [fault for fault in faults if fault not in render(refusal.value)] == []


def test_past_a_limit_it_refuses():
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        bomb.writestr("xl/worksheets/sheet1.xml", bytes(101_000_000))
    shared = workbook([["x" * 30_000] * 100] * 40)
    for data in (
        out.getvalue(),
        shared,
        bytes(20_000_001),
        "challenge,spaces\n" + "hop,1\n" * 50_001,
    ):
        with refused("past the limit"):
            deck(data)


PIECES = st.sampled_from(
    [*',;"\n\r\t/{}[]= \0é', "challenge", "answer", "some", "1", "terms", "name"]
)


@settings(max_examples=400)
@given(
    st.sampled_from(
        [
            *(text.encode() for text in CLEAN.values()),
            (SAMPLES / "deck-1.json").read_bytes(),
            workbook(rows(CLEAN["themes"])),
            b"",
        ]
    ),
    st.integers(0, 9999),
    st.lists(PIECES).map("".join).map(str.encode) | st.binary(),
    st.sampled_from(["a.csv", "a.json", "a.toml"]),
)
def test_any_file_gives_a_deck_or_a_clear_error(sound, place, junk, name):
    at = place % (len(sound) + 1)
    with suppress(BadInput):
        found = deck(sound[:at] + junk + sound[at + 2 :], name)
        assert found.themes or found.challenges or found.pictures
        advice_on(found)
