"""What each event does to the views."""

import time
from dataclasses import replace

import pytest

from host.dialogue import events, scene
from host.dialogue.inputs import Tap
from host.dialogue.scene import Button, CardFace, Count, PadPrompt, Place, Reveal, Tile
from host.screen.protocol import encode
from host.screen.view import Caption, InvitationView, Seat, SeatView, SharedView
from host.screen.view_builder import ViewBuilder

POSITIONS = events.Positions({"Ana": 2, "Ben": 0}, {"Ana": "red", "Ben": "green"}, 9)
SEATS = scene.SeatsShown({"red": "Ana", "green": "Ben"})
REVEAL = Reveal(reason="Figs count.", summary="A fig is a fruit.")
PLACES = (Place(1, "Ana", "red", 9, is_winner=True),)
PROMPT = PadPrompt(7, "For Ana alone", (Button("yes"), Button("no")))
MID_CARD = (
    scene.BoardShown((Tile(),) * 10),
    SEATS,
    POSITIONS,
    scene.TurnBegan("Ana"),
    scene.DieRolled(2),
    scene.CardShown(CardFace("Three", "name things")),
    scene.TaskShown("Name three fruits."),
    scene.CountShown(Count(1, 3, ("fig",))),
    scene.RevealShown(REVEAL),
    events.Verdict("Ana", True),
    events.Verdict("Ben", False),
)
NO_CARD = {"card": None, "task": None, "reveal": None, "count": None, "verdicts": {}}
CARD_GONE = NO_CARD | {"previous": REVEAL.summary}


def built(*happened):
    views = ViewBuilder(InvitationView("an address", "12345", "an image"))
    for event in happened:
        views.apply(event)
    return views


def shared(*happened):
    return built(*happened).table_view("").shared


def test_a_card_gathers_its_task_count_reveal_and_verdicts():
    assert shared(*MID_CARD) == SharedView(
        tiles=(Tile(),) * 10,
        seats=(Seat("red", "Ana"), Seat("green", "Ben")),
        spaces={"red": 2, "green": 0},
        turn="Ana",
        die=2,
        card=CardFace("Three", "name things"),
        task="Name three fruits.",
        reveal=REVEAL,
        count=Count(1, 3, ("fig",)),
        verdicts={"red": True, "green": False},
    )


@pytest.mark.parametrize(
    ("event", "changes"),
    [
        (scene.TurnBegan("Ben"), CARD_GONE | {"turn": "Ben", "die": None}),
        (scene.CardShown(CardFace("Four")), CARD_GONE | {"card": CardFace("Four")}),
        (scene.BoardShown(), NO_CARD | {"tiles": (), "spaces": {}, "turn": None, "die": None}),
        (scene.TaskShown(None), {"task": None}),
        (scene.TitleShown("A game"), {"title": "A game"}),
        (scene.SeatsShown({"red": "Zeb"}), {"seats": (Seat("red", "Zeb"),)}),
        (scene.StandingsShown(PLACES), CARD_GONE | {"standings": PLACES}),
        (events.Waiting(), {}),
    ],
    ids=lambda each: type(each).__name__,
)
def test_an_event_changes_only_its_own_part(event, changes):
    assert shared(*MID_CARD, event) == replace(shared(*MID_CARD), **changes)


@pytest.mark.parametrize(
    "event", [scene.StandingsShown(), scene.BoardShown()], ids=["undo", "a new game"]
)
def test_the_standings_go_when_play_goes_on(event):
    assert shared(scene.StandingsShown(PLACES), event).standings == ()


def test_the_last_answer_stays_on_show_until_the_next_task():
    next_card = (*MID_CARD, scene.TurnBegan("Ben"), scene.CardShown(CardFace("Four")))
    assert shared(*next_card, scene.TaskShown(None)).previous == REVEAL.summary
    assert shared(*next_card, scene.TaskShown("Name four trees.")).previous == ""


def test_positions_that_are_told_late_do_not_bring_an_old_name_back():
    view = shared(SEATS, scene.SeatsShown({"red": "Anneke"}), POSITIONS)
    assert (view.seats, view.spaces["red"]) == ((Seat("red", "Anneke"),), 2)


def test_captions_leave_out_a_secret_and_are_bounded():
    said = [events.Said(str(number)) for number in range(50)]
    captions = shared(*said, events.Heard(None, True), events.Heard("x" * 900, True)).captions
    assert len(captions) == 30
    assert [(c.source, c.text) for c in captions[-2:]] == [("host", "49"), ("heard", "x" * 500)]


def test_the_sand_hides_the_captions_and_a_late_page_is_told_what_is_left(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    views = built(events.Said("Remember: owl, bat."), events.SandStarted("Ana", 10, None))
    monkeypatch.setattr(time, "monotonic", lambda: 104.0)
    view = views.table_view("").shared
    assert (view.captions, view.sand.seconds, view.sand.left) == ((), 10, 6)
    views.apply(scene.SandStopped())
    assert views.table_view("").shared.sand is None


@pytest.mark.parametrize(
    ("working", "caption"), [(True, "The sound is back."), (False, "No sound. Paused.")]
)
def test_a_change_in_the_sound_stops_the_sand_and_is_captioned(working, caption):
    view = shared(events.SandStarted("Ana", 10, None), events.SoundChanged(working))
    assert (view.sand, view.captions[-1].text) == (None, caption)


@pytest.mark.parametrize(
    ("event", "own"),
    [
        (scene.Prompted({"red": PROMPT}), {"prompt": PROMPT}),
        (scene.Prompted(chosen={"red": "yes"}), {"chosen": "yes"}),
        (scene.StatusShown({}, {"red": "Your wager: 3"}), {"secret": "Your wager: 3"}),
        (scene.MenusShown({"red": scene.Menu(4)}), {"menu": scene.Menu(4)}),
        (scene.PadNotified("red", "Too late."), {"notice": Caption(1, "host", "Too late.")}),
    ],
    ids=["prompt", "chosen", "secret", "menu", "notice"],
)
def test_what_is_for_one_seat_is_in_its_view_and_in_no_other(event, own):
    views, before = built(SEATS, event), built(SEATS)
    assert views.pad_view("", "red", ()).own == SeatView(Seat("red", "Ana"), **own)
    assert encode(views.table_view("")) == encode(before.table_view(""))
    for seat in ("green", None):
        assert encode(views.pad_view("", seat, ())) == encode(before.pad_view("", seat, ()))


def test_a_pad_that_takes_a_seat_over_is_not_shown_what_was_chosen_there():
    def chosen(at):
        buttons = tuple(Button(f"{n}", is_chosen=n == at) for n in range(3))
        prompt = PadPrompt(7, "Wager", buttons, stays_open=True)
        return scene.Prompted({"red": prompt}), scene.StatusShown({}, {"red": f"Wager: {at}"})

    def shown():
        own = views.pad_view("", "red", ()).own
        return own.secret, [each.label for each in own.prompt.buttons if each.is_chosen]

    views = built(SEATS, *chosen(1))
    views.hand_over("red")
    assert shown() == ("", [])
    assert views.accept(Tap("red", 7, 2))
    assert shown() == ("", [])
    for event in chosen(2):
        views.apply(event)
    assert shown() == ("Wager: 2", ["2"])
