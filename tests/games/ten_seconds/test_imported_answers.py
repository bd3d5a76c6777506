"""A right answer wins however it is said or written, and a wrong one near it does not."""

import csv

import pytest

from host.games.ten_seconds.judging import judge_for
from host.games.ten_seconds.rules.cards import Task
from tests.support.attempts import typed
from tests.support.messages import refused
from tests.support.sheets import deck_in


@pytest.fixture
def card(tmp_path):
    def imported(answer, judging="", count=""):
        with (path := tmp_path / "quiz.csv").open("w", encoding="utf-8", newline="") as file:
            header = ["challenge", "answer", "judged by", "count"]
            csv.writer(file).writerows([header, ["Answer", answer, judging, count]])
        return deck_in(path).challenges[0]

    return imported


def winners(card, lines):
    judge = judge_for(card, Task(answer=card.answer))
    return [line for line in lines if judge.tally(typed(line)).won]


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("12", "a dozen|one dozen|twelve eggs|12.", "two dozen|half a dozen|a baker's dozen|12.5"),
        ("6", "half a dozen|it's six", "a dozen|six and a half|minus six|six thousand|-6|$6.50"),
        ("24, 6", "two dozen and half a dozen", "a dozen, six"),
        ("180", "one eighty|a hundred and eighty", "eighty|1,180"),
        ("0", "zero|nought|nil|none", "0.5"),
        ("7.5", "seven and a half|7 1/2|7½|seven point five|7.50", "seven|75|a half|7.55"),
        ("2 1/4", "two and a quarter|2.25|2 1/4", "a quarter|two|2 3/4"),
        ("3/8", "three eighths|3/8|three over eight|3 out of 8", "three|38|five eighths|6/16"),
        ("1/3", "a third|one third|1/3", "two thirds|one and a third|3rd"),
        ("0.25", "a quarter|point two five|nought point two five|.25", "25|three quarters"),
        ("-40", "minus forty|negative 40|-40", "forty|minus fourteen"),
        ("75%", "seventy-five percent|75 per cent|75%|75", "seven percent|175%|75 dollars"),
        (
            "$6.20",
            "six dollars twenty|six twenty|$6.20|6 dollars and 20 cents|6.20",
            "six dollars|620|six pounds twenty|$6.25|twenty dollars",
        ),
        ("£5", "five pounds|five quid|£5.00|five", "five pounds fifty|£5.50|$5|5p"),
        (
            "384,403",
            "384403|384,403|three hundred and eighty-four thousand, four hundred and three"
            "|three hundred eighty four thousand four hundred three",
            "403 384|384|403",
        ),
        ("1,500,000", "1.5 million|one and a half million|a million and a half", "a million|15"),
        ("1815", "eighteen fifteen|1815|one thousand eight hundred fifteen", "1850|fifteen|1816"),
        ("1908", "nineteen oh eight|nineteen hundred and eight", "nineteen eighty"),
        ("2012", "twenty twelve|two thousand and twelve", "twenty|2011"),
        ("Nineteen Eighty-Four", "1984|nineteen eighty four", "1985"),
        ("The 1960s", "the sixties|nineteen sixties|60s|1960's", "1960|the 1860s|sixty"),
        ("1939-45", "1939 to 45|nineteen thirty-nine to forty-five|1939-45", "1939"),
        ("4-2", "four two|4 to 2|4-2", "two four|42"),
        ("21st", "twenty-first|the 21st", "first|thirty first"),
        ("14 July", "July the fourteenth|the 14th of July|July 14th", "July the fourth|July"),
        ("4:15", "four fifteen|quarter past four|4.15|4:15", "quarter to four|4:50"),
        ("7 pm", "seven PM|7 p.m.|seven in the evening|7pm", "7 am|seven in the morning|7:30 pm"),
        ("37°C", "37 degrees|thirty-seven degrees centigrade|37", "37°F|37 degrees Fahrenheit"),
        ("42 km", "forty-two kilometers|42km|42", "42 miles|42 m|42 km/h"),
        ("90 km/h", "ninety kilometres an hour|90 kph", "90 km|h"),
        ("007", "double oh seven|zero zero seven|007", "seventy"),
        (
            "George VI",
            "George the sixth|King George the 6th|George 6|george vi|George VI.",
            "George the fifth|George VII|george vii|George|George the sixteenth",
        ),
        ("Edward the Seventh", "Edward VII|Edward 7|Edward the 7th", "Edward the eleventh"),
        ("World War I", "the First World War|WW1|world war one", "World War II|second world war"),
        ("Apollo 13", "Apollo thirteen|Apollo XIII", "Apollo 30|Apollo thirty|Apollo"),
        ("Dr. Watson", "Doctor Watson|dr watson|Dr Watson", "Mister Watson"),
        ("Saint Lucia", "St. Lucia|it's St Lucia|st lucia", "Saint Kitts"),
        ("Mt Kenya", "Mount Kenya|Mt. Kenya", "Kenya"),
        ("Mrs. Hudson", "Missus Hudson|Mrs Hudson", "Hudson"),
        ("Wall St.", "Wall Street|wall st", "wall"),
        ("The Gambia", "Gambia|the Gambia", "Zambia"),
        ("Sahara", "the Sahara", "the Gobi"),
        ("A minor", "a minor", "minor|E minor"),
        ("CO2", "C O two|co2|CO₂|C-O-2", "CO|CO3"),
        ("H2O", "H two O|h2o|H 2 oh", "H2O2|D2O"),
        ("O2", "O two", "CO2"),
        ("Malcolm X", "malcolm x", "Malcolm ten|Malcolm the tenth"),
        ("Queen Mary II", "Mary the second|Queen Mary the 2nd", "Mary the first|Queen Mary"),
        ("June", "the 21st of June", "the 21st of July"),
        ("NaCl", "N A C L|nacl", "HCl"),
        ("C++", "C plus plus|c++|see plus plus", "C|C#|C sharp|C+"),
        ("C", "C|see", "C++|C sharp|C#|C-"),
        ("B-", "B minus|B negative|b-", "B|B+|A minus|D minus"),
        ("12 / 13", "twelve|13", "14"),
        ("C/K", "C|K", "S"),
        ("K/potassium", "K|potassium", "P"),
        ("Rock & roll", "rock and roll|rock & roll", "rock"),
    ],
)
def test_an_answer_wins_in_every_form_and_its_neighbours_do_not(card, answer, right, wrong):
    right, wrong = right.split("|"), wrong.split("|")
    assert winners(card(answer), right + wrong) == right


@pytest.mark.parametrize(
    ("answer", "judging", "count", "right", "wrong"),
    [
        ("James I, James II", "in order", "", "James the first, James 2", "James II, James I"),
        ("0.5, 5, -5", "in order", "", "a half, five, minus five", "five five five"),
        ("6, 12, 24", "in order", "", "half a dozen, a dozen, two dozen", "six, two dozen"),
        ("1,000, 2,000", "in order", "", "one thousand two thousand", "2000 1000"),
        ("F, F#, G", "in order", "", "F, F sharp, G", "F, F, G"),
        (
            "St Kitts, The Bahamas, Cuba",
            "some",
            "2",
            "Saint Kitts, Bahamas",
            "St Kitts, Saint Kitts",
        ),
        ("12, 2.5, 25", "some", "2", "a dozen and two and a half", "2.5, two point five"),
    ],
)
def test_forms_count_in_every_kind_of_judging(card, answer, judging, count, right, wrong):
    assert winners(card(answer, judging, count), [right, wrong]) == [right]


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("384,403", "384403"),
        ("1,234,567", "1234567"),
        ("$1,250", "$1250"),
        ("1, 2, 3", "1, 2, 3"),
        ("3,5,7", "3, 5, 7"),
        ("1,10,100,1000", "1, 10, 100, 1000"),
    ],
)
def test_commas_inside_a_number_part_nothing(card, written, stored):
    assert card(written).answer == stored


@pytest.mark.parametrize(
    ("written", "judging", "message"),
    [
        ("180,360", "", "one number or two"),
        ("111,222,333", "", "one number or several"),
        ("101,103", "in order", "one number or two"),
        ("5,50,1,000", "", "one number or several"),
        ("25/12/2020", "", "a date"),
    ],
)
def test_figures_that_could_be_read_two_ways_are_refused(card, written, judging, message):
    with refused(message):
        card(written, judging)
