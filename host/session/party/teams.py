"""Make teams in the lobby, and change them."""

import secrets
from collections.abc import Iterable, Sequence

from host.base.errors import Message
from host.dialogue.common_questions import ask_number
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.engine import teams
from host.engine.pawns import Pawn, Person
from host.engine.seats import COLOURS, FEWEST, MOST, MOST_PEOPLE
from host.language.en.names import mentioned
from host.session.players.asking import ask_one_of, unused_names
from host.session.players.roster import LobbyRoster, RosterChange, as_command
from host.session.players.seating import Seating


def pawn_for(members: Sequence[Person], team: str = "") -> Pawn:
    """The roster gives it its colour. Without a team's name, it is one player's."""
    if team:
        return Pawn(team, COLOURS[0]).with_members(members)
    return Pawn(members[0].name, COLOURS[0], **members[0].needs.given)


class Teams:
    def __init__(
        self, talk: Conversation, roster: LobbyRoster, seating: Seating, seed: int | None
    ) -> None:
        self._talk, self._out, self._roster, self._seating = talk, talk.out, roster, seating
        self._seed = secrets.randbits(32) if seed is None else seed
        self._count = self._size = 0
        self.is_wanted = self.awaits_names = False

    def commands(self) -> dict[str, Command]:
        changes: dict[str, RosterChange] = {
            "teams": self._wish,
            "teams-of": self._wish_for_size,
            "head-count": self._expect,
            "no-teams": self._break_up,
            "team-up": self._team_up,
            "swap": self._swap,
        }
        return {name: as_command(self._talk, self._roster, each) for name, each in changes.items()}

    def want(self, count: int = 0, *, awaits_names: bool) -> None:
        """With no count, it is asked for."""
        self.is_wanted, self._count, self._size, self.awaits_names = True, count, 0, awaits_names

    def await_names(self) -> None:
        self.awaits_names = self.is_wanted

    def names_are_in(self) -> None:
        self.awaits_names = False

    def call_off(self) -> None:
        self.is_wanted = self.awaits_names = False

    def make(self, rivals_to_come: int = 0) -> bool:
        """If they are wanted. False if the question was withdrawn."""
        if not self.is_wanted:
            return True
        lineup = self._roster.lineup
        people, rivals = len(lineup.people), len(lineup.rivals) + rivals_to_come
        counts = range(1 if rivals else FEWEST, min(MOST - rivals, people - 1) + 1)
        self._count = people // self._size if self._size else self._count
        while counts[1:] and self._count not in counts:
            line = self._out.script.line("how-many-teams", fewest=counts[0], most=counts[-1])
            if (said := ask_number(self._talk, "team-count", line, counts)) is None:
                return False
            self._count = int(said)
        self.call_off()
        if counts:
            self._seed += 1
            count = self._count if self._count in counts else counts[0]
            self._regroup(("", each) for each in teams.split(lineup.people, count, self._seed))
            self._out.say("teams-made")
        else:
            self._out.say("too-few-for-teams")
        return True

    def set_sides(self, sides: Sequence[Sequence[str]]) -> None:
        """By name. They are everyone."""
        people = {person.name: person for person in self._roster.lineup.people}
        self.call_off()
        self._regroup(("", [people[name] for name in side]) for side in sides)

    def _regroup(self, groups: Iterable[tuple[str, Sequence[Person]]]) -> None:
        """A team that has no name is given one. Whoever is alone plays under their own."""
        lineup, groups = self._roster.lineup, [each for each in groups if each[1]]
        kept = [*(name for name, _ in groups), *(each.name for each in lineup.people)]
        kept += (each.name for each in lineup.rivals)
        fresh = iter(unused_names(self._talk, "team-names", kept))
        pawns = [pawn_for(own, (name or next(fresh)) if own[1:] else "") for name, own in groups]
        self._roster.regroup([*pawns, *lineup.rivals])
        self._seating.tell_seats(line="sentence")

    def _wish(self, count: str = "0") -> None:
        is_early = len(self._roster.lineup.people) <= FEWEST
        self.want(int(count[:3]), awaits_names=is_early or self.awaits_names)
        if is_early:
            self._out.say("teams-soon")

    def _wish_for_size(self, size: str = "2") -> None:
        self._wish()
        self._size = int(size[:3])

    def _expect(self, count: str) -> Message | None:
        """So many people."""
        if int(count[:3]) > MOST_PEOPLE:
            return Message("too-many-people", most=MOST_PEOPLE)
        if int(count) > MOST:
            self.want(awaits_names=True)
            self._out.say("teams-soon")
        return None

    def _swap(self, *_: str) -> None:
        lineup = self._roster.lineup
        people = {person.name: person for person in lineup.people}
        pair = mentioned(self._talk.last_words, people)
        if len(pair) != 2:
            self._out.say("swap-whom")
            return
        other = dict(zip(pair, reversed(pair), strict=True))
        self._regroup(
            (
                pawn.name * bool(pawn.members),
                [people[other.get(p.name, p.name)] for p in pawn.people],
            )
            for pawn in lineup.humans
        )

    def _break_up(self) -> Message | None:
        lineup = self._roster.lineup
        if len(lineup.people) + len(lineup.rivals) > MOST:
            return Message("needs-teams", most=MOST)
        self.call_off()
        self._out.say("no-teams")
        if lineup.has_teams:
            self._regroup(("", [person]) for person in lineup.people)
        return None

    def _team_up(self, *colours: str) -> Message | None:
        """The first one named moves. It asks for whoever was not named."""
        talk, lineup = self._talk, self._roster.lineup
        people = {person.name: person for person in lineup.people}
        line, named = self._out.script.line, mentioned(talk.last_words, people)
        if len(people) < FEWEST:
            self._out.say("too-few-for-teams")
            return None
        if not (
            mover := next(iter(named), None)
            or ask_one_of(talk, "player", line("who-moves"), list(people))
        ):
            return None
        others = {pawn.name: pawn for pawn in lineup.humans if people[mover] not in pawn.people}
        goal = next((pawn for pawn in others.values() if pawn.colour in colours[1:]), None)
        if not others or (colours[1:] and not goal):
            self._out.say("same-team")
            return None
        goal = goal or (next(iter(others.values())) if len(others) == 1 else None)
        if not goal:
            name = ask_one_of(talk, "player", line("joins-whom", player=mover), list(others))
            if (goal := others.get(name or "")) is None:
                return None
        groups = [
            (
                pawn.name if pawn.members else "",
                [each for each in pawn.people if each.name != mover]
                + [people[mover]] * (pawn == goal),
            )
            for pawn in lineup.humans
        ]
        self._regroup(groups)
        return None
