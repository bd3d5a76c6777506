"""What a judge makes of an attempt."""

from dataclasses import dataclass
from typing import Protocol

from host.speech import Attempt, Expectation


@dataclass(frozen=True)
class Tally:
    count: int
    needed: int
    doubts: tuple[str, ...] = ()
    """Words that the table could let count, as they were heard."""
    unsure: bool = False
    """Whether the host may have missed the rest."""
    terms: tuple[str, ...] = ()

    @property
    def won(self) -> bool:
        return self.count >= self.needed

    @property
    def short(self) -> int:
        return self.needed - self.count


class Judge(Protocol):
    @property
    def expectation(self) -> Expectation | None:
        """None where words do not matter."""

    def tally(self, attempt: Attempt) -> Tally: ...
