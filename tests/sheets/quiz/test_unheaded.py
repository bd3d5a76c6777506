"""A quiz or themes?"""

import json

import pytest

from tests.support.messages import refused
from tests.support.program import run
from tests.support.sheets import CLEAN, deck, quiz, told, workbook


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
        ("Who barks?\ndog\nWho purrs?\n", "Row 1: a quiz needs its questions in one column"),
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


WORDS = [("dog", "chien", "noun"), ("cat", "chat", "noun"), ("run", "courir", "verb")]


@pytest.mark.parametrize("times", [1, 9])
@pytest.mark.parametrize(
    "form", ["{0},{1},{2}", "{0}\t{1}\t{2}\teasy", "{2};{0};{1}", "{0},{2},{1}", "{0},{1},unit 1"]
)
def test_a_column_that_repeats_a_few_values_is_no_theme(form, times):
    words = [(a + "x" * n, b + "x" * n, c) for n in range(times) for a, b, c in WORDS]
    text = "\n".join(form.format(*each) for each in words)
    with refused("Row 1: this sheet could be a quiz or themes.*--as quiz"):
        deck(text)
    asked, warnings = quiz(text, read_as="quiz")
    assert asked == [f"{a} = {b}" for a, b, _ in words]
    assert "neither the question nor the answer" in warnings[0]


def test_a_column_of_right_letters_is_not_dropped():
    text = "young hare,kid,leveret,B\nyoung eel,cub,elver,B\nyoung cow,calf,pup,A\n"
    with refused("Row 1: .*For a quiz, head its columns"):
        deck(text)
    with refused("Row 1: a quiz of more than two columns"):
        deck(text, read_as="quiz")


def test_answers_under_their_questions_are_read_with_the_flag():
    text = "Who barks?\ndog\nWho purrs?\ncat\n"
    with refused("--as quiz"):
        deck(text)
    assert quiz(text, read_as="quiz") == (["Who barks? = dog", "Who purrs? = cat"], [])


def test_questions_with_no_answers_are_not_sent_to_the_quiz_flag():
    with refused("Row 1: these look like questions"):
        deck("Who barks?\nWho purrs?\n")


def test_a_flag_that_is_not_enough_comes_with_what_is_left():
    with refused('With --as quiz, there is more to mend. Row 3: "e" has no answer'):
        deck("a,b\nc,d\ne,\ng,h\ni,j\nk,l\n")


def test_the_flag_leaves_a_workbooks_other_sheets_alone():
    pairs = [["hare", "leveret"], ["eel", "elver"]]
    themes = [["Pets", "Fruit", "Trees"], ["cat", "fig", "oak"]]
    found = deck(workbook(pairs, themes), read_as="quiz")
    assert (len(found.challenges), len(found.themes)) == (2, 3)
    found = deck(workbook(pairs, [["question", "answer"], ["Who?", "me"]]), read_as="themes")
    assert (len(found.challenges), list(found.themes)) == (1, ["hare", "leveret"])
