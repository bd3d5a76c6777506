"""The running count of an attempt."""

from host.referee.tally import Tally, Ticks


def test_each_new_term_ticks_once_and_one_that_ticked_is_never_just_dropped():
    readings = ["owl", "owl cat", "owl", "owl cat fox", "owl fox", "owl fox bee", "owl ox bee"]
    tallies = [Tally(len(terms), 8, terms=tuple(terms)) for terms in map(str.split, readings)]
    ticks = Ticks()
    assert list(map(ticks.due, tallies)) == [1, 1, 0, 1, 0, 1, 0]
    assert ticks.honoured(tallies[-1]).doubts == ("cat",)
