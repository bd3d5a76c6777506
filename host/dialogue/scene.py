"""Events that only change what the screen and the pads show. They are never written out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from host.dialogue.events import Event
from host.dialogue.inputs import PadText, Tap
from host.engine.seats import Colour


@dataclass(frozen=True)
class Tile:
    """One space of the board."""

    style: str = ""
    """A colour, which brings its shape with it, or a class in the game's stylesheet."""
    symbol: str = ""
    label: str = ""
    """Only the first and the last space have one."""


@dataclass(frozen=True)
class CardFace:
    heading: str
    text: str = ""
    items: tuple[str, ...] = ()
    """Shown under the text, until there is a task."""
    pictures: tuple[tuple[str, str], ...] = ()
    """Each name with its emoji. Not a mapping, since JSON readers may reorder numbers."""
    numbered: bool = False
    """Whether the pictures have numbers in place of letters."""


@dataclass(frozen=True)
class Count:
    count: int
    needed: int
    terms: tuple[str, ...] = ()


@dataclass(frozen=True)
class PadPrompt:
    """What one seat's pad is asked. No other page is sent it."""

    question_id: int
    """A tap names it, so that a late or second one cannot answer the next question."""
    heading: str
    options: tuple[str, ...] = ()
    takes_text: bool = False
    stays_open: bool = False
    """Whether it takes any number of inputs. If not, the first closes it."""
    style: str = ""
    """A class for its buttons, in the game's stylesheet."""

    def accepts(self, given: Tap | PadText) -> bool:
        fits = 0 <= given.option < len(self.options) if isinstance(given, Tap) else self.takes_text
        return fits and given.question_id == self.question_id


@dataclass(frozen=True)
class TitleShown(Event):
    title: str


@dataclass(frozen=True)
class BoardShown(Event):
    """It takes the pawns, the winners and the card away."""

    tiles: tuple[Tile, ...] = ()


@dataclass(frozen=True)
class SeatsShown(Event):
    seats: Mapping[Colour, str]


@dataclass(frozen=True)
class TurnBegan(Event):
    """It takes the card away."""

    player: str


@dataclass(frozen=True)
class CardShown(Event):
    """It takes away the task, the answer, the count and the verdicts of the card before."""

    card: CardFace


@dataclass(frozen=True)
class TaskShown(Event):
    text: str | None


@dataclass(frozen=True)
class AnswerShown(Event):
    answer: tuple[str, ...]


@dataclass(frozen=True)
class CountShown(Event):
    count: Count | None


@dataclass(frozen=True)
class Prompted(Event):
    """It replaces every pad's prompt. No one is marked as asked until the next `Asked`."""

    pads: Mapping[Colour, PadPrompt] = field(default_factory=dict)
    takes_text: bool = False
    """Whether a letter on the keyboard begins a line, and is no single key."""


@dataclass(frozen=True)
class SandStopped(Event):
    pass


@dataclass(frozen=True)
class PadFreed(Event):
    player: str
