"""Follow how well the host hears, from turn to turn."""

from collections.abc import Callable

from host.talk.table import Acuity, BetweenTurns

_LINES = {Acuity.IMPROVING: "hear-better-soon", Acuity.REDUCED: "hear-less-well"}


class AcuityWatch:
    def __init__(
        self,
        between_turns: BetweenTurns,
        say: Callable[[str], None],
        finish_talking: Callable[[], None],
    ) -> None:
        self._between_turns, self._say, self._finish_talking = between_turns, say, finish_talking
        self._acuity = Acuity.FULL

    @property
    def is_full(self) -> bool:
        return self._acuity is Acuity.FULL

    def check(self) -> None:
        """Call this between turns. Each shortfall is told once."""
        before, self._acuity = self._acuity, self._between_turns(self._fall_silent)
        if self._acuity is not before and not self.is_full:
            self._say(_LINES[self._acuity])

    def _fall_silent(self) -> None:
        self._say("one-moment")
        self._finish_talking()
