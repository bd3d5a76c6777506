"""What a conversation needs of the place where the players are."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol

from host.audio.sounds import Sound
from host.dialogue.events import Event
from host.dialogue.inputs import Input
from host.hearing.expectation import Expectation
from host.language.sentences.reader import SentenceModel
from host.store import places
from host.store.settings import Settings


class Acuity(Enum):
    """How well the host hears."""

    FULL = auto()
    IMPROVING = auto()
    """With the small recogniser, while the larger one is on its way."""
    REDUCED = auto()
    """With the small recogniser, since the larger one has not come."""


BetweenTurns = Callable[[Callable[[], None]], Acuity]
"""A better recogniser takes over at this call. It is given a way to wait for the host's silence."""


class Invitation(NamedTuple):
    """How to open a pad."""

    address: str
    code: str


@dataclass(frozen=True)
class TableConfig:
    """What a table has, besides a voice and an ear."""

    folder: Path = field(default_factory=places.home)
    """Holds its saves and its settings."""
    settings: Settings = field(default_factory=Settings)
    wake: str | None = None
    single_keys: bool = False
    invitation: Invitation | None = None
    pads: Callable[[], Collection[str]] = tuple
    """The colours whose pads are connected."""
    is_watched: Callable[[], bool] = lambda: False
    """Whether any page is open."""
    has_voice: bool = False
    voices: Callable[[], list[str]] = list
    microphones: Callable[[], list[str]] = list
    """The one in use comes first."""
    idle_timeout: float = math.inf
    """Seconds without an answer, after which the game is put away."""
    acuity: BetweenTurns = lambda _: Acuity.FULL
    sentence_model: SentenceModel = lambda: None
    tells_voices: Callable[[], bool] = lambda: False
    """Whether utterances come with their voices. Not until the speaker encoder is on disk."""

    @property
    def stands_by(self) -> bool:
        """Whether the host waits to be woken between games."""
        return self.idle_timeout < math.inf


class Table(Protocol):
    """Lines, sounds, cues and the hourglass queue up, in order. Only `wait` blocks."""

    by_ear: bool
    has_clock: bool
    """If not, as in a pipe, no time ever runs out."""

    def now(self) -> float:
        """Seconds, on the clock that utterances are timed by."""

    def heard_until(self) -> float:
        """`wait` has given every answer that began before this. Silence is timed by it."""

    def last_speech(self) -> float:
        """When anyone last spoke, to the host or not."""

    def report(self, event: Event) -> None:
        """At once, ahead of the queue."""

    def say(self, line: str) -> None: ...

    def count_down(self, line: str) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def cue(self, action: Callable[[], None]) -> None:
        """Run this, inside `wait` at the latest, once all that is queued has been heard."""

    def wait_out_echo(self) -> None:
        """Hold what follows until the last sound has left the speaker and come back."""

    def linger(self, seconds: float) -> None:
        """Hold what follows for so long."""

    def hush(self) -> list[str]:
        """Drop what is queued, though not its cues. Returns the lines that were cut or dropped."""

    def prerender(self, lines: Iterable[str]) -> None:
        """Get ready to say these."""

    def apply_settings(self, settings: Settings) -> None: ...

    def expect(self, expected: Expectation) -> None: ...

    def keep_secret(self, secret: bool) -> None:
        """Whether to hide what is typed."""

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None: ...

    def stop_hourglass(self) -> None: ...

    def tick(self, times: int) -> None:
        """Sound counted terms, over the sand."""

    def wait(self, until: float) -> Input | None:
        """The next thing heard; None after a cue, or once all is heard up to `until`.

        Once input has ended, it gives `Closed` every time.
        """
