"""What an attempt is, before it is made."""

from dataclasses import dataclass

from host.dialogue.output import Moment
from host.engine.pawns import Pawn
from host.referee.tally import Judge


@dataclass(frozen=True)
class Trial:
    judge: Judge
    team: tuple[Pawn, ...]
    seconds: int
    theme: str | None
    ticks: bool
    counter: Pawn | None
    """Who may count by hand. None where there is nothing to count."""
    countdown: str
    told: Moment
    """When the players begin to be told the task."""
    hides_task: bool = False
    """Whether to see it would be to see the answer."""
    is_counted_aloud: bool = False
    """Whether the table does the talking, and not the team."""

    @property
    def asked(self) -> tuple[str, ...]:
        return () if self.is_counted_aloud else tuple(player.person for player in self.team)
