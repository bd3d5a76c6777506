"""When speech counts: a cheer before a question is no answer to it."""

import math

from host.dialogue.output import Moment
from host.dialogue.table import Table
from host.hearing.utterance import Utterance

_AFTER_VERDICT = 5.0
"""Seconds in which a verdict can be disputed without the wake phrase."""


class Windows:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._opened: Moment | None = None
        self._verdict: Moment | None = None

    def open_early(self) -> None:
        """What is said from here on may answer the next question, though it is yet to be put."""
        self._opened = Moment(self._table)

    def cancel(self) -> None:
        """The next question opens only as it is put."""
        self._opened = None

    def take(self) -> Moment:
        """When the question that is now being put opened."""
        opened, self._opened = self._opened or Moment(self._table), None
        return opened

    def verdict_given(self) -> None:
        self._verdict = Moment(self._table)

    @property
    def is_telling_verdict(self) -> bool:
        return self._verdict is not None and self._verdict.at == math.inf

    def follows_verdict(self, said: Utterance) -> bool:
        return self._verdict is not None and said.start <= self._verdict.at + _AFTER_VERDICT
