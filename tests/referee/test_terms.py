"""Terms of a theme. For all that must count, something near it that must not."""

import pytest

from host.referee import sound_index, term_index
from host.referee.lexicon import Theme
from host.referee.terms import for_theme
from host.store import themes
from tests.support.attempts import spoken, typed


def named(theme, attempt):
    terms, doubts = for_theme(themes.bundled()[theme], 8).named(attempt)
    return list(terms), list(doubts)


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


def theme(*terms):
    return for_theme(Theme(name="things", scope="open", terms="\n".join(terms)), 8)


@pytest.mark.parametrize(
    ("line", "terms", "doubts"),
    [
        ("C, C++, C#", ("C", "C++", "C#"), ()),
        ("c plus plus c sharp c", ("C++", "C#", "C"), ()),
        ("A+ A- O+", ("A+", "A-", "O+"), ()),
        ("A positive, a minus, oh positive", ("A+", "A-", "O+"), ()),
        ("C plus plus, C++", ("C++",), ()),
        ("F#, B minus", (), ("f#", "b minus")),
        ("Mrs. Tiggy, Kinks, Richard the third", ("Mrs Tiggy", "The Kinks", "Richard III"), ()),
        ("Richard II", (), ("richard ii",)),
    ],
)
def test_terms_that_differ_by_a_symbol_or_a_numeral_are_different_terms(line, terms, doubts):
    judge = theme("C", "C++", "C#", "A+", "A-", "O+", "Mrs Tiggy", "The Kinks", "Richard III")
    assert judge.named(typed(line)) == (terms, doubts)


@pytest.mark.parametrize(
    "line",
    [
        "1/2, 1 1/2, 0.5, 50%, 5, Peter, Paul & Mary",
        "a half, one and a half, point five, fifty per cent, five, Peter Paul and Mary",
    ],
)
def test_a_theme_may_have_fractions_and_names_with_a_comma(line):
    terms = ("1/2", "1 1/2", "0.5", "50%", "5", "Peter Paul & Mary")
    assert theme(*terms).named(typed(line)) == (terms, ())


def test_a_long_list_is_searched_without_phonemising_all_of_it(monkeypatch):
    sounded, sound_of = set(), sound_index.sound_of
    monkeypatch.setattr(sound_index, "sound_of", lambda way: sounded.add(way) or sound_of(way))
    parts = [one + other for one in "bdfklmnprst" for other in "aio"]
    filler = [a + b + c for a in parts for b in parts for c in parts[:6]]
    named = theme(*filler, "phoenix", "cymbal").named(typed("feenix, symbol"))
    assert named.terms == ("phoenix", "cymbal")
    assert len(sounded) < len(filler) / 10


def test_a_long_list_of_numbered_terms_is_read_only_as_far_as_needed(monkeypatch):
    read, ways_of = [], term_index.ways_of
    monkeypatch.setattr(term_index, "ways_of", lambda way: read.append(way) or ways_of(way))
    rooms = theme(*(f"Room {n}" for n in range(9000)))
    named = rooms.named(typed("room 8712, room nineteen eighty-four, room 9001"))
    assert named.terms == ("Room 8712", "Room 1984")
    assert len(read) < 900


def test_the_recogniser_is_told_the_theme_and_none_of_its_terms():
    judge = for_theme(Theme(name="pets", scope="open", terms="cat\ndog"), 2)
    assert judge.expectation.context == "Name some pets."
    assert judge.tally(typed("dogs, cat")).won
