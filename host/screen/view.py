"""All that a page is ever sent. The scripts in pages/ read these fields by the same names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from host.dialogue.scene import CardFace, Count, PadPrompt, Tile
from host.engine.seats import Colour

CaptionSource = Literal["host", "heard"]


@dataclass(frozen=True)
class Seat:
    colour: Colour
    name: str


@dataclass(frozen=True)
class Caption:
    number: int
    """Tells two captions with the same text apart."""
    source: CaptionSource
    text: str


@dataclass(frozen=True)
class Sand:
    seconds: int
    left: float
    """Seconds, as the view is made. The page counts down from there on its own clock."""


@dataclass(frozen=True)
class SharedView:
    """What everyone may see."""

    title: str | None = None
    tiles: tuple[Tile, ...] = ()
    seats: tuple[Seat, ...] = ()
    spaces: Mapping[Colour, int] = field(default_factory=dict)
    turn: str | None = None
    asked: str | None = None
    winners: tuple[str, ...] | None = None
    card: CardFace | None = None
    task: str | None = None
    answer: tuple[str, ...] | None = None
    count: Count | None = None
    verdicts: Mapping[str, bool] = field(default_factory=dict)
    """By the player's name."""
    sand: Sand | None = None
    captions: tuple[Caption, ...] = ()


@dataclass(frozen=True)
class SeatView:
    """What only one seat may see."""

    seat: Seat
    prompt: PadPrompt | None


@dataclass(frozen=True)
class InvitationView:
    address: str
    code: str
    qr: str
    """An image, as a data URI."""


@dataclass(frozen=True)
class TableView:
    token: str
    """The page's own, with which it comes back in. Empty if it needed no code."""
    shared: SharedView
    invitation: InvitationView


@dataclass(frozen=True)
class PadView:
    token: str
    shared: SharedView
    taken: tuple[Colour, ...]
    """The seats that have a pad."""
    own: SeatView | None
    """None until the pad has a seat."""


@dataclass(frozen=True)
class Refusal:
    """Sent in place of a view."""

    refused: str
    needs_code: bool
