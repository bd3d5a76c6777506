"""What the voice says for what is written."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.hearing.own_words import is_own
from host.language.en.reading import guesses, spoken
from host.sheets import advice, reading
from host.speech import Utterance
from host.voice.playlist import Playlist
from host.voice.speaker import Speaker

ODD_TEXT = st.lists(
    st.sampled_from(
        [
            *"0123456789 ,.-/:+x^=%$£°#'½²√&٣",
            *("00", "19", "th", "s", "m", "St", "V", "I", "Henry ", " and ", " May", "pm", "half"),
            *(" dozen", " point ", " hundred", " over ", "minus ", " dollars ", " million"),
        ]
    ),
    max_size=14,
).map("".join)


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


def test_a_line_is_cut_into_sentences_after_it_is_read_and_keeps_its_caption():
    playlist, line = Playlist(16000), "Is St. Kitts 3.5 km? Ask Mr. J. R. Fox."
    Speaker(playlist).say(line, str)
    clips = playlist.clear()
    assert [clip.sentence for clip in clips] == [
        "Is Saint Kitts three point five kilometres?",
        "Ask Mister J.R Fox.",
    ]
    assert {clip.line for clip in clips} == {line}


@pytest.mark.parametrize(
    ("line", "echo"),
    [("1492.", "1492"), ("$18.", "$18"), ("George VI.", "George the 6th"), ("125.", "125")],
)
def test_the_host_knows_its_echo_however_that_is_written(line, echo):
    heard = replace(Utterance.of_text(echo), start=10.1, end=11.0)
    assert is_own(heard, [(spoken(line), 10.0, 1.0)])
    assert not is_own(heard, [(spoken("1493."), 10.0, 1.0)])


def test_checking_a_deck_shows_only_the_readings_that_are_guesses(tmp_path):
    sure = ("Who sailed in 1492?", "What is 2/3 of $18?", "Who followed George VI?", "Add 5 + 6")
    rows = [f"Answer,{question},1492" for question in (*sure, "Explain 5-2")]
    (path := tmp_path / "quiz.csv").write_text("\n".join(["challenge,question,answer", *rows]))
    (warning,) = advice.warnings(reading.read(path))
    assert '"Explain 5-2" will be read as "Explain five to two"' in warning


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
