"""What the lobby or a game gives the conversation, for as long as it lasts."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from host.dialogue.answers.revision import RollBack
from host.dialogue.dispatcher import Command
from host.dialogue.pads.prompts import SidePrompt
from host.dialogue.scene import SeatsShown
from host.engine.pawns import Needs, Pawn
from host.engine.seats import Colour, Seats
from host.language.en.names import team_ways
from host.store.players import nicknames


@dataclass(frozen=True)
class Scope:
    commands: Mapping[str, Command] = field(default_factory=dict)
    pawns: Callable[[], Sequence[Pawn]] = tuple
    checkpoint: Callable[[], RollBack] | None = None
    """Taken with each spoken answer that is a move, in case its speaker goes on."""
    rings_for: Callable[[str], bool] = lambda _: False
    """Whether a player wants the sound for "your turn"."""
    setting_up: bool = False
    progress: Callable[[], int] = lambda: 0
    """How many choices stand, that "undo" could take back."""
    applies: Callable[[str, Colour], bool] = lambda _command, _seat: True
    """Whether a command is worth a place on that player's pad now."""
    undo_label: Callable[[], str] = str
    """It says what would be taken back."""
    side_prompts: Callable[[], Mapping[Colour, SidePrompt]] = dict

    def seats(self) -> Seats:
        """The name of each pawn."""
        return {pawn.colour: pawn.name for pawn in self.pawns()}

    def people(self, preferred: Collection[str | None] = ()) -> Seats:
        """Whom to speak to at each pawn but a rival's: a preferred member, or the one who is up."""
        return {
            pawn.colour: next((m.name for m in pawn.members if m.name in preferred), pawn.person)
            for pawn in self.pawns()
            if not pawn.rival
        }

    def members(self) -> dict[str, Colour]:
        """Of every team."""
        return {each.name: pawn.colour for pawn in self.pawns() for each in pawn.members}

    def seat_of(self, name: object) -> Colour | None:
        named = {each: colour for colour, each in self.seats().items()} | self.members()
        return named.get(name) if isinstance(name, str) else None

    def other_names(self, people: Seats) -> dict[str, Colour]:
        """What else the pawns answer to, besides those people's names and their colours."""
        teams = {way: p.colour for p in self.pawns() if p.members for way in team_ways(p.name)}
        named = nicknames.at(people) | teams | self.members()
        return {name: colour for name, colour in named.items() if name not in people.values()}

    def needs(self, colour: Colour) -> Needs:
        """A team has none, since they stay with the person."""
        pawn = next(pawn for pawn in self.pawns() if pawn.colour == colour)
        return Needs() if pawn.members else pawn.needs

    def has_own_voice(self, colour: Colour) -> bool:
        """If not, any voice may answer for that pawn."""
        pawn = next(pawn for pawn in self.pawns() if pawn.colour == colour)
        return not (pawn.members or pawn.rival or "speech" in pawn.without)

    def seats_shown(self) -> SeatsShown:
        pawns = self.pawns()
        # By name, so that the list holds still while the members take turns.
        teams = {p.colour: tuple(sorted(m.name for m in p.members)) for p in pawns if p.members}
        return SeatsShown(self.seats(), teams, tuple(p.colour for p in pawns if p.rival))
