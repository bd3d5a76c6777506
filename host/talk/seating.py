"""Who is playing: taking names, mending them, and players who come and go."""

from typing import cast

from host.errors import BadInput
from host.games.seats import COLOURS, FEWEST, MOST, Colour, check_name
from host.spelling import key, listed
from host.store import people
from host.talk import names
from host.talk.conversation import Command, Conversation, Reseated
from host.talk.grammar import Meaning
from host.talk.needs import Accommodation
from host.talk.question import Question
from host.talk.roster import Roster

_WHO_LACKS = {"sight": "who-cannot-see", "hearing": "who-cannot-hear"}


def _one_name(text: str, typed: bool) -> Meaning | None:
    name = names.one_name(text, typed=typed)
    return Meaning("name", (name,)) if name else None


def _several_names(text: str, typed: bool) -> Meaning | None:
    found = names.several_names(text, typed=typed)
    return Meaning("names", tuple(found)) if found else None


class Seating:
    def __init__(self, talk: Conversation, roster: Roster) -> None:
        self._talk = talk
        self._roster = roster
        self._needs = Accommodation(talk, roster)
        self._after_names: list[str] = []
        """Commands such as "I'm blind" that came before anyone had a name."""

    def commands(self) -> dict[str, Command]:
        changes: dict[str, Command] = {
            "add": self._add,
            "leave": self._leave,
            "rename": self._rename,
        }
        guarded = {name: self._guarded(change) for name, change in changes.items()}
        told: dict[str, Command] = {"free-pad": self._free_pad, "colours": self._tell_colours}
        return guarded | self.need_commands() | told

    def need_commands(self) -> dict[str, Command]:
        changes = self._needs.changes(self._who_is_that).items()
        commands = {name: self._once_seated(name, self._guarded(each)) for name, each in changes}
        return commands | {"needs": self._needs.tell}

    def _once_seated(self, name: str, change: Command) -> Command:
        def command(*details: str) -> None:
            if self._roster.seats():
                change(*details)
            else:
                self._after_names.append(name)
                self._talk.say("names-first")

        return command

    def _who_is_that(self, ability: str) -> Colour | None:
        seats, line = list(self._roster.seats()), _WHO_LACKS.get(ability, "who-is-that")
        return seats[0] if len(seats) == 1 else self._ask_player(line)

    def _tell_colours(self, colour: Colour | None = None) -> None:
        self._tell(([colour] if colour else list(self._roster.seats())), "sentence")

    def _free_pad(self, colour: Colour) -> None:
        self._talk.scene(free=self._roster.seats()[colour])
        self._talk.say("pad-freed", player=self._roster.seats()[colour])

    def _guarded(self, change: Command) -> Command:
        def command(*details: str) -> None:
            try:
                change(*details)
            except BadInput as refusal:
                self._talk.speak(str(refusal))
            else:
                raise Reseated(same_card=self._roster.tell_changes())

        return command

    def take_names(self) -> None:
        """Until there are enough. Names that come one at a time go on until the table says so."""
        talk, one_at_a_time = self._talk, False
        while (seated := len(self._roster.seats())) < FEWEST or (one_at_a_time and seated < MOST):
            line = "more-names" if seated >= FEWEST else "too-few" if seated else "names"
            hint = talk.script.line("more-names-hint" if seated >= FEWEST else "names-hint")
            question = Question(
                "names",
                talk.script.line(line),
                ("more-names",),
                hint=hint,
                read_open=_several_names,
            )
            answer = talk.ask(question)
            given = self._with_the_speaker(answer.details)
            # The whole list, said again, replaces its first try.
            if (
                len(given) > 1
                and seated == 1
                and key(given[0]) in map(key, self._roster.seats().values())
            ):
                given = given[1:]
            one_at_a_time = len(answer.details) == 1
            if seated + len(given) > MOST:
                talk.say("too-many", count=seated + len(given))
            elif given:
                self._seat_all(given)
        while self._after_names:
            talk.obey(Meaning(self._after_names.pop(0), command=True))

    def _with_the_speaker(self, given: tuple[str, ...]) -> tuple[str, ...]:
        """In "Mum, Dad and me", one name is still to come."""
        if names.ME not in given:
            return given
        own = self._ask_name("own-name") or ""
        own = "" if key(own) in map(key, given) else own
        return tuple(filter(None, (own if name == names.ME else name for name in given)))

    def seat(self, name: str) -> None:
        self._roster.join(name, people.needs(name))

    def _seat_all(self, given: tuple[str, ...]) -> None:
        before = set(self._roster.seats())
        for name in given:
            try:
                self.seat(self._distinct(name, self._free_colour()))
            except BadInput as refusal:
                self._talk.speak(str(refusal))
        self.tell_seats([colour for colour in self._roster.seats() if colour not in before])

    def tell_seats(self, colours: list[Colour], line: str = "seats") -> None:
        self._tell(colours, line)
        self._needs.recall(colours)

    def _tell(self, colours: list[Colour], line: str) -> None:
        seats, script = self._roster.seats(), self._talk.script
        told = [script.line("seat", player=seats[colour], colour=colour) for colour in colours]
        if told:
            self._talk.say(line, parts=listed(told))

    def warn_of_likeness(self) -> None:
        earlier: dict[str, Colour] = {}
        for colour, name in self._roster.seats().items():
            if other := names.mistaken_for(name, list(earlier)):
                self._talk.say(
                    "alike-use-colours",
                    player=other,
                    other=name,
                    colour=earlier[other],
                    other_colour=colour,
                )
            earlier[name] = colour

    def _free_colour(self) -> Colour:
        return next(colour for colour in COLOURS if colour not in self._roster.seats())

    def _distinct(self, name: str, colour: Colour) -> str:
        """A name that cannot be taken for another's. The colour serves if none is given."""
        others = [each for seat, each in self._roster.seats().items() if seat != colour]
        taken = [*others, *(each for each in COLOURS if each != colour and each == key(name))]
        check_name(name, [])
        while key(name) != colour and (other := names.mistaken_for(name, taken)):
            if key(name) == key(other):
                self._talk.say("same-name", player=name)
            else:
                self._talk.say("alike", player=other, other=name)
            name = self._ask_name("other-name", colour=colour) or colour.capitalize()
        return name

    def _ask_name(self, line: str, **slots: object) -> str | None:
        script = self._talk.script
        question = Question(
            "name",
            script.line(line, **slots),
            ("name",),
            hint=script.line("name-hint"),
            read_open=_one_name,
        )
        return next(iter(self._talk.ask(question).details), None)

    def _ask_player(self, line: str, *, by_colour: bool = False) -> Colour | None:
        seats = self._roster.seats()
        options = (*(seats if by_colour else seats.values()), "never mind")
        question = Question("player", self._talk.script.line(line), ("which-player",), options)
        return cast(Colour | None, next(iter(self._talk.ask(question).details), None))

    def _add(self, name: str | None = None) -> None:
        if len(self._roster.seats()) == MOST:
            raise BadInput(self._talk.script.line("too-many", count=MOST + 1))
        if name := name or self._ask_name("new-name"):
            colour = self._free_colour()
            self.seat(name := self._distinct(name, colour))
            self._talk.say("joined", player=name, colour=colour)
            self._needs.recall([colour])

    def _leave(self, colour: Colour | None = None) -> None:
        if colour := colour or self._ask_player("who-leaves"):
            name = self._roster.seats()[colour]
            self._roster.leave(colour)
            self._talk.say("left", player=name)

    def _rename(self, *details: str) -> None:
        colour = next((colour for colour in COLOURS if colour in details), None)
        colour = colour or self._ask_player("wrong-name", by_colour=True)
        given = next((detail for detail in details if detail not in COLOURS), None)
        if colour and (name := given or self._ask_name("name-of", colour=colour)):
            name = self._distinct(name, colour)
            self._needs.rename(colour, name)
