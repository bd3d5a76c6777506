"""Events that only change what the screen and the pads show. They are never written out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from host.dialogue.events import Event
from host.dialogue.inputs import PadText, Tap
from host.engine.seats import Colour

ButtonKind = Literal["plain", "yes", "no", "choice", "confirm", "count", "uncount"]


@dataclass(frozen=True)
class Tile:
    """One space of the board."""

    style: str = ""
    """A colour, which brings its shape with it, or a class in the game's stylesheet."""
    symbol: str = ""
    label: str = ""
    """On the board, only the first and the last space have one. In its key, it is the meaning."""


@dataclass(frozen=True)
class Choice:
    """One of a card's answers: a picture, or a player."""

    name: str
    picture: str = ""
    """An emoji. A family's own card may have none."""
    colour: Colour | None = None
    """Of the player that it stands for."""


@dataclass(frozen=True)
class CardFace:
    heading: str
    text: str = ""
    items: tuple[str, ...] = ()
    """Shown under the text, until there is a task."""
    choices: tuple[Choice, ...] = ()
    numbered: bool = False
    """Whether the choices have numbers in place of letters."""


@dataclass(frozen=True)
class Count:
    count: int
    needed: int
    terms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Status:
    """What everyone may know of a player this turn."""

    role: str = ""
    tokens: tuple[str, ...] = ()
    """What they hold, such as coins: a character or two for each."""
    tokens_in_words: str = ""
    style: str = ""
    """A class for the tokens, in the game's stylesheet."""


@dataclass(frozen=True)
class Reveal:
    """As much as has been told so far. Numbers are places among the card's choices, from 0."""

    stakes: Mapping[Colour, str] = field(default_factory=dict)
    """Shown beside each name: "wagered 3"."""
    picks: Mapping[Colour, tuple[int, ...]] = field(default_factory=dict)
    answer: tuple[int, ...] = ()
    mark: str = ""
    """What the answer is called, on the choices that are it."""
    reason: str = ""
    summary: str = ""
    """It stays on show after the card has gone, until the next task."""


@dataclass(frozen=True)
class Place:
    rank: int
    """From 1. Players who are level share one."""
    name: str
    colour: Colour
    space: int
    is_winner: bool


@dataclass(frozen=True)
class Button:
    label: str
    kind: ButtonKind = "plain"
    """Those of kind `choice` come first, and are the card's choices, in its order."""
    colour: Colour | None = None
    """Of the player that it stands for."""
    is_chosen: bool | None = None
    """None unless the choice stays on show, and can be changed."""
    is_enabled: bool = True


@dataclass(frozen=True)
class PadPrompt:
    """What one seat's pad is asked. No other page is sent it."""

    question_id: int
    """A tap names it, so that a late or second one cannot answer the next question."""
    heading: str
    buttons: tuple[Button, ...] = ()
    text_label: str = ""
    """Of a field for text. Empty if there is none."""
    stays_open: bool = False
    """Whether it takes any number of inputs. If not, the first closes it."""
    style: str = ""
    """A class for its buttons, in the game's stylesheet."""

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(button.label for button in self.buttons)

    def accepts(self, given: Tap | PadText) -> bool:
        if given.question_id != self.question_id:
            return False
        if isinstance(given, Tap):
            return 0 <= given.option < len(self.buttons)
        return bool(self.text_label)


@dataclass(frozen=True)
class OpenQuestion:
    """What everyone may see of it."""

    text: str
    options: tuple[str, ...] = ()
    """Empty where they are the card's choices, or differ from player to player."""
    awaited: tuple[Colour, ...] = ()
    """Empty where anyone may answer."""
    answered: tuple[Colour, ...] = ()
    leanings: Mapping[Colour, tuple[int, ...]] = field(default_factory=dict)
    """The card's choices that each has tapped, while they decide together."""
    covers_card: bool = False
    """Whether it stands in place of the card, as a pause does."""


@dataclass(frozen=True)
class MenuItem:
    id: str
    label: str
    text_label: str = ""
    """If set, the pad asks for this text, and sends it with the command."""
    warning: str = ""
    """If set, the pad asks this before it sends the command."""
    is_on: bool | None = None
    """None unless it is a switch."""
    is_question: bool = False
    """Whether the host replies in words, which its player will want to read."""
    is_quick: bool = False
    """Whether it has a place outside the menu too."""


@dataclass(frozen=True)
class MenuSection:
    title: str
    items: tuple[MenuItem, ...]


@dataclass(frozen=True)
class Menu:
    """The commands that one seat's pad may give."""

    revision: int = 0
    """A command names it, so that one meant for the game as it was cannot change it now."""
    sections: tuple[MenuSection, ...] = ()


@dataclass(frozen=True)
class Start:
    """A way to begin a sitting from a pad."""

    id: str
    label: str
    detail: str = ""
    """The game and its players. Empty for a new game, which has neither yet."""


@dataclass(frozen=True)
class TableStarting(Event):
    """A room has no table yet, or has lost it to a fault. It takes everything away."""


@dataclass(frozen=True)
class StandbyShown(Event):
    """A room waits to be woken. It takes away all that the last sitting showed."""

    wake: str
    starts: tuple[Start, ...] = ()


@dataclass(frozen=True)
class StandbyEnded(Event):
    """The seats have been shown, and players can join."""


@dataclass(frozen=True)
class TitleShown(Event):
    title: str | None


@dataclass(frozen=True)
class BoardShown(Event):
    """It takes the pawns, the standings and the card away."""

    tiles: tuple[Tile, ...] = ()
    key: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class SeatsShown(Event):
    seats: Mapping[Colour, str]
    teams: Mapping[Colour, tuple[str, ...]] = field(default_factory=dict)
    rivals: tuple[Colour, ...] = ()


@dataclass(frozen=True)
class StatusShown(Event):
    statuses: Mapping[Colour, Status]
    secrets: Mapping[Colour, str] = field(default_factory=dict)
    """Each is for that seat's pad alone: "Your wager: 3"."""


@dataclass(frozen=True)
class TurnBegan(Event):
    """It takes the card and the die away."""

    player: str


@dataclass(frozen=True)
class DieRolled(Event):
    face: int


@dataclass(frozen=True)
class CardShown(Event):
    """It takes away the task, the reveal, the count and the verdicts of the card before."""

    card: CardFace


@dataclass(frozen=True)
class TaskShown(Event):
    text: str | None


@dataclass(frozen=True)
class RevealShown(Event):
    reveal: Reveal


@dataclass(frozen=True)
class CountShown(Event):
    count: Count | None


@dataclass(frozen=True)
class StandingsShown(Event):
    """The closing standings. With no places, the game goes on."""

    places: tuple[Place, ...] = ()


@dataclass(frozen=True)
class Prompted(Event):
    """It replaces the open question, and every pad's prompt."""

    pads: Mapping[Colour, PadPrompt] = field(default_factory=dict)
    question: OpenQuestion | None = None
    takes_text: bool = False
    """Whether a letter on the keyboard begins a line, and is no single key."""
    chosen: Mapping[Colour, str] = field(default_factory=dict)
    """The label with which a pad has just answered, until the next question. For it alone."""


@dataclass(frozen=True)
class MenusShown(Event):
    menus: Mapping[Colour, Menu]


@dataclass(frozen=True)
class PadNotified(Event):
    """Why a tap has had no effect, or none yet."""

    seat: Colour
    text: str


@dataclass(frozen=True)
class SandStopped(Event):
    pass


@dataclass(frozen=True)
class PadFreed(Event):
    player: str
