"""For all that must count, something near it that must not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.language.en.numbers import in_figures, spelt
from host.referee import noises
from host.referee.repeats import Repeats
from host.referee.sequences import Counting, EachOf, InOrder
from host.referee.tally import Tally, Ticks
from host.speech import Attempt, Guess, Utterance, Word
from host.spelling import words
from host.store import decks
from host.talk.ten_seconds.judging import terms_of


def spoken(*readings, speech=5.0):
    """Each reading is a text, or a text and its share of belief."""
    pairs = [(each, 1.0) if isinstance(each, str) else each for each in readings]
    guesses = tuple(Guess(tuple(map(Word, text.split())), chance) for text, chance in pairs)
    return Attempt((Utterance(guesses),), knocks=0, speech=speech, over=True)


def typed(line):
    return Attempt((Utterance.of_text(line),), over=True)


def named(theme, attempt):
    terms, doubts = terms_of(decks.themes()[theme], 8).named(attempt)
    return list(terms), list(doubts)


def outcome(judge, attempt):
    tally = judge.tally(attempt)
    return "won" if tally.won else "ask" if tally.unsure else "lost"


def items(text):
    return [item.split("/") for item in text.split()]


@pytest.mark.parametrize(
    ("theme", "line", "terms"),
    [
        ("animals", "polar bear", ["polar bear"]),
        ("animals", "dog sea lion cat cow", ["dog", "sea lion", "cat", "cow"]),
        ("animals", "cat fish bull dog", ["cat", "fish", "bull", "dog"]),
        ("animals", "lamb, ram, sheep", ["lamb", "ram", "sheep"]),
        ("animals", "Wolves, ponies, mice, geese", ["wolf", "pony", "mouse", "goose"]),
        ("animals", "uh, what else, um, a girafe", ["giraffe"]),
        ("animals", "coat, hat, table, girl, bud, bar", []),
        ("countries", "come on help us", []),
        ("musical-instruments", "symbols", ["cymbal"]),
        ("vegetables", "leak", ["leek"]),
        ("colours", "red orange yellow green", ["red", "orange", "yellow", "green"]),
        ("countries", "The U.S.A., St. Lucia. Peru.", ["United States", "Saint Lucia", "Peru"]),
    ],
)
def test_terms(theme, line, terms):
    assert named(theme, typed(line)) == (terms, [])


def test_a_word_that_sounds_like_a_term_is_asked_about_and_not_counted():
    assert named("animals", spoken("dog, coat")) == (["dog"], ["coat"])
    assert named("animals", spoken(("dog, coat", 0.7), ("dog, goat", 0.3))) == (["dog"], ["goat"])


def test_a_term_written_by_ear_is_never_lost():
    terms, doubts = named("vegetables", spoken("call-wrappy"))
    assert len(terms + doubts) == 1


def test_an_open_theme_asks_about_everyday_words_and_whole_names():
    assert named("things-in-a-garden", typed("piano")) == ([], ["piano"])
    assert named("famous-people", typed("Adele, Zebulon Quist, Elvis"))[1] == ["zebulon quist"]


@pytest.mark.parametrize(
    ("answer", "attempt", "result"),
    [
        ("4 4 7", spoken("double four, seven"), "won"),
        ("9 4 1 7", spoken("9417"), "won"),
        ("9 4 1 7", spoken("Nine, for, one, seven."), "won"),
        ("9 4 1 7", spoken("7, 1, 4, 9"), "lost"),
        ("9 4 1 7", spoken("9, 4, 7"), "ask"),
        ("9 4 1 7", typed("9 4 7"), "lost"),
        ("9 4 1 7", spoken(("9 5 1 7", 0.6), ("9 4 1 7", 0.4)), "won"),
        ("9 4 1 7", spoken(""), "lost"),
        ("22 21 20 19", spoken("twenty two twenty-one, twenty, uh, nineteen"), "won"),
        ("22 21 20 19", spoken("22212019"), "won"),
        ("40 80 160", spoken("forty eighty a hundred and sixty"), "won"),
        ("3 6 9 12", spoken("3 6 9 11 9 12"), "won"),
        ("3 6 9 12", spoken("3 4 5 6 7 8 9 10 11 12"), "ask"),
        ("F R O G", spoken("F-R-O-G"), "won"),
        ("F R O G", spoken("eff are oh gee"), "won"),
        ("F R O G", spoken("Frog."), "ask"),
        ("F R O G", typed("f r o o g"), "ask"),
        ("F R O G", typed("f r u g"), "lost"),
        ("B A L L", spoken("B, A, double L"), "won"),
        ("June May April", typed("june july may april"), "ask"),
    ],
)
def test_sequences(answer, attempt, result):
    assert outcome(InOrder(items(answer)), attempt) == result


@pytest.mark.parametrize(
    ("answer", "attempt", "result"),
    [
        ("16 52", spoken("fifty-two and sixteen"), "won"),
        ("16 52", spoken("16, 53"), "lost"),
        ("16 52", spoken("60, 52"), "ask"),
        ("7", typed("27"), "lost"),
        ("4 3", typed("34"), "lost"),
        ("7", typed("1 2 3 4 5 6 7 8"), "ask"),
        ("cold/chilly small", typed("chilly and small"), "won"),
        ("cold/chilly small", typed("icy, small"), "ask"),
        ("cold/chilly small", typed("small"), "lost"),
        ("cold/chilly small", typed("small, cold"), "ask"),
    ],
)
def test_answers_in_any_order(answer, attempt, result):
    assert outcome(EachOf(items(answer)), attempt) == result


@pytest.mark.parametrize(
    ("attempt", "result"),
    [
        (spoken("1 2 3 4 5 6 7 8"), "won"),
        (spoken("one, two, two, four, five, come on, seven, eight!"), "won"),
        (spoken("12345678"), "won"),
        (spoken("eight"), "ask"),
        (spoken("one two three four five six seven"), "ask"),
        (spoken("one two three"), "lost"),
    ],
)
def test_counting_aloud(attempt, result):
    assert outcome(Counting(8), attempt) == result


@pytest.mark.parametrize(
    ("attempt", "result"),
    [
        (typed("wobbly walrus " * 6), "won"),
        (typed("wobbly walrus " * 5), "lost"),
        (spoken("Wobbly wall russ, wobly walrus. " * 3), "won"),
        (spoken("wobbly walrus " * 30, speech=1.5), "ask"),
        (spoken("Wobbly walrus.", speech=6), "ask"),
        (spoken("Wobbly walrus.", speech=1), "lost"),
    ],
)
def test_a_repeated_phrase_is_held_to_the_time_that_it_took(attempt, result):
    assert outcome(Repeats("wobbly walrus", 6), attempt) == result


@pytest.mark.parametrize(
    ("phrase", "attempt"),
    [
        ("jolly blue jelly", typed("jolly jelly " * 4)),
        ("jolly blue jelly", spoken("jolly jelly " * 4)),
        ("fresh fried flies for Friday", typed("flesh flied fries for fly day " * 4)),
    ],
)
def test_a_phrase_with_a_word_missing_or_typed_wrongly_goes_to_the_referee(phrase, attempt):
    assert outcome(Repeats(phrase, 4), attempt) == "ask"


def test_a_term_that_is_cut_short_goes_to_the_referee():
    cakes = terms_of(decks.themes()["cakes-and-puddings"], 2)
    assert cakes.tally(typed("trifle, wedding")).doubts == ("wedding",)


@pytest.mark.parametrize(
    ("judge", "attempt", "result"),
    [
        (noises.Claps(20), Attempt(knocks=20), "won"),
        (noises.Claps(20), Attempt(knocks=18), "ask"),
        (noises.Claps(20), Attempt(knocks=6), "lost"),
        (noises.Claps(3), typed("clap clap clap"), "won"),
        (noises.Note(7), Attempt(knocks=0, note=7.1), "won"),
        (noises.Note(7), Attempt(knocks=0, note=6.9), "ask"),
        (noises.Note(7), typed(""), "ask"),
        (noises.Silence(), Attempt(knocks=0), "lost"),
        (noises.Silence(), Attempt(knocks=0, over=True), "won"),
        (noises.Silence(), Attempt(knocks=0, speech=1, over=True), "ask"),
        (noises.Silence(), typed(""), "won"),
        (noises.Silence(), typed("ha"), "lost"),
    ],
)
def test_noises(judge, attempt, result):
    assert outcome(judge, attempt) == result


@given(st.integers(0, 999))
def test_a_spelt_number_reads_back(number):
    assert in_figures(words(spelt(number))) == [str(number)]


@given(st.text(max_size=40))
def test_no_text_upsets_a_judge(text):
    judges = [InOrder(items("1 2")), InOrder(items("A B")), EachOf(items("cold")), Counting(5)]
    for judge in [*judges, Repeats("red jelly", 3), terms_of(decks.themes()["months"], 8)]:
        assert 0 <= judge.tally(typed(text)).count <= 8


def test_each_new_term_ticks_once_and_one_that_ticked_is_never_just_dropped():
    readings = ["owl", "owl cat", "owl", "owl cat fox", "owl fox", "owl fox bee", "owl ox bee"]
    tallies = [Tally(len(terms), 8, terms=tuple(terms)) for terms in map(str.split, readings)]
    ticks = Ticks()
    assert list(map(ticks.due, tallies)) == [1, 1, 0, 1, 0, 1, 0]
    assert ticks.honoured(tallies[-1]).doubts == ("cat",)
