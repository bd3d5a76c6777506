"""Warnings about a family's cards that will not play well by ear."""

from tests.support.sheets import CLEAN, advice_on, deck, deck_in, rows, workbook


def test_a_familys_card_that_cannot_be_said_in_time_gets_a_warning():
    sheet = "challenge,judged by,answer,count\n" + "".join(
        f"Say it {n} times,repeat,a duck in a red truck,{n}\n" for n in (4, 5)
    )
    assert advice_on(deck(sheet)) == [
        'The challenge "Say it 5 times." takes about 11 seconds to say. Shorten it, or allow 20.'
    ]


def test_what_will_not_play_by_ear_is_warned_of():
    pictures = CLEAN["pictures"].replace("canoe", "cherry").replace("scooter", "sherry")
    long = [["challenge", "spaces"], ["hop " * 40, "1"]]
    told = " ".join(advice_on(deck(workbook([["Pets"], ["cat"]], long, rows(pictures)))))
    for warning in (
        "fewer than eight terms",
        "too long to read out",
        '"cherry" and "sherry" sound',
    ):
        assert warning in told


def test_checking_a_deck_shows_only_the_readings_that_are_guesses(tmp_path):
    sure = ("Who sailed in 1492?", "What is 2/3 of $18?", "Who followed George VI?", "Add 5 + 6")
    rows = [f"Answer,{question},1492" for question in (*sure, "Explain 5-2")]
    (path := tmp_path / "quiz.csv").write_text("\n".join(["challenge,question,answer", *rows]))
    (warning,) = advice_on(deck_in(path))
    assert '"Explain 5-2" will be read as "Explain five to two"' in warning
