"""Follow how well the host hears, from turn to turn."""

from host.dialogue.output import Output
from host.dialogue.table import Acuity, BetweenTurns

_LINES = {Acuity.IMPROVING: "hear-better-soon", Acuity.REDUCED: "hear-less-well"}


class AcuityWatch:
    def __init__(self, between_turns: BetweenTurns, out: Output) -> None:
        self._between_turns, self._out = between_turns, out
        self._acuity = Acuity.FULL

    @property
    def is_full(self) -> bool:
        return self._acuity is Acuity.FULL

    def check(self) -> None:
        """Call this between turns. Each shortfall is told once."""
        before, self._acuity = self._acuity, self._between_turns(self._fall_silent)
        if self._acuity is not before and not self.is_full:
            self._out.aside(self._out.script.line(_LINES[self._acuity]))

    def _fall_silent(self) -> None:
        self._out.aside(self._out.script.line("one-moment"))
        self._out.finish()
