"""What an utterance means in answer to a question."""

import math
import pickle
import weakref
from collections import defaultdict
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.hearing.recognisers.whisper.priors import PRIORS
from host.hearing.utterance import FLAT_PRIORS, Hypothesis, Utterance, Word
from host.language.grammar import Grammar
from tests.support.interpreter import BOOK, SEATS, interpreter_for, meant
from tests.support.utterances import decoded

FILLED = {
    "{player}": "ben",
    "{name}": "kwame",
    "{number}": "nine",
    "{anyone}": "green",
    "{words}": "oca",
}
QUESTIONS = [(group,) for group in BOOK.groups] + [
    ("yes-no", "referee"),
    ("yes-no", "bonus"),
    ("wager", "coin"),
]


@pytest.mark.parametrize("groups", QUESTIONS, ids="+".join)
def test_each_phrasing_has_its_one_meaning(groups):
    answers = [phrase for group in groups for phrase in BOOK.answers(group)]
    commands = BOOK.commands(setting_up=True)
    for phrases in (answers, commands):
        meanings = defaultdict(set)
        for phrase in phrases:
            meanings[phrase.words].add(phrase.meaning)
        assert not {words: each for words, each in meanings.items() if len(each) > 1}
    grammar = Grammar([*answers, *commands, *BOOK.padding()], SEATS)
    taken = {phrase.words for phrase in answers}
    for phrase in [*answers, *(each for each in commands if each.words not in taken)]:
        text = " ".join(FILLED.get(word, word) for word in phrase.words)
        assert [m.name for m in grammar.parse(text).meanings] == [phrase.meaning], text


@pytest.mark.parametrize(
    ("meaning", "lines"),
    [
        (
            "accept",
            "sure;Go on then.;um, yeah, I'll take it;Except.;acept;OK!;"
            "I won't pass;pass, no wait, accept;let me take it;give it to me;I wanna do it",
        ),
        (
            "pass",
            "no way;give it to Green;No way, pass.;yeah, I'll pass;I won't take it;nah, too hard;"
            "let Ben have it;I'll pass this time;I don't wanna",
        ),
        ("undo", "hey host, undo;oh, undo that"),
        ("counts", "No, that counts!"),
        ("does-not-count", "that doesn't count"),
        ("leave green", "Ben is leaving;Ben's leaving"),
        ("coins green", "Ben's coins;what are Green's coins"),
        ("time yellow 20", "give Shivon twenty seconds"),
        ("add Kwame", "Kwame wants to play;Kwame's joining;can Kwame play"),
        (
            None,
            "I can't believe you passed;pass the salt;past;path;accept or pass;um;go on, Ben;"
            "he said yes;Ben is cheating;add some salt;who wants to play;I know",
        ),
    ],
)
def test_an_offer_as_people_answer_it(meaning, lines):
    assert {line: meant(line, "offer") for line in lines.split(";")} == dict.fromkeys(
        lines.split(";"), meaning
    )


def test_a_phrase_means_what_the_question_makes_it_mean():
    assert [meant("go on", group) for group in ("offer", "paused", "partner")] == [
        "accept",
        "resume",
        "go-on",
    ]
    assert meant("that counts", "yes-no", "referee") == "yes"


@pytest.mark.parametrize("line", ["Ana", "Anna", "red", "I pick Ana", "um, with Arna please"])
def test_a_player_by_name_colour_or_sound(line):
    assert meant(line, "partner") == "player red"


def test_split_belief_is_a_doubt_and_not_an_answer():
    torn = Utterance(
        (
            Hypothesis((Word("Yes."),), 0.5, -0.7, PRIORS),
            Hypothesis((Word("No."),), 0.45, -0.8, PRIORS),
        )
    )
    reading = interpreter_for("yes-no").read(torn)
    assert (reading.meaning, [doubt.name for doubt in reading.doubts]) == (None, ["yes", "no"])


@pytest.mark.parametrize(("fit", "woken"), [(-2.5, True), (-6.0, False)])
def test_a_wake_phrase_that_the_recogniser_half_heard_counts(fit, woken):
    bare, whole = (
        Utterance.of_text(text).hypotheses[0].words for text in ("undo", "hey host undo")
    )
    heard = Utterance((Hypothesis(bare, 0.8, -1.0, PRIORS), Hypothesis(whole, 0.2, fit, PRIORS)))
    assert interpreter_for("offer").read(heard).woken == woken


def test_a_listener_is_freed_with_no_help_from_the_collector():
    asked = interpreter_for("offer")
    expected = asked.expectation
    assert asked.is_ready(replace(decoded({"pass": 0.9}), final=False))
    left = weakref.ref(asked)
    del asked
    assert (left(), bool(expected.labels)) == (None, True)


def test_the_recogniser_is_never_prompted_with_an_answer():
    for name, context in BOOK.contexts.items():
        groups = [name] if name in BOOK.groups else ["yes-no"]
        assert meant(context, *groups) is None


@given(st.text(max_size=60))
def test_no_text_upsets_the_grammar(text):
    meaning = meant(text, "offer")
    assert meaning is None or meaning.split()[0] in {
        "accept",
        "pass",
        *(phrase.meaning for phrase in BOOK.commands()),
    }


def test_an_expectation_is_plain_data():
    expected = interpreter_for("offer").expectation
    assert vars(pickle.loads(pickle.dumps(expected))) == vars(expected)


@pytest.mark.parametrize(
    ("text", "early"), [("I'll pass", True), ("repeat", True), ("I'll", False), ("the salt", False)]
)
def test_of_an_interim_result_and_its_unchanged_final_exactly_one_is_ready(text, early):
    heard, is_ready = decoded({text: 0.9}), interpreter_for("offer").is_ready
    assert is_ready(replace(heard, final=False)) == early
    assert is_ready(replace(heard, revises=True, unchanged=True)) != early
    assert is_ready(replace(heard, revises=True))


@pytest.mark.parametrize(("second", "ready"), [("yes", True), ("hat", False)])
def test_silence_is_ready_only_where_an_answer_is_likelier(second, ready):
    assert interpreter_for("yes-no").is_ready(decoded({"": 0.1, second: 0.7})) == ready


@pytest.mark.parametrize(
    ("group", "text", "prior"),
    [
        ("offer", "pass", 3.7),
        ("offer", "repeat", 2.5),
        ("offer", "of course", 1.4),
        ("offer", "um, okay", 0.0),
        ("offer", "okay", -0.3),
        ("offer", "hey host, pass", 6.2),
        ("wager", "one", 3.7),
        ("wager", "to", 1.4),
    ],
)
def test_belief_follows_the_priors_of_the_recogniser(group, text, prior):
    heard, odds = decoded({text: 0.8}), 4 * math.exp(prior)
    assert interpreter_for(group).read(heard).confidence == pytest.approx(odds / (1 + odds))
    flat = Utterance((replace(heard.hypotheses[0], priors=FLAT_PRIORS),))
    assert interpreter_for(group).read(flat).confidence == pytest.approx(0.8)


@pytest.mark.parametrize(("posterior", "meaning"), [(0.02, None), (0.6, "ready")])
def test_the_first_word_of_a_clear_sentence_is_not_taken_for_the_whole(posterior, meaning):
    whole, scrap = (
        Utterance.of_text(t).hypotheses[0].words for t in ("Ready meals are on offer", "Ready")
    )
    both = (
        Hypothesis(whole, 1 - posterior, -0.5, PRIORS),
        Hypothesis(scrap, posterior, -2.5, PRIORS),
    )
    heard = Utterance(tuple(sorted(both, key=lambda each: -each.posterior)))
    meant = interpreter_for("ready").read(heard).meaning
    assert (meant and meant.name) == meaning
