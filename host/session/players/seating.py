"""Who is playing: taking names, mending them, and players who come and go."""

from host.base.errors import Message
from host.base.spelling import key
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Change, Command
from host.dialogue.intent import Source
from host.dialogue.scene import PadFreed
from host.engine.race import GROWN_UP, Join, Leave
from host.engine.seats import COLOURS, FEWEST, MOST, Colour, name_refusal
from host.language.en import names
from host.language.en.introductions import Introduction
from host.language.grammar import Meaning
from host.language.wording import colour_name, listed, render
from host.session.players.asking import ask_name, ask_names, ask_player, ask_until_distinct
from host.session.players.needs import PlayerNeeds, RosterChange
from host.session.players.roster import Roster
from host.session.players.second_names import SecondNames
from host.session.players.voice_wishes import VoiceWishes
from host.store.players import people

_WHO_LACKS = {"sight": "who-cannot-see", "hearing": "who-cannot-hear"}


class Seating:
    def __init__(self, talk: Conversation, roster: Roster) -> None:
        self._talk, self._out, self._roster = talk, talk.out, roster
        self._needs = PlayerNeeds(talk, roster)
        self._second_names = SecondNames(talk, roster)
        self._voice_wishes = VoiceWishes(talk, roster)
        self._after_names: list[Meaning] = []
        """Commands such as "I'm blind" that came before anyone had a name."""

    def commands(self) -> dict[str, Command]:
        return {
            "add": self._as_command(self._add),
            "leave": self._as_command(self._leave),
            "rename": self._as_command(self._rename),
            "nickname": self._once_seated("nickname", self._second_names.give),
            "forget-name": self._second_names.forget,
            "free-pad": self._free_pad,
            "colours": self._tell_colours,
            **self.need_commands(),
            **self.voice_commands(),
        }

    def need_commands(self) -> dict[str, Command]:
        changes = self._needs.changes(self._who_is_that).items()
        commands = {name: self._once_seated(name, self._as_command(each)) for name, each in changes}
        return commands | {"needs": self._tell_needs}

    def voice_commands(self) -> dict[str, Command]:
        wishes = self._voice_wishes
        commands = {name: self._once_seated(name, each) for name, each in wishes.commands().items()}
        return commands | {"forget-voices": wishes.forget_all, "whose-voices": wishes.tell}

    def take_names(self) -> bool:
        """Until there are enough, or names that come one at a time end. False if withdrawn."""
        talk, standing, one_at_a_time = self._talk, self._talk.withdrawal, False
        while (seated := len(self._roster.seats())) < FEWEST or (one_at_a_time and seated < MOST):
            line = "more-names" if seated >= FEWEST else "too-few" if seated else "names"
            said = ask_names(talk, line, "more-names-hint" if seated >= FEWEST else "names-hint")
            if said is None:
                return False
            if (given := self._with_the_speaker(tuple(each.name for each in said))) is None:
                return False
            # The whole list, said again, replaces its first try.
            taken = map(key, self._roster.seats().values())
            if len(given) > 1 and seated == 1 and key(given[0]) in taken:
                given = given[1:]
            one_at_a_time = len(said) == 1
            if seated + len(given) > MOST:
                self._out.speak(render(Message("too-many-players", count=seated + len(given))))
            elif self._seat_all(given):
                self._note(said)
            else:
                return False
        while self._after_names and talk.withdrawal is standing:
            talk.obey(self._after_names.pop(0))
        return talk.withdrawal is standing

    def seat(self, name: str) -> Message | None:
        return self._roster.change(Join(name=name, **people.needs(name).given))

    def tell_seats(self, colours: list[Colour], line: str = "seats") -> None:
        self._tell(colours, line)
        self._needs.recall(colours)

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

    def _as_command(self, change: RosterChange) -> Command:
        def command(*details: str) -> None:
            standing = self._talk.withdrawal
            if refusal := change(*details):
                self._out.speak(render(refusal))
            elif self._talk.withdrawal is standing:
                same_card = self._roster.tell_changes()
                self._talk.withdraw(Change.SEATS if same_card else Change.SEATS_AND_CARD)

        return command

    def _once_seated(self, name: str, change: Command) -> Command:
        def command(*details: str) -> None:
            if self._roster.seats():
                change(*details)
            else:
                self._after_names.append(Meaning(name, details, command=True))
                self._out.say("names-first")

        return command

    def _who_is_that(self, ability: str) -> Colour | None:
        seats, line = self._roster.seats(), _WHO_LACKS.get(ability, "who-is-that")
        return next(iter(seats)) if len(seats) == 1 else ask_player(self._talk, line, seats)

    def _tell_colours(self, colour: Colour | None = None) -> None:
        if not self._roster.seats():
            self._out.say("no-players")
        self._tell([colour] if colour else list(self._roster.seats()), "sentence")

    def _tell(self, colours: list[Colour], line: str) -> None:
        seats, script = self._roster.seats(), self._out.script
        if told := [script.line("seat", player=seats[c], colour=colour_name(c)) for c in colours]:
            self._out.say(line, parts=listed(told))

    def _free_pad(self, colour: Colour | None = None) -> None:
        if colour := colour or self._who_is_that(""):
            self._out.emit(PadFreed(name := self._roster.seats()[colour]))
            self._out.say("pad-freed", player=name)

    def _tell_needs(self, colour: Colour | None = None) -> None:
        if colour := colour or self._who_is_that(""):
            self._needs.tell(colour)

    def _with_the_speaker(self, given: tuple[str, ...]) -> tuple[str, ...] | None:
        """In "Mum, Dad and me", one name is still to come."""
        if names.ME not in given:
            return given
        if (own := ask_name(self._talk, "own-name")) is None:
            return None
        own = "" if key(own) in map(key, given) else own
        return tuple(filter(None, (own if name == names.ME else name for name in given)))

    def _seat_all(self, given: tuple[str, ...]) -> bool:
        """False if a question about a name was withdrawn."""
        before, standing = set(self._roster.seats()), self._talk.withdrawal
        for name in given:
            if refusal := self._seat_distinct(name):
                self._out.speak(render(refusal))
            if self._talk.withdrawal is not standing:
                return False
        self.tell_seats([colour for colour in self._roster.seats() if colour not in before])
        return True

    def _note(self, introductions: list[Introduction]) -> None:
        """The ages and second names that came with the names."""
        colours = {key(name): colour for colour, name in self._roster.seats().items()}
        for name, age, nickname in introductions:
            if (colour := colours.get(key(name))) and age and int(age) < GROWN_UP:
                self._needs.set_age(colour, age)
            if colour and nickname:
                self._second_names.give(colour, nickname)

    def _free_colour(self) -> Colour:
        return next(colour for colour in COLOURS if colour not in self._roster.seats())

    def _seat_distinct(self, name: str, *, is_tapped: bool = False) -> Message | None:
        if refusal := name_refusal(name, []):
            return refusal
        distinct = (
            name
            if is_tapped
            else ask_until_distinct(self._talk, name, self._free_colour(), self._roster.seats())
        )
        return self.seat(distinct) if distinct else None

    def _add(self, name: str | None = None) -> Message | None:
        if len(self._roster.seats()) == MOST:
            return Message("too-many-players", count=MOST + 1)
        if not (name := name or ask_name(self._talk, "new-name")):
            return None
        before, standing = set(self._roster.seats()), self._talk.withdrawal
        refusal = self._seat_distinct(name, is_tapped=self._is_tapped)
        if not refusal and self._talk.withdrawal is standing:
            for colour in self._roster.seats().keys() - before:
                self._out.say(
                    "joined", player=self._roster.seats()[colour], colour=colour_name(colour)
                )
                self._needs.recall([colour])
                self._warn_if_tapped(colour)
        return refusal

    @property
    def _is_tapped(self) -> bool:
        """A name from a pad is spelt as it is meant, and stands though it sounds like another."""
        return self._talk.command.source is Source.PAD

    def _warn_if_tapped(self, colour: Colour) -> None:
        if self._is_tapped:
            self._warn_of(colour, [each for each in self._roster.seats() if each != colour])

    def _leave(self, colour: Colour | None = None) -> Message | None:
        seats = self._roster.seats()
        if not (colour := colour or ask_player(self._talk, "who-leaves", seats)):
            return None
        if refusal := self._roster.change(Leave(player=colour)):
            return refusal
        self._out.say("left", player=seats[colour])
        return None

    def _rename(self, *details: str) -> Message | None:
        talk, seats = self._talk, self._roster.seats()
        colour = next((colour for colour in COLOURS if colour in details), None)
        colour = colour or ask_player(talk, "wrong-name", {c: colour_name(c) for c in seats})
        given = next((detail for detail in details if detail not in COLOURS), None)
        if not (
            colour and (name := given or ask_name(talk, "name-of", colour=colour_name(colour)))
        ):
            return None
        if refusal := name_refusal(name, []):
            return refusal
        if not (
            distinct := name if self._is_tapped else ask_until_distinct(talk, name, colour, seats)
        ):
            return None
        if not (refusal := self._needs.rename(colour, distinct)):
            self._warn_if_tapped(colour)
        return refusal
