"""How sure the host must be, for each kind of meaning."""

import pytest

from host.hearing.utterance import Utterance
from host.language.grammar import Meaning
from host.language.sentences.decision import Belief, decided


def taken(shares):
    heard = Utterance.of_text("some words or other").hypotheses
    read = decided(heard, [Belief(shares)], typed=True, woken=False)
    return read and read.meaning and read.meaning.name


@pytest.mark.parametrize(
    ("command", "share", "is_taken"),
    [
        ("pause", 0.8, True),
        ("louder", 0.8, False),
        ("louder", 0.985, True),
        ("saved-game", 0.985, False),
        ("saved-game", 0.998, True),
    ],
)
def test_the_rarer_a_command_the_surer_the_host_must_be(command, share, is_taken):
    assert (taken({Meaning(command, command=True): share}) == command) == is_taken


def test_an_answer_that_may_as_well_be_a_command_is_not_taken():
    no, again = Meaning("no"), Meaning("try-again", command=True)
    assert (taken({no: 0.52, again: 0.45}), taken({no: 0.8, again: 0.17})) == (None, "no")


@pytest.mark.parametrize("is_specific", [True, False])
def test_overheard_talk_counts_sooner_where_it_fits_this_very_question(is_specific):
    belief = Belief({Meaning("accept"): 0.93}, is_specific=is_specific)
    heard = Utterance.of_text("some words or other").hypotheses
    assert bool(decided(heard, [belief], typed=False, woken=False)) == is_specific
