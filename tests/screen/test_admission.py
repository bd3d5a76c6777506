"""The code, and whose pad is whose."""

import time

from host.base.errors import Message
from host.screen.admission import Admission

SEATS = {"Ana": "red", "Ben": "green"}


def test_guesses_from_many_addresses_are_limited_for_a_minute(monkeypatch):
    admission = Admission()
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    for phone in range(20):
        assert admission.admit(f"phone {phone}", "wrong") == Message("screen-wrong-code")
    assert admission.admit("another", admission.code) == Message("screen-too-many-codes")
    monkeypatch.setattr(time, "monotonic", lambda: 161.0)
    assert admission.knows(admission.admit("another", admission.code))


def test_a_newcomer_does_not_inherit_the_pad_of_whoever_had_the_colour():
    admission = Admission()
    admission.reseat(SEATS | {"Cleo": "yellow"})
    admission.claim(token := admission.admit("a phone", admission.code), "Cleo")
    admission.reseat(SEATS)
    admission.reseat(SEATS | {"Zeb": "yellow"})
    assert admission.seat(token) is None


def test_a_pad_follows_its_player_into_a_team_and_through_a_change_of_name():
    admission = Admission()
    admission.reseat(SEATS)
    admission.claim(token := admission.admit("a phone", admission.code), "Ben")
    admission.reseat({"Owls": "red", "Ana": "red", "Ben": "red"})
    admission.reseat({"Owls": "red", "Ana": "red", "Benno": "red"})
    assert (admission.seat(token), admission.name(token)) == ("red", "benno")
