"""What a conversation needs of the place where the players are."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Protocol

from host.sound import Sound
from host.speech import Attempt, Expectation, Utterance


class Stop(Exception):
    """The game ends here, and that is no fault."""


class Notice(Enum):
    DEAF = auto()
    """The microphone gives nothing but zeros."""


class Table(Protocol):
    """Lines, sounds, cues and the hourglass queue up, in order. Only `wait` blocks."""

    by_ear: bool

    def now(self) -> float:
        """Seconds, on the clock that utterances are timed by."""

    def last_speech(self) -> float:
        """When anyone last spoke, to the host or not."""

    def report(self, event: str, /, **fields: object) -> None:
        """Write a public event at once."""

    def say(self, line: str) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def cue(self, action: Callable[[], None]) -> None:
        """Run this, inside `wait` at the latest, once all that is queued has been heard."""

    def hush(self) -> list[str]:
        """Drop what is queued, though not its cues. Returns the lines that were cut or dropped."""

    def rehearse(self, lines: Iterable[str]) -> None:
        """Get ready to say these."""

    def set_manner(self, pace: float, volume: float) -> None: ...

    def expect(self, expected: Expectation) -> None: ...

    def keep_secret(self, secret: bool) -> None:
        """Whether to hide what is typed."""

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None: ...

    def stop_hourglass(self) -> None: ...

    def tick(self, times: int) -> None:
        """Sound counted terms, over the sand."""

    def wait(self, until: float) -> Utterance | Attempt | Notice | None:
        """The next thing heard; None after a cue or at `until`. Raises Stop when input ends."""
