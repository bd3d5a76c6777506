"""A family's own cards, saved as people really save them."""

import csv
import datetime
import io
import json
import shutil
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.data import BUNDLED
from host.errors import BadInput
from host.games.pawns import Needs
from host.games.ten_seconds.cards import Task
from host.sheets import advice, reading, templates
from host.speech import Attempt, Utterance
from host.store import own_decks, people, themes
from host.talk.table import Stop
from host.talk.ten_seconds.judging import judge_for
from tests.rigging import greeted, resumed
from tests.test_command_line import SAMPLES, run

CLEAN = {
    kind: (BUNDLED / f"cards/templates/{kind}.csv").read_text("utf-8") for kind in templates.KINDS
}
CLEAN["themes"] = CLEAN["themes"].replace("pillow", "canapé")
CLEAN["pictures"] = CLEAN["pictures"].translate(dict.fromkeys(map(ord, "🛶🛴🚁⛴\ufe0f")))


def deck(data, name="deck.csv"):
    return reading.understood(data.encode() if isinstance(data, str) else data, name)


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


def test_what_the_templates_mean():
    found = deck(workbook(*map(rows, CLEAN.values())))
    assert found.themes["things-in-a-tent"].terms.splitlines()[1:3] == [
        "torch, flashlight",
        "canapé",
    ]
    assert [(card.judging, card.value) for card in found.challenges][1:3] == [
        ("order", 3),
        ("each", 1),
    ]
    assert found.pictures[0].three.answer == ("canoe", "scooter", "ferry")
    assert list(advice.warnings(found)) == []


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("kind", templates.KINDS)
def test_a_template_reads_back_and_replaces_no_file(tmp_path, kind, ending):
    templates.write(kind, path := tmp_path / f"deck.{ending}")
    assert reading.read(path) == reading.read(BUNDLED / f"cards/templates/{kind}.csv")
    with pytest.raises(BadInput, match="exists"):
        templates.write(kind, path)


def test_our_own_formats_are_read(tmp_path):
    ours = BUNDLED / "cards"
    assert reading.read(ours / "themes/months.toml").themes["months"].size == 12
    assert reading.read(next(ours.glob("four-pictures/deck/*"))).pictures
    assert len(reading.read(ours / "ten-seconds/deck.toml").challenges) == 78
    (tmp_path / "all.xlsx").write_bytes(workbook(*map(rows, CLEAN.values())))
    printed = run("decks", "check", str(tmp_path / "all.xlsx"), "--json")[1]
    assert deck(printed, "again.json") == reading.read(tmp_path / "all.xlsx")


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
    assert [fault for fault in faults if fault not in str(refusal.value)] == []


def test_what_will_not_play_by_ear_is_warned_of():
    pictures = CLEAN["pictures"].replace("canoe", "cherry").replace("scooter", "sherry")
    long = [["challenge", "spaces"], ["hop " * 40, "1"]]
    told = " ".join(advice.warnings(deck(workbook([["Pets"], ["cat"]], long, rows(pictures)))))
    for warning in (
        "fewer than eight terms",
        "too long to read out",
        '"cherry" and "sherry" sound',
    ):
        assert warning in told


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
        with pytest.raises(BadInput, match="past the limit"):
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
        list(advice.warnings(found))


def test_a_deck_is_added_heard_listed_and_removed_and_a_failed_import_changes_nothing(
    tmp_path, home
):
    (path := tmp_path / "Camp.csv").write_text(CLEAN["themes"], "utf-8")
    assert run("decks", "add", str(path))[1].startswith("Added camp: 2 themes.")
    path.write_text("Pets,Pets\ncat,dog\n")
    assert run("decks", "add", str(path))[0] == 2
    heard = run(
        "hear", "--for", "theme:things-in-a-tent", "--text", typed="canape, flashlight, torch"
    )
    assert json.loads(heard[1])["answers"] == ["canapé", "torch"]
    assert run("decks", "list")[1] == "camp: 2 themes\n"
    assert "no cards for four-pictures" in run("four-pictures", "--deck", "camp")[2]
    assert [run("decks", "remove", "Camp")[0] for _ in range(2)] == [0, 2]


def cards_read(table):
    return [line["text"] for line in table.all("say") if line["text"].startswith("For ")]


def played(**wishes):
    table = greeted(players=("Ana", "Ben"), track=200, **wishes)
    for _ in range(60):
        table.say(*table.options[:1] or [""])
    return table


def test_a_deck_of_version_1_plays_alone_or_mixed_with_ours(home):
    (home / "decks").mkdir(parents=True)
    shutil.copy(SAMPLES / "deck-1.json", home / "decks/ours-deck.json")
    own = {card.text for card in own_decks.read("ours").challenges} | {"name eight of one theme."}
    assert {line.partition(": ")[2] for line in cards_read(played(decks=("ours",)))} == own
    assert len(set(cards_read(played(decks=("ours",), mixed=True)))) > len(own)
    pictures = played(game="four-pictures", decks=("ours",)).all("pictures")
    assert {name for shown in pictures for name in shown["pictures"]} >= {"canoe"}


def test_a_short_theme_can_be_won_and_its_game_outlives_the_deck(home):
    own_decks.add("few", deck("Moons\nIo\nEuropa\nTitan\n"))
    table = greeted(players=("Ana", "Ben"), seed=119, decks=("few",)).say("accept")
    assert "Your theme is moons. You need only 3." in table.reply
    assert table.say("titan, io, europa").verdicts == [("Ana", True)]
    table.say("undo", "try again", Stop)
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
