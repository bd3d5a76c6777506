"""What a sentence gains for the expected names in it."""

from functools import reduce

import pytest

from host.hearing.expectation import Expectation
from host.hearing.recognisers.boost import Boost, BoostState

NAMES = frozenset(("tom", "grandpajoe"))


def state_after(text, names=NAMES):
    return reduce(Boost(Expectation(names=names)).after, text.split(), BoostState())


@pytest.mark.parametrize(
    ("text", "gains"),
    [
        ("it must be tom i think", True),
        ("that would be grandpa joe", True),
        ("that would be grand pa joe", True),
        ("that would be grandpa", False),
        ("grandpa likes joe", False),
        ("see you tomorrow", False),
    ],
)
def test_only_a_whole_name_gains(text, gains):
    assert (state_after(text).gained > 0) == gains


def test_a_name_under_way_has_credit_until_it_becomes_another_word():
    boost, state = Boost(Expectation(names=NAMES)), state_after("ask grand")
    assert boost.so_far(state, "pa") > boost.so_far(state, "") > boost.so_far(state, "ma") == 0


def test_a_short_name_gains_less_and_so_does_one_of_many():
    many = NAMES | {f"name{n}" for n in range(100)}
    assert state_after("tom").gained < state_after("grandpa joe", many).gained
    assert state_after("grandpa joe", many).gained < state_after("grandpa joe").gained
