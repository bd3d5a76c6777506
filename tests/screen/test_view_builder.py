"""What each event does to the views."""

import time
from dataclasses import replace

import pytest

from host.dialogue import events, scene
from host.dialogue.scene import CardFace, Count, PadPrompt, Tile
from host.screen.protocol import encode
from host.screen.view import InvitationView, Seat, SeatView, SharedView
from host.screen.view_builder import ViewBuilder

POSITIONS = events.Positions({"Ana": 2, "Ben": 0}, {"Ana": "red", "Ben": "green"}, 9)
MID_CARD = (
    scene.BoardShown((Tile(),) * 10),
    POSITIONS,
    scene.TurnBegan("Ana"),
    scene.CardShown(CardFace("Three", "name things")),
    scene.TaskShown("Name three fruits."),
    scene.CountShown(Count(1, 3, ("fig",))),
    scene.AnswerShown(("fig",)),
    events.Verdict("Ana", True),
    events.Verdict("Ben", False),
)
NO_CARD = {"card": None, "task": None, "answer": None, "count": None, "verdicts": {}}


def built(*happened):
    views = ViewBuilder(InvitationView("an address", "12345", "an image"))
    for event in happened:
        views.apply(event)
    return views


def shared(*happened):
    return built(*happened).table_view("").shared


def test_a_card_gathers_its_task_count_answer_and_verdicts():
    assert shared(*MID_CARD) == SharedView(
        tiles=(Tile(),) * 10,
        seats=(Seat("red", "Ana"), Seat("green", "Ben")),
        spaces={"red": 2, "green": 0},
        turn="Ana",
        card=CardFace("Three", "name things"),
        task="Name three fruits.",
        answer=("fig",),
        count=Count(1, 3, ("fig",)),
        verdicts={"Ana": True, "Ben": False},
    )


@pytest.mark.parametrize(
    ("event", "changes"),
    [
        (scene.TurnBegan("Ben"), NO_CARD | {"turn": "Ben"}),
        (scene.CardShown(CardFace("Four")), NO_CARD | {"card": CardFace("Four")}),
        (scene.BoardShown(), NO_CARD | {"tiles": (), "spaces": {}}),
        (scene.TaskShown(None), {"task": None}),
        (scene.TitleShown("A game"), {"title": "A game"}),
        (scene.SeatsShown({"red": "Zeb"}), {"seats": (Seat("red", "Zeb"),)}),
        (events.GameWon(("Ana",)), {"winners": ("Ana",)}),
        (events.Waiting(), {}),
    ],
    ids=lambda each: type(each).__name__,
)
def test_an_event_changes_only_its_own_part(event, changes):
    assert shared(*MID_CARD, event) == replace(shared(*MID_CARD), **changes)


@pytest.mark.parametrize("event", [POSITIONS, scene.BoardShown()], ids=["undo", "a new game"])
def test_the_winners_go_when_play_goes_on(event):
    assert shared(events.GameWon(("Ana",)), event).winners is None


def test_no_one_is_marked_as_asked_between_a_prompt_and_its_question():
    assert shared(events.Asked("Ana", "offer")).asked == "Ana"
    assert shared(events.Asked("Ana", "offer"), scene.Prompted()).asked is None


def test_captions_leave_out_a_secret_and_are_bounded():
    said = [events.Said(str(number)) for number in range(30)]
    captions = shared(*said, events.Heard(None, True), events.Heard("x" * 900, True)).captions
    assert len(captions) == 12
    assert [(c.source, c.text) for c in captions[-2:]] == [("host", "29"), ("heard", "x" * 500)]


def test_the_sand_hides_the_captions_and_a_late_page_is_told_what_is_left(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    views = built(events.Said("Remember: owl, bat."), events.SandStarted("Ana", 10, None))
    monkeypatch.setattr(time, "monotonic", lambda: 104.0)
    view = views.table_view("").shared
    assert (view.captions, view.asked, view.sand.seconds, view.sand.left) == ((), "Ana", 10, 6)
    views.apply(scene.SandStopped())
    assert views.table_view("").shared.sand is None


@pytest.mark.parametrize(
    ("working", "caption"), [(True, "The sound is back."), (False, "No sound. Paused.")]
)
def test_a_change_in_the_sound_stops_the_sand_and_is_captioned(working, caption):
    view = shared(events.SandStarted("Ana", 10, None), events.SoundChanged(working))
    assert (view.sand, view.captions[-1].text) == (None, caption)


def test_a_prompt_is_in_its_own_seats_view_and_in_no_other():
    prompt = PadPrompt(7, "For Ana alone", ("yes", "no"))
    views, unprompted = built(POSITIONS, scene.Prompted({"red": prompt})), built(POSITIONS)
    assert views.pad_view("", "red", ()).own == SeatView(Seat("red", "Ana"), prompt)
    assert encode(views.table_view("")) == encode(unprompted.table_view(""))
    for seat in ("green", None):
        assert encode(views.pad_view("", seat, ())) == encode(unprompted.pad_view("", seat, ()))
