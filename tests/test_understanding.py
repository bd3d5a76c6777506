import re
import weakref
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import host
from host.speech import Guess, Utterance, Word
from host.talk import kinds, names, phrasebook
from host.talk.grammar import Grammar
from host.talk.question import Listener, Question
from host.talk.script import Script

SEATS = {"red": "Ana", "green": "Ben", "yellow": "Siobhán"}
FILLED = {
    "{player}": "ben",
    "{name}": "kwame",
    "{number}": "nine",
    "{anyone}": "green",
    "{words}": "oca",
}
QUESTIONS = [(group,) for group in phrasebook.phrasebook().answers] + [
    ("yes-no", "referee"),
    ("yes-no", "bonus"),
    ("wager", "coin"),
]


def listener(*groups):
    return Listener(Question(groups[0], "", groups), SEATS, phrasebook.commands())


def meant(text, *groups):
    meaning = listener(*groups).read(Utterance.of_text(text)).meaning
    return meaning and " ".join([meaning.name, *meaning.details])


@pytest.mark.parametrize("groups", QUESTIONS, ids="+".join)
def test_each_phrasing_has_its_one_meaning(groups):
    answers = [phrase for group in groups for phrase in phrasebook.answers(group)]
    commands = phrasebook.commands(setting_up=True)
    for phrases in (answers, commands):
        meanings = defaultdict(set)
        for phrase in phrases:
            meanings[phrase.words].add(phrase.meaning)
        assert not {words: each for words, each in meanings.items() if len(each) > 1}
    grammar = Grammar([*answers, *commands, *phrasebook.padding()], SEATS)
    taken = {phrase.words for phrase in answers}
    for phrase in [*answers, *(each for each in commands if each.words not in taken)]:
        text = " ".join(FILLED.get(word, word) for word in phrase.words)
        assert [m.name for m in grammar.sense(text).meanings] == [phrase.meaning], text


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
    torn = Utterance((Guess((Word("Yes."),), 0.5, -0.7), Guess((Word("No."),), 0.45, -0.8)))
    reading = listener("yes-no").read(torn)
    assert (reading.meaning, [doubt.name for doubt in reading.doubts]) == (None, ["yes", "no"])


@pytest.mark.parametrize(("fit", "woken"), [(-2.5, True), (-6.0, False)])
def test_a_wake_phrase_that_the_recogniser_half_heard_counts(fit, woken):
    bare, whole = (Utterance.of_text(text).guesses[0].words for text in ("undo", "hey host undo"))
    heard = Utterance((Guess(bare, 0.8, -1.0), Guess(whole, 0.2, fit)))
    assert listener("offer").read(heard).woken == woken


def test_a_listener_is_freed_with_no_help_from_the_collector():
    asked = listener("offer")
    assert asked.expectation.complete(Utterance.of_text("pass"))
    left = weakref.ref(asked)
    del asked
    assert left() is None


def test_the_recogniser_is_never_prompted_with_an_answer():
    for name, context in phrasebook.phrasebook().contexts.items():
        groups = [name] if name in phrasebook.phrasebook().answers else ["yes-no"]
        assert meant(context, *groups) is None


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Ana, Ben and Cleo.", ["Ana", "Ben", "Cleo"]),
        ("um, it's me, Oluwaseun, and Nguyễn", ["Oluwaseun", "Nguyễn"]),
        ("mum dad uncle bob", ["Mum", "Dad", "Uncle Bob"]),
        ("Mary Jane, Jean-Luc, O'Neill", ["Mary Jane", "Jean-Luc", "O'Neill"]),
        ("My name is Rose.", ["Rose"]),
        ("Ana and Ben, that's everyone", ["Ana", "Ben"]),
        ("Ana, Ben, Cleo, thanks", ["Ana", "Ben", "Cleo"]),
        ("Ana and Ben want to play", ["Ana", "Ben"]),
        ("Hi, I'm Ana and I'm eight", ["Ana"]),
        ("Me and my little brother Tom", [names.ME, "Tom"]),
        ("my mum, Ana, me and Dad", ["Mum", "Ana", names.ME, "Dad"]),
        ("My Linh, Ana and Ben", ["My Linh", "Ana", "Ben"]),
        ("can you pass the salt over here", []),
        ("me and you should go to the shops", []),
    ],
)
def test_names_are_taken_out_of_talk(line, found):
    assert names.several_names(line, typed=False) == found


def test_a_name_can_be_spelt():
    assert names.one_name("It's N-I-A-M-H.", typed=False) == "Niamh"


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        *[
            ("Ana", "Anna", True),
            ("Anna", "Hannah", True),
            ("Ben", "Ken", True),
            ("Sean", "Shawn", True),
        ],
        *[
            ("Ana", "Ben", False),
            ("Mum", "Dad", False),
            ("Cleo", "Carl", False),
            ("Red", "Green", False),
        ],
    ],
)
def test_names_that_sound_alike(one, other, alike):
    assert bool(names.mistaken_for(one, [other])) == alike


def test_every_line_in_the_prompts_is_used():
    source = "".join(path.read_text("utf-8") for path in Path(host.__file__).parent.rglob("*.py"))
    quoted = set(re.findall(r'"([a-z-]+)"', source))
    unused = {name for game in kinds.names() for name in Script(game).names} - quoted
    assert {
        name
        for name in unused
        if not name.startswith(("sound-", "chose-", "kind-", "name-", "notice-", "without-"))
    } == set()


@given(st.text(max_size=60))
def test_no_text_upsets_the_grammar(text):
    meaning = meant(text, "offer")
    assert meaning is None or meaning.split()[0] in {
        "accept",
        "pass",
        *phrasebook.phrasebook().commands,
    }
