"""Who is playing: players who come and go, and names that are mended."""

from collections.abc import Collection
from functools import partial

from host.base.errors import Message
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.dialogue.intent import Source
from host.dialogue.scene import PadFreed
from host.engine.moves import Adjust, Join, JoinTeam, Leave, LeaveTeam
from host.engine.pawns import Pawn
from host.engine.seats import COLOURS, MOST, Colour, name_refusal
from host.language.en import names
from host.language.grammar import Meaning
from host.language.wording import colour_name, listed
from host.session.players.asking import (
    ask_name,
    ask_one_of,
    ask_player,
    ask_team_name,
    ask_until_distinct,
    named_member,
    person_meant,
    unused_names,
)
from host.session.players.needs import PlayerNeeds
from host.session.players.roster import Roster, as_command
from host.session.players.second_names import SecondNames
from host.session.players.voice_wishes import VoiceWishes
from host.store.players import people

_WHO_LACKS = {"sight": "who-cannot-see", "hearing": "who-cannot-hear"}


class Seating:
    def __init__(self, talk: Conversation, roster: Roster) -> None:
        self._talk, self._out, self._roster = talk, talk.out, roster
        self.needs = PlayerNeeds(talk, roster)
        self.second_names = SecondNames(talk, roster)
        self._voice_wishes = VoiceWishes(talk, roster)
        self._as_command = partial(as_command, talk, roster)
        self._after_names: list[Meaning] = []
        """Commands such as "I'm blind" that came before anyone had a name."""

    def commands(self) -> dict[str, Command]:
        return {
            "add": self._as_command(self._add),
            "leave": self._as_command(self._leave),
            "rename": self._as_command(self._rename),
            "name-team": self._as_command(self._name_team),
            "nickname": self._once_seated("nickname", self.second_names.give),
            "forget-name": self.second_names.forget,
            "free-pad": self._free_pad,
            "colours": self._tell_colours,
            **self.need_commands(),
            **self.voice_commands(),
        }

    def need_commands(self) -> dict[str, Command]:
        changes = self.needs.changes(self._who).items()
        commands = {name: self._once_seated(name, self._as_command(each)) for name, each in changes}
        return commands | {"needs": self._tell_needs}

    def voice_commands(self) -> dict[str, Command]:
        wishes = self._voice_wishes
        commands = {name: self._once_seated(name, each) for name, each in wishes.commands().items()}
        return commands | {"forget-voices": wishes.forget_all, "whose-voices": wishes.tell}

    def catch_up(self) -> None:
        """Obey what had to wait for the names, until a question is withdrawn."""
        standing = self._talk.withdrawal
        while self._after_names and self._talk.withdrawal is standing:
            self._talk.obey(self._after_names.pop(0))

    @property
    def _shares_pawns(self) -> bool:
        lineup = self._roster.lineup
        return lineup.has_teams or len(lineup.players) == MOST

    def seat(self, name: str, team: str | None = None) -> Message | None:
        """On a pawn of their own, or in the `team` of that colour, or else in the smallest.

        Of those, the hindmost is helped first.
        """
        lineup, needs = self._roster.lineup, people.needs(name).given
        if not self._shares_pawns:
            return self._roster.change(Join(name=name, **needs))
        is_full = len(lineup.players) == MOST
        open_to = [pawn for pawn in lineup.humans if is_full or pawn.members]
        pawn = min(open_to, key=lambda each: (each.colour != team, len(each.people), each.space))
        fresh = unused_names(self._talk, "team-names", [*lineup.names, name])
        called, person = pawn.name if pawn.members else fresh[0], people.person(name)
        return self._roster.change(JoinTeam(player=pawn.colour, person=person, team=called))

    def seat_distinct(self, name: str, *, stands: bool = False) -> Message | None:
        """It asks for another in place of a name that could be mistaken, unless that `stands`."""
        if refusal := name_refusal(name, []):
            return refusal
        if stands or self._shares_pawns:
            return self.seat(name)
        seats = self._roster.seats()
        free = next(colour for colour in COLOURS if colour not in seats)
        distinct = ask_until_distinct(self._talk, name, free, seats)
        return self.seat(distinct) if distinct else None

    def tell_seats(self, colours: Collection[Colour] | None = None, line: str = "seats") -> None:
        pawns = [p for p in self._roster.pawns() if colours is None or p.colour in colours]
        self._tell(pawns, line)
        self.needs.recall(person for pawn in pawns for person in pawn.people)

    def warn_of_likeness(self) -> None:
        colours = list(self._roster.seats())
        for at, colour in enumerate(colours):
            self._warn_of(colour, colours[:at])

    def _warn_of(self, colour: Colour, others: list[Colour]) -> None:
        seats = self._roster.seats()
        named = {seats[each]: each for each in others}
        if other := names.mistaken_for(seats[colour], list(named)):
            self._out.say(
                "alike-use-colours",
                player=other,
                other=seats[colour],
                colour=colour_name(named[other]),
                other_colour=colour_name(colour),
            )

    def _once_seated(self, name: str, change: Command) -> Command:
        def command(*details: str) -> None:
            if self._roster.lineup.people:
                change(*details)
            else:
                self._after_names.append(Meaning(name, details, command=True))
                self._out.say("names-first")

        return command

    def _who(self, colour: Colour | None, ability: str = "") -> Pawn | None:
        """With that person up."""
        humans = {pawn.colour: pawn.name for pawn in self._roster.lineup.humans}
        if colour is None and len(humans) == 1:
            (colour,) = humans
        colour = colour or ask_player(self._talk, _WHO_LACKS.get(ability, "who-is-that"), humans)
        return person_meant(self._talk, self._roster.pawn(colour)) if colour else None

    def _tell_colours(self, colour: Colour | None = None) -> None:
        if not self._roster.seats():
            self._out.say("no-players")
        self._tell([p for p in self._roster.pawns() if colour in (None, p.colour)], "sentence")

    def _tell(self, pawns: list[Pawn], line: str) -> None:
        def told(pawn: Pawn) -> str:
            return self._out.script.line(
                "team-seat" if pawn.members else "rival-seat" if pawn.rival else "seat",
                player=names.as_one_team(pawn.name) if pawn.members else pawn.name,
                colour=colour_name(pawn.colour),
                members=listed([each.name for each in pawn.members]),
            )

        if any(pawn.members for pawn in pawns):
            for pawn in pawns:
                self._out.say("sentence", parts=told(pawn))
        elif pawns:
            self._out.say(line, parts=listed(list(map(told, pawns))))

    def _free_pad(self, colour: Colour | None = None) -> None:
        if pawn := self._who(colour):
            self._out.emit(PadFreed(pawn.person))
            self._out.say("pad-freed", player=pawn.person)

    def _tell_needs(self, colour: Colour | None = None) -> None:
        if pawn := self._who(colour):
            self.needs.tell(pawn)

    def _add(self, *details: str) -> Message | None:
        talk, before, is_tapped = self._talk, self._roster.lineup, self._is_tapped
        team = next((each for each in details if each in COLOURS), None)
        given = next((each for each in details if each not in COLOURS), None)
        if not (name := given or ask_name(talk, "new-name")):
            return None
        if self._shares_pawns and not before.has_teams:
            line = self._out.script.line("share-a-pawn", player=name)
            if not talk.confirm(line, talk.command.meaning):
                return None
        standing = talk.withdrawal
        refusal = (
            self.seat(name, team)
            if self._shares_pawns
            else self.seat_distinct(name, stands=is_tapped)
        )
        if not refusal and talk.withdrawal is standing:
            for pawn in (pawn for pawn in self._roster.pawns() if pawn not in before.players):
                self._welcome(pawn, is_tapped=is_tapped)
        return refusal

    def _welcome(self, pawn: Pawn, *, is_tapped: bool) -> None:
        *others, newcomer = pawn.people
        self._out.say(
            "joined-team" if others else "joined",
            player=newcomer.name,
            colour=colour_name(pawn.colour),
            team=names.as_one_team(pawn.name),
            members=listed([each.name for each in others]),
        )
        self.needs.recall([newcomer])
        if is_tapped and not others:
            self._warn_of_others(pawn.colour)

    @property
    def _is_tapped(self) -> bool:
        """A name from a pad is spelt as it is meant, and stands though it sounds like another."""
        return self._talk.command.source is Source.PAD

    def _warn_of_others(self, colour: Colour) -> None:
        self._warn_of(colour, [each for each in self._roster.seats() if each != colour])

    def _is_whole_team_named(self, pawn: Pawn) -> bool:
        talk, called = self._talk, (*names.team_ways(pawn.name), colour_name(pawn.colour))
        return not named_member(talk, pawn) and bool(names.mentioned(talk.last_words, called))

    def _leave(self, colour: Colour | None = None) -> Message | None:
        talk, was_named = self._talk, colour is not None
        if not (colour := colour or ask_player(talk, "who-leaves", self._roster.seats())):
            return None
        pawn = self._roster.pawn(colour)
        move: Leave | LeaveTeam = Leave(player=colour)
        if len(pawn.members) > 1 and not (was_named and self._is_whole_team_named(pawn)):
            if (leaver := person_meant(talk, pawn)) is None:
                return None
            move = LeaveTeam(player=colour, member=leaver.person)
        if refusal := self._roster.change(move):
            return refusal
        self._out.say("left", player=getattr(move, "member", pawn.name))
        return None

    def _rename(self, *details: str) -> Message | None:
        talk, seats, is_tapped = self._talk, self._roster.seats(), self._is_tapped
        colour = next((colour for colour in COLOURS if colour in details), None)
        colour = colour or ask_player(talk, "wrong-name", {c: colour_name(c) for c in seats})
        given = next((detail for detail in details if detail not in COLOURS), None)
        given = names.tidied(given) if given and not is_tapped else given
        if colour is None or (old := self._whose_name(self._roster.pawn(colour), given)) is None:
            return None
        pawn = self._roster.pawn(colour).with_up(old)
        if pawn.members and old == pawn.name:
            return self._name_team(colour, *filter(None, [given]))
        called = old if pawn.members else colour_name(colour)
        if not (name := given or ask_name(talk, "name-of", colour=called)):
            return None
        if refusal := name_refusal(name, []):
            return refusal
        stands = is_tapped or pawn.members
        if not (distinct := name if stands else ask_until_distinct(talk, name, colour, seats)):
            return None
        refusal = self._call(pawn, distinct) if pawn.rival else self.needs.rename(pawn, distinct)
        if is_tapped and not refusal:
            self._warn_of_others(colour)
        return refusal

    def _whose_name(self, pawn: Pawn, given: str | None) -> str | None:
        """The pawn's own, or that of a member."""
        if member := named_member(self._talk, pawn):
            return member.person
        if not pawn.members or (given and self._is_whole_team_named(pawn)):
            return pawn.name
        choices = [pawn.name, *sorted(each.name for each in pawn.members)]
        line = self._out.script.line("which-name", names=listed(choices, "or"))
        return ask_one_of(self._talk, "player", line, choices)

    def _name_team(self, *details: str) -> Message | None:
        talk = self._talk
        teams = {pawn.colour: pawn.name for pawn in self._roster.pawns() if pawn.members}
        given = next((names.tidied(each) for each in details if each not in COLOURS), None)
        colour = next((each for each in COLOURS if each in details), None)
        colour = colour or (ask_player(talk, "which-team", teams) if teams else None)
        if colour and colour in teams:
            name = given or ask_team_name(talk, teams[colour])
            return self._call(self._roster.pawn(colour), name) if name else None
        if colour or not teams:
            self._out.say("not-a-team")
        return None

    def _call(self, pawn: Pawn, name: str) -> Message | None:
        """A team or a rival."""
        if not (refusal := self._roster.change(Adjust(player=pawn.colour, name=name))):
            self._out.say("renamed", player=name, colour=colour_name(pawn.colour))
        return refusal
