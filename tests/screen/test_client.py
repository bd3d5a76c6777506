"""What a page's requests become, with no socket in between."""

import json
import time

import pytest

from host.dialogue.inputs import PadCommand, PadText, SitDown, Tap
from host.dialogue.scene import Button, PadPrompt, Prompted, SeatsShown
from host.engine.seats import COLOURS
from host.language.wording import render
from host.screen.admission import Admission
from host.screen.client import Client
from host.screen.protocol import ProtocolViolation
from host.screen.view import InvitationView
from host.screen.view_builder import ViewBuilder

SEATS = {"red": "Ana", "green": "Ben"}
CHOICE = PadPrompt(4, "Yes or no?", (Button("yes"), Button("no")))
TERMS = PadPrompt(4, "Go!", text_label="Type one", stays_open=True)


def phone(seats=SEATS, prompt=CHOICE, **more):
    views, admission = ViewBuilder(InvitationView("", "", "")), Admission()
    views.apply(SeatsShown(seats, **more))
    views.apply(Prompted({"red": prompt}))
    admission.reseat(views.sitters)
    return Client(views, admission, "a phone", local=False), admission


def send(client, do, **fields):
    return client.receive(json.dumps({"do": do, **fields}))


def pad(name=None, **table):
    client, admission = phone(**table)
    assert send(client, "hello", page="pad", code=admission.code) is None
    if name:
        assert send(client, "sit", name=name.lower()) == SitDown(name)
    return client


def test_a_screen_elsewhere_needs_the_code():
    client, admission = phone()
    assert send(client, "hello", page="table") is None
    assert "not the code" in render(send(client, "hello", page="table", code="wrong"))
    assert (client.admitted, client.view()) == (False, None)
    send(client, "hello", page="table", code=admission.code)
    assert client.view().token


def test_a_tap_closes_its_prompt():
    ana = pad("Ana")
    assert send(ana, "tap", question_id=4, option=1) == Tap("red", 4, 1)
    assert ana.view().own.prompt is None
    assert send(ana, "tap", question_id=4, option=1) is None


def test_a_prompt_that_stays_open_takes_any_number_of_inputs():
    ana = pad("Ana", prompt=TERMS)
    for typed, taken in (("fig\x1b\n", "fig"), ("pause", "pause")):
        assert send(ana, "text", question_id=4, text=typed) == PadText("red", 4, taken)


@pytest.mark.parametrize(
    ("prompt", "request_"),
    [
        (CHOICE, {"do": "tap", "question_id": 3, "option": 0}),
        (CHOICE, {"do": "tap", "question_id": 4, "option": 2}),
        (CHOICE, {"do": "tap", "question_id": 4, "option": -1}),
        (CHOICE, {"do": "text", "question_id": 4, "text": "yes"}),
        (TERMS, {"do": "text", "question_id": 3, "text": "fig"}),
        (TERMS, {"do": "tap", "question_id": 4, "option": 0}),
    ],
)
def test_what_does_not_answer_the_prompt_is_dropped_and_leaves_it_open(prompt, request_):
    ana = pad("Ana", prompt=prompt)
    assert send(ana, **request_) is None
    assert ana.view().own.prompt == prompt


def test_a_command_needs_a_seat_but_no_prompt():
    assert send(pad(), "command", item="pause", revision=1) is None
    given = send(pad("Ben"), "command", item="rename", revision=1, text="Benno\x1b")
    assert given == PadCommand("green", "rename", 1, "Benno")


def test_a_pad_gives_up_its_seat_before_it_takes_another():
    client = pad("Ana")
    assert render(send(client, "sit", name="Ben")) == "This pad has a seat already."
    send(client, "stand")
    assert (client.view().own, client.view().taken) == (None, ())
    assert (send(client, "sit", name="Ben"), client.seat) == (SitDown("Ben"), "green")


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Blue", "Blue is the colour of a pawn. Choose another name."),
        ("!?", "A name needs a letter in it, and only plain text. Try another."),
        ("z" * 41, "A name can be 40 letters at most. Try a shorter one."),
    ],
)
def test_a_newcomer_is_told_why_a_name_will_not_do(name, why):
    assert render(send(pad(), "sit", name=name)) == why


def test_a_typed_name_may_sound_like_another():
    assert send(pad(), "sit", name="Anna") == SitDown("Anna")


def test_a_seventh_phone_may_join_but_not_a_thirty_first():
    seats = dict(zip(COLOURS, ("Ana", "Ben", "Cleo", "Dmitri", "Eve", "Farid"), strict=True))
    assert send(pad(seats=seats), "sit", name="Zeb") == SitDown("Zeb")
    teams = {colour: tuple(f"{name} {n}" for n in range(5)) for colour, name in seats.items()}
    assert "The table is full" in render(send(pad(seats=seats, teams=teams), "sit", name="Zeb"))


def test_a_member_sits_down_at_their_teams_colour_and_no_one_at_a_rivals():
    table = {"seats": {"red": "Owls", "green": "Pixel"}, "teams": {"red": ("Ana", "Ben")}}
    ben, other = (pad(**table, rivals=("green",)) for _ in range(2))
    assert (send(ben, "sit", name="ben"), ben.seat) == (SitDown("Ben"), "red")
    assert "Two players are called" in render(send(other, "sit", name="Pixel"))
    assert other.seat is None


@pytest.mark.parametrize(
    "request_",
    [
        {"do": "command", "item": "undo"},
        {"do": "tap", "question_id": 4, "option": "yes"},
        {"do": "tap", "question_id": 4, "option": 0, "seat": "red"},
        {"do": "hello", "page": "pad"},
    ],
)
def test_what_no_pad_would_send_is_a_violation(request_):
    with pytest.raises(ProtocolViolation):
        send(pad("Ben"), **request_)


def test_only_an_admitted_pad_may_sit():
    client, admission = phone()
    with pytest.raises(ProtocolViolation):
        send(client, "sit", name="Ana")
    send(client, "hello", page="table", code=admission.code)
    with pytest.raises(ProtocolViolation):
        send(client, "sit", name="Ana")


def test_the_twentieth_request_in_a_second_is_a_violation(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    client = pad()
    for _ in range(18):
        send(client, "stand")
    with pytest.raises(ProtocolViolation):
        send(client, "stand")
