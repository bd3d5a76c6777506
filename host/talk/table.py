"""What a conversation needs of the place where the players are."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol

from host.sound import Sound
from host.speech import Attempt, Expectation, Utterance
from host.store import places
from host.store.settings import Settings

NEWCOMER = "newcomer"
"""The seat of a pad whose owner sits down, by name, as a player old or new."""
COUNT_ONE = "count one"
PAD_COMMANDS = ("repeat", "pause")


class Stop(Exception):
    """The game ends here, and that is no fault."""


class Notice(Enum):
    DEAF = auto()
    """The microphone gives nothing but zeros."""
    BACK = auto()
    """The sound was lost, and has come back."""
    MENDED = auto()
    """The recogniser failed, and what was said meanwhile is lost."""


class Acuity(Enum):
    """How well the host hears."""

    FULL = auto()
    IMPROVING = auto()
    """With the small recogniser, while the larger one is on its way."""
    REDUCED = auto()
    """With the small recogniser, since the larger one has not come."""


BetweenTurns = Callable[[Callable[[], None]], Acuity]
"""A better recogniser takes over at this call. It is given a way to wait for the host's silence."""


class Key(NamedTuple):
    name: str
    """A character, or one of: enter, escape, left, right."""


Signal = Utterance | Attempt | Notice | Key


@dataclass(frozen=True)
class Fittings:
    """What a table has, besides a voice and an ear."""

    room: Path = field(default_factory=places.home)
    settings: Settings = field(default_factory=Settings)
    wake: str | None = None
    keyed: bool = False
    invitation: tuple[str, str] | None = None
    """The address and the code for a pad."""
    pads: Callable[[], Collection[str]] = tuple
    """The colours whose pads are connected."""
    voices: Callable[[], list[str]] = list
    microphones: Callable[[], list[str]] = list
    """The one in use comes first."""
    patience: float = math.inf
    """Seconds without an answer, after which the game is put away."""
    acuity: BetweenTurns = lambda _: Acuity.FULL

    @property
    def stands_by(self) -> bool:
        """Whether the host waits to be woken between games."""
        return self.patience < math.inf


class Table(Protocol):
    """Lines, sounds, cues and the hourglass queue up, in order. Only `wait` blocks."""

    by_ear: bool

    def now(self) -> float:
        """Seconds, on the clock that utterances are timed by."""

    def heard_until(self) -> float:
        """`wait` has given every answer that began before this. Silence is timed by it."""

    def last_speech(self) -> float:
        """When anyone last spoke, to the host or not."""

    def report(self, event: str, /, **fields: object) -> None:
        """Write a public event at once, or a `scene`, which is only for the screen."""

    def say(self, line: str) -> None: ...

    def count_down(self, line: str) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def cue(self, action: Callable[[], None]) -> None:
        """Run this, inside `wait` at the latest, once all that is queued has been heard."""

    def trail_off(self) -> None:
        """Hold what follows until the last sound has left the speaker and come back."""

    def hush(self) -> list[str]:
        """Drop what is queued, though not its cues. Returns the lines that were cut or dropped."""

    def rehearse(self, lines: Iterable[str]) -> None:
        """Get ready to say these."""

    def set_manner(self, settings: Settings) -> None: ...

    def expect(self, expected: Expectation) -> None: ...

    def keep_secret(self, secret: bool) -> None:
        """Whether to hide what is typed."""

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None: ...

    def stop_hourglass(self) -> None: ...

    def tick(self, times: int) -> None:
        """Sound counted terms, over the sand."""

    def wait(self, until: float) -> Signal | None:
        """The next thing heard; None after a cue, or once all is heard up to `until`.

        Raises Stop when input ends.
        """
