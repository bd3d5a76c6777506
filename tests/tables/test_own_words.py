"""The host's own words are not taken for answers."""

from dataclasses import replace

import pytest

from host.hearing.utterance import Hypothesis, Utterance, Word
from host.language.en.reading import spoken
from host.tables.own_words import is_own, is_read_out


@pytest.mark.parametrize(
    ("line", "echo"),
    [("1492.", "1492"), ("$18.", "$18"), ("George VI.", "George the 6th"), ("125.", "125")],
)
def test_the_host_knows_its_echo_however_that_is_written(line, echo):
    heard = replace(Utterance.of_text(echo), start=10.1, end=11.0)
    assert is_own(heard, [(spoken(line), 10.0, 1.0)])
    assert not is_own(heard, [(spoken("1493."), 10.0, 1.0)])


def test_lines_that_a_screen_reader_says_are_not_answers():
    lines = [("Ben, 3. Cleo, accept or pass?", 2), ("Paused. Say go on, or: stop the game.", 5)]
    heard = [
        ("Ben 3", 1),
        ("accept or pass", 1),
        ("stop the game", 4),
        ("pass", 1),
        ("go on", 4),
        ("stop the game", 7),
    ]
    assert [is_read_out(Utterance.of_text(*each), lines) for each in heard] == [1, 1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("words", "start", "own"),
    [
        ("Pass.", 11.1, True),
        ("Accept", 10.1, True),
        ("Pass.", 10.1, False),
        ("Pass.", 11.6, False),
        ("No.", 11.1, False),
    ],
)
def test_the_hosts_own_words_are_known_by_when_they_come(words, start, own):
    heard = replace(Utterance.of_text(words), start=start, end=start + 0.35)
    assert is_own(heard, [("Accept or pass?", 10.0, 1.4)]) == own


@pytest.mark.parametrize("written", ["Two.", "2"])
def test_the_host_knows_its_own_number_however_it_is_written_or_ranked(written):
    hypotheses = (Hypothesis((), 0.6, -4.0), Hypothesis((Word(written),), 0.4, -0.3))
    said = [("Eve, 2.", 10.0, 0.9)]
    assert is_own(Utterance(hypotheses, 10.6, 11.0), said)
    assert not is_own(Utterance(hypotheses, 11.5, 11.9), said)


def test_a_word_that_ends_one_sentence_and_begins_the_next_is_the_hosts():
    said = [("Agree on two pictures.", 10.0, 1.5), ("Pictures are next.", 11.6, 1.5)]
    assert is_own(replace(Utterance.of_text("Pictures."), start=11.4, end=12.1), said)


@pytest.mark.parametrize(
    ("line", "words", "own"), [("Question time.", "Questions?", True), ("Yellow.", "Yes.", False)]
)
def test_the_plural_of_a_long_word_is_the_hosts_too(line, words, own):
    assert (
        is_own(replace(Utterance.of_text(words), start=10.1, end=10.6), [(line, 10.0, 1.0)]) == own
    )
