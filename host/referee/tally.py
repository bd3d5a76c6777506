"""What a judge makes of an attempt."""

from dataclasses import dataclass, replace
from typing import Protocol

from host.hearing.expectation import Expectation
from host.hearing.utterance import Attempt


@dataclass(frozen=True)
class Tally:
    count: int
    needed: int
    doubts: tuple[str, ...] = ()
    """Words that the table could let count, as they were heard."""
    unsure: bool = False
    """Whether the host may have missed the rest."""
    terms: tuple[str, ...] = ()
    from_others: tuple[str, ...] = ()
    """Those of the doubts that are right, but were said by someone else."""
    unheard: int = 0
    """Words that were spoken, and could not be made out."""

    @property
    def won(self) -> bool:
        return self.count >= self.needed

    @property
    def short(self) -> int:
        return self.needed - self.count


class Ticks:
    """A tally can fall as well as rise, because the same speech is read again as it grows."""

    def __init__(self) -> None:
        self._most = self._last = 0
        self._known: set[str] = set()
        self._ticked: list[str] = []

    def due(self, tally: Tally) -> int:
        rise, self._last = max(0, tally.count - self._last), tally.count
        record, self._most = max(0, tally.count - self._most), max(self._most, tally.count)
        fresh = [term for term in tally.terms if term not in self._known][:rise]
        self._known.update(tally.terms)
        self._ticked += fresh
        return max(record, len(fresh))

    def honoured(self, tally: Tally) -> Tally:
        """A term that ticked and was then read otherwise goes to the referee."""
        gone = [term for term in self._ticked if term not in (*tally.terms, *tally.doubts)]
        owed = max(0, len(self._ticked) - tally.count - len(tally.doubts))
        return replace(tally, doubts=(*tally.doubts, *gone[:owed]))


class Judge(Protocol):
    @property
    def expectation(self) -> Expectation | None:
        """None where words do not matter."""

    def tally(self, attempt: Attempt) -> Tally: ...
