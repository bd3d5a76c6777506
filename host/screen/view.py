"""All that a page is ever sent. The scripts in pages/ read these fields by the same names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from host.dialogue import scene
from host.engine.seats import Colour

CaptionSource = Literal["host", "heard"]


@dataclass(frozen=True)
class Seat:
    colour: Colour
    name: str
    members: tuple[str, ...] = ()
    is_rival: bool = False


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
class Standby:
    """A room between two sittings."""

    wake: str = ""
    """Empty while its table is starting."""
    starts: tuple[scene.Start, ...] = ()
    is_woken: bool = False
    """Whether the host has been called, and has yet to show the seats."""
    arrivals: tuple[str, ...] = ()


@dataclass(frozen=True)
class SharedView:
    """What everyone may see."""

    title: str | None = None
    tiles: tuple[scene.Tile, ...] = ()
    """Empty during set-up and practice."""
    key: tuple[scene.Tile, ...] = ()
    seats: tuple[Seat, ...] = ()
    spaces: Mapping[Colour, int] = field(default_factory=dict)
    statuses: Mapping[Colour, scene.Status] = field(default_factory=dict)
    turn: str | None = None
    """The name of the player whose turn it is."""
    die: int | None = None
    """This turn's roll."""
    card: scene.CardFace | None = None
    task: str | None = None
    question: scene.OpenQuestion | None = None
    count: scene.Count | None = None
    sand: Sand | None = None
    reveal: scene.Reveal | None = None
    verdicts: Mapping[Colour, bool] = field(default_factory=dict)
    previous: str = ""
    """The summary of the last reveal, once its card has gone."""
    standings: tuple[scene.Place, ...] = ()
    """Empty until the game is won."""
    captions: tuple[Caption, ...] = ()
    standby: Standby | None = None
    has_sound: bool = True
    """Without it the table is paused, and takes no input."""
    has_stopped: bool = False
    """Whether the host has ended, and this is the last view."""


@dataclass(frozen=True)
class SeatView:
    """What only one seat may see."""

    seat: Seat
    prompt: scene.PadPrompt | None = None
    chosen: str = ""
    """The label with which it answered the last question."""
    secret: str = ""
    menu: scene.Menu = field(default_factory=scene.Menu)
    notice: Caption | None = None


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
    """The seats whose pads are connected. Any other may be taken."""
    own: SeatView | None
    """None until the pad has a seat."""
    arrived_as: str = ""
    """The name that it has given while the room waits."""
    invitation: InvitationView | None = None
    """While the room waits, for the other phones of a room that has no TV."""


@dataclass(frozen=True)
class Refusal:
    """Sent in place of a view."""

    refused: str
    needs_code: bool
