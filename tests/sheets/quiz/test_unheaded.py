"""A quiz or themes?"""

import json

import pytest

from tests.support.messages import refused
from tests.support.program import run
from tests.support.sheets import CLEAN, deck, quiz, told


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("young hare\tleveret\nyoung eel\telver\n", "young hare = leveret"),
        ("Greece,Athens\nSpain,Madrid\n", "Greece = Athens"),
        ("dogs\tperros\nhouse\tcasa\n", "dogs = perros"),
        ("English,French\ndog,chien\ncat,chat\n", "dog = chien"),
        ("Country,Capital\nPeru,Lima\nCuba,Havana\n", "Peru = Lima"),
        ("1\tuno\n2\tdos\n3\ttres\n", "1 = uno"),
        ("Riddles for owls,Replies\nWho?,me\nWhat?,it\n", "Who? = me"),
    ],
)
def test_a_sheet_that_could_be_either_is_settled_by_the_flag(text, first):
    with refused("Row 1: this sheet could be a quiz or themes.*--as quiz.*--as themes"):
        deck(text)
    assert quiz(text, read_as="quiz")[0][0] == first
    as_themes = deck(text, read_as="themes")
    assert (bool(as_themes.themes), as_themes.challenges) == (True, ())


@pytest.mark.parametrize(
    "text",
    [
        "Who barks?\tdog\nWho purrs?\tcat\n",
        "dog,Who barks?\ncat,Who purrs?\n",
        "Frage;Antwort\nWho barks?;dog\nWho purrs?;cat\n",
        "Pets\n\nWho barks?,dog\nWho purrs?,cat\n",
    ],
)
def test_questions_need_no_headings(text):
    assert quiz(text)[0] == ["Who barks? = dog", "Who purrs? = cat"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN["themes"],
        "Dog breeds,Fruit\npug,fig\ncorgi,plum\n",
        "Dinosaurs,Cheeses\nRaptor,Brie\nDiplodocus,Feta\n",
        "red,blue\ncherry,sky\nblood,\n",
        "Songs,Films\nWho are we,Dawn\nWhat a day,Dusk\n",
        "Verbs,Nouns\nanswer,question\nrun,dog\n",
        "School words\nquestion\nanswer\n",
        "Authors\nA. Milne\nB. Potter\n",
    ],
)
def test_themes_are_read_as_themes_without_a_word(text):
    assert told(text) == (deck(text, read_as="themes"), [])


@pytest.mark.parametrize(
    "top", ["Countries,Capitals\nPeru,Lima", "Animal,Baby\nfox,cub", "pets,fruit\ncat,fig"]
)
def test_themes_that_pair_off_are_read_with_a_warning(top):
    found, (warning,) = told(top)
    assert (len(found.themes), "--as quiz" in warning) == (2, True)
    assert len(deck(top, read_as="quiz").challenges) == 1


def test_the_flag_overrules_a_quizs_headings_but_not_a_games():
    assert list(deck("Front,Back\nbonnet,boot\n", read_as="themes").themes) == ["back", "front"]
    assert deck(CLEAN["challenges"], read_as="quiz") == deck(CLEAN["challenges"])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Who barks?,dog,cat\nWho purrs?,cat,dog\n", "Row 1: a quiz of more than two columns"),
        ("Who barks?\ndog\nWho purrs?\ncat\n", "Row 1: a quiz needs its questions in one column"),
        ("a,b\nc,d\ne,f,g\n", "Row 3: column C is neither the question nor the answer"),
        ("a,b\nc,\ne,f\n", 'Row 2: "c" has no answer'),
    ],
)
def test_a_fault_has_its_row_and_its_cause(text, fault):
    with refused(fault):
        deck(text, read_as="quiz")


def test_check_and_add_take_the_flag_and_the_json_reads_back(tmp_path):
    (path := tmp_path / "young.txt").write_text("hare\tleveret\neel\telver\n")
    assert run("decks", "add", str(path))[0] == 2
    assert run("decks", "add", str(path), "--as", "quiz")[1].startswith("Added young: 2 challenges")
    path.write_text(text := 'Q,A,B,C,Key\nWhich?,"1,000",5,-5,B\nWho?,,,,Ana\n')
    printed = run("decks", "check", str(path), "--json", "--as", "quiz")[1]
    assert [len(json.loads(printed)[name]) for name in ("challenges", "pictures")] == [1, 1]
    assert deck(printed, "again.json") == deck(text)
