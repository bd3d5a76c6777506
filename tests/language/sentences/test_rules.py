"""What typed sentences mean with no sentence model."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.games import registry
from host.games.four_pictures.answers.group import group_answers
from host.games.four_pictures.answers.roll_call import wager_answers
from host.hearing.utterance import Utterance
from host.language.interpreter import AnswerSet
from tests.support.four_pictures import game_of
from tests.support.interpreter import BOOK, interpreter_of
from tests.support.utterances import decoded

PICTURES = ("chequered flag", "umbrella", "sunglasses", "tent")
QUESTIONS = {
    "referee": AnswerSet(("yes-no", "referee")),
    "offer": AnswerSet(("offer",)),
    "partner": AnswerSet(("partner",)),
    "game": registry.games().answers,
    "seconds": registry.games()["ten-seconds"].questions[0].answers,
    "wager": wager_answers(game_of().state),
    **{f"pick {n}": group_answers(BOOK, PICTURES, n) for n in (1, 2, 3)},
}


def meant(question, text):
    meaning = interpreter_of(QUESTIONS[question]).read(Utterance.of_text(text)).meaning
    return meaning and " ".join(filter(None, [meaning.name, *meaning.details]))


@pytest.mark.parametrize(
    ("question", "text", "meaning"),
    [
        ("referee", "yep, well done Ben!", "yes"),
        ("referee", "yes thats spot on", "yes"),
        ("referee", "she wobbled but yes", "yes"),
        ("referee", "ha, no way, he said flied fries", "no"),
        ("referee", "nooo", "no"),
        ("referee", "yes, but she only got six", None),
        ("referee", "no idea", None),
        ("offer", "no thank you, Ben would love that one", "pass"),
        ("offer", "speak up, I can't hear you", "louder"),
        ("partner", "not Ben, I'll go with Siobhán today", "player yellow"),
        ("partner", "sorry Ana, it has to be Ben", "player green"),
        ("partner", "Sorry, Ana, I need Ben today", "player green"),
        ("game", "um, let's do the ten second one", "ten-seconds"),
        ("game", "Four Pictures, we played the other one yesterday", "four-pictures"),
        ("game", "the first one", "ten-seconds"),
        ("game", "anything but the quiz", "ten-seconds"),
        ("seconds", "not ten, that's far too quick", "20"),
        ("seconds", "oh not ten again", "20"),
        ("wager", "hmm, I know my dad, I'll go with five", "each 5"),
        ("wager", "I've used my five, so it had better be a four", "each 4"),
        ("wager", "I'll risk five, no wait, make that a two", "each 2"),
        ("wager", "three for me and Ben wants two", "each 3 green 2"),
        ("wager", "oh, go on, five", "each 5"),
        ("wager", "the big one", "each highest"),
        ("wager", "I'll bet as many as I can", "each highest"),
        ("wager", "I was going to say five, but two", "each 2"),
        ("wager", "I'd say three or four", None),
        ("wager", "have I still got my five?", None),
        ("wager", "three, no, wait a bit", None),
        ("pick 1", "tent, he loves camping", "bare tent"),
        ("pick 1", "it's the flag, Mum, the black and white one", "bare chequered flag"),
        ("pick 1", "I don't think it's the tent, I'd say the brolly", "bare umbrella"),
        ("pick 1", "everyone else will say tent, but we pick the umbrela", "final umbrella"),
        ("pick 1", "is it the tent?", None),
        ("pick 2", "we say brolly and shades", "final umbrella sunglasses"),
        ("pick 2", "tent and flag, no, not the flag, tent and shades", "bare sunglasses tent"),
        ("pick 2", "it isn't the tent or the flag, so the others", "bare umbrella sunglasses"),
        ("pick 2", "tent and flag. No, swap the flag for the brolly", "bare umbrella tent"),
        ("pick 2", "Not the flag. It's tent and umbrella.", "bare umbrella tent"),
        ("pick 3", "every one of them apart from the flag", "bare umbrella sunglasses tent"),
    ],
)
def test_an_answer_inside_a_sentence(question, text, meaning):
    assert meant(question, text) == meaning


def test_a_picture_in_the_plural_has_its_synonyms():
    read = interpreter_of(group_answers(BOOK, ("bicycles", "cars", "boats", "kites"), 1)).read
    assert read(Utterance.of_text("we'd like the bikes")).meaning.details == ("bicycles",)


def test_speech_needs_the_model_since_much_of_it_is_not_for_the_host():
    heard = decoded({"no, put that down": 0.9})
    assert interpreter_of(QUESTIONS["referee"]).read(heard).meaning is None


WORDS = re.split(" ", "no not but wait we say the tent flag one 3 Ben's Ana , ? or all for it's é")


@given(st.sampled_from(sorted(QUESTIONS)), st.lists(st.sampled_from(WORDS), max_size=12))
def test_no_run_of_words_gives_an_answer_that_is_not_in_it(question, said):
    meaning = meant(question, " ".join(said)) or ""
    assert meaning not in ("player yellow", "each 5", "final umbrella", "bare umbrella")
