"""What the voice says for what is written."""

import pytest
from hypothesis import given

from host.language.en.reading import guesses, spoken
from tests.support.strategies import ODD_TEXT


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("What is 17 - 8?", "What is seventeen minus eight?"),
        ("To win, what is 17-8?", "To win, what is seventeen minus eight?"),
        ("6 x 7 = ?", "six times seven equals what?"),
        ("(2+3) / 5", "(two plus three) divided by five"),
        ("2^8 and 9²", "two to the power of eight and nine squared"),
        ("Spain won 3-1.", "Spain won three to one."),
        ("For ages 8-12", "For ages eight to twelve"),
        ("It was -7°C.", "It was minus seven degrees Celsius."),
        ("2/3 of $18", "two thirds of eighteen dollars"),
        ("Add 2 1/4 and 1½", "Add two and a quarter and one and a half"),
        ("£3.05, €1 or $0.75", "three pounds five, one euro or seventy-five cents"),
        ("$2.5 million", "two point five million dollars"),
        ("12.5% of 1,024", "twelve point five percent of one thousand and twenty-four"),
        ("Who sailed in 1492?", "Who sailed in fourteen ninety-two?"),
        ("In 1905 or 2007?", "In nineteen oh five or two thousand and seven?"),
        ("1440 minutes", "one thousand four hundred and forty minutes"),
        ("1914-1918", "nineteen fourteen to nineteen eighteen"),
        ("A hit of the 1970s", "A hit of the nineteen seventies"),
        ("On 5 November", "On the fifth of November"),
        ("The 22nd, at 6:05 pm.", "The twenty-second, at six oh five PM."),
        ("1 kg at 30 km/h", "one kilogram at thirty kilometres per hour"),
        ("Louis XVI and Elizabeth I", "Louis the sixteenth and Elizabeth the first"),
        ("What did James I do?", "What did James the first do?"),
        ("Hop for 10s", "Hop for ten seconds"),
        ("World War II, Part III", "World War two, Part three"),
        ("What is XIX?", "What is X I X?"),
        ("St. Ives or Fleet St.?", "Saint Ives or Fleet Street?"),
        ("Dr. Seuss on Mt Etna", "Doctor Seuss on Mount Etna"),
        ("H2O, SO2 and HCl", "H two O, S-O two and H-C-L"),
        ("F#, O- and Q&A", "F-sharp, O-minus and Q and A"),
        ("10.0.0.7:80/pad", "one zero, dot zero, dot zero, dot seven, colon eight zero, slash pad"),
    ],
)
def test_written_text_is_said_as_people_say_it(written, said):
    assert spoken(written) == said


@pytest.mark.parametrize(
    "line",
    [
        "Malcolm X took vitamin C, and I mix it.",
        "Ben, Di, Xi, Liv, Al and Max.",
        "Mary I think, or the book I read.",
        "An X-ray of a T-rex, and/or a CD.",
        "Ave Maria. Is Sr a metal?",
        "From A to H. Go!",
    ],
)
def test_what_only_looks_like_a_numeral_or_an_abbreviation_is_left(line):
    assert spoken(line) == line


@pytest.mark.parametrize(
    "text", ["Run 400m", "Try 1250 now", "What is XIX?", "On 3/4", "Bury St Edmunds"]
)
def test_a_reading_that_could_be_another_is_a_guess(text):
    assert guesses(text)


def test_a_huge_number_is_read_digit_by_digit():
    assert spoken("7" * 5000) == " ".join(["seven"] * 5000)


@given(ODD_TEXT)
def test_no_number_is_lost_on_the_way_to_the_voice(text):
    assert spoken(f"{text} and 41 more").endswith(" forty-one more")
