"""The classifier, its examples, and the sentence model under it."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from host.cli.fetching import fetch
from host.cli.optional_models import SentenceLoader
from host.dialogue.question import Question
from host.games.four_pictures.answers.group import group_answers
from host.hearing.utterance import Utterance
from host.language.interpreter import AnswerSet
from host.language.sentences.classifier import WEIGHTS
from host.language.sentences.cues import CHOICE, cues_of
from host.language.sentences.decision import REMARKS
from host.language.sentences.wordpiece import WordPiece
from host.session.players.asking import NAMES
from scripts.bench import understanding
from scripts.intents.examples import digest, examples
from tests.support.interpreter import BOOK, SEATS
from tests.support.utterances import decoded

LABELS = {each.label for each in examples()}


def test_the_weights_are_those_of_the_examples():
    with np.load(WEIGHTS) as weights:
        assert weights["digest"] == digest(), "run scripts/train"
        assert set(weights["labels"]) == LABELS


def test_each_label_means_something():
    commands, groups = set(cues_of(BOOK).slots), {label.partition(".")[0] for label in LABELS}
    answers = {f"{g}.{phrase.meaning}" for g in BOOK.groups for phrase in BOOK.answers(g)}
    implied = {label for group in (*groups, *BOOK.groups) for label in cues_of(BOOK).implied(group)}
    assert implied - LABELS == set()
    assert set().union(*map(cues_of(BOOK).invited, BOOK.groups)) <= commands & LABELS
    unknown = LABELS - commands - answers - implied - {*REMARKS, "other"}
    assert [label for label in unknown if not label.endswith(f".{CHOICE}")] == []


@pytest.fixture(scope="module")
def model():
    fetch(SentenceLoader.name)
    return SentenceLoader()


@pytest.mark.long
def test_words_are_cut_as_the_models_own_tokenizer_cuts_them(model):
    said = ["i", "'", "ll", "take", "brolly", ",", "falafel", "?"]
    assert WordPiece(fetch(SentenceLoader.name)).ids(said) == [
        101,
        1045,
        1005,
        2222,
        2202,
        22953,
        9215,
        1010,
        6904,
        2721,
        7959,
        2140,
        1029,
        102,
    ]


@pytest.mark.long
@pytest.mark.parametrize(
    ("groups", "text", "meaning"),
    [
        ("offer", "not with my knees", "pass"),
        ("offer", "I'll give it a whirl", "accept"),
        ("offer", "I can't believe you passed", None),
        ("offer", "pass the salt", None),
        ("offer", "Ben has a bad hip", "without-standing green"),
        ("offer", "can you speak German?", "unsupported"),
        ("offer", "hey host, you're going much too fast", "slower"),
        ("yes-no referee", "Yes, that's correct", "yes"),
        ("yes-no referee", "that is not true", "no"),
        ("yes-no referee", "maybe, I didn't see", "undecided"),
        ("yes-no referee", "hang on, pizza's here", "pause"),
        ("yes-no referee", "wait, she wasn't ready", "try-again"),
    ],
)
def test_sentences_that_no_rule_covers(model, groups, text, meaning):
    question = Question("", answers=AnswerSet(tuple(groups.split())))
    read = question.interpreter(BOOK, SEATS, BOOK.commands(), model=model).read
    meant = read(Utterance.of_text(text)).meaning
    assert (meant and " ".join([meant.name, *meant.details])) == meaning


def read_aloud(model, answers, heard):
    return Question("", answers=answers).interpreter(BOOK, SEATS, (), model=model).read(heard)


@pytest.mark.long
def test_names_are_taken_though_their_spelling_is_in_doubt(model):
    heard = decoded({f"Tonight you've got Helen and {name}.": 0.3 for name in ("Freya", "Freyr")})
    assert read_aloud(model, NAMES, heard).meaning.details[::3] == ("Helen", "Freya")


@pytest.mark.long
def test_an_age_stays_with_the_last_name(model):
    question = Question("", answers=NAMES)
    read = question.interpreter(BOOK, {}, BOOK.commands(setting_up=True), model=model).read
    meant = read(Utterance.of_text("Put down Omar, and then Zara, she's only nine."))
    assert (meant.meaning.details, meant.also) == (("Omar", "", "", "Zara", "9", ""), None)


@pytest.mark.long
def test_a_sentence_is_not_bent_into_a_phrase_that_means_its_opposite(model):
    heard = decoded({"I'll give it a bash.": 0.75, "I'll give it to Bash.": 0.14})
    assert read_aloud(model, AnswerSet(("offer",)), heard).meaning.name == "accept"


@pytest.mark.long
@pytest.mark.parametrize("lines", [understanding.LINES, Path(__file__).with_name("more-talk.tsv")])
def test_family_talk_is_understood(model, lines):
    outcomes = Counter(each.outcome for each in understanding.scored(lines, model))
    assert outcomes["understood"] >= 0.9 * outcomes.total()
    assert outcomes["wrong"] <= 0.02 * outcomes.total()


@pytest.mark.long
@pytest.mark.parametrize(
    ("text", "picked"),
    [
        ("Ben says the tent, so we'll go with that", ("tent",)),
        ("Ben says the tent, so what do you think?", None),
        ("Ben says the tent and Ana says the kite, so let's go with that", None),
    ],
)
def test_what_another_said_is_an_answer_once_it_is_taken_up(model, text, picked):
    answers = group_answers(BOOK, ("tent", "kite", "boat", "drum"), 1)
    meant = read_aloud(model, answers, Utterance.of_text(text)).meaning
    assert ((meant and meant.details) or None) == picked
