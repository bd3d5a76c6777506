"""Ask who is playing, until the table is complete."""

from dataclasses import replace

from host.base.errors import Message
from host.base.spelling import key
from host.dialogue.conversation import Conversation
from host.dialogue.intent import Intent, Source
from host.dialogue.question import Prompt, Question, yes_or_no
from host.engine.pawns import GROWN_UP
from host.engine.seats import FEWEST, MOST, MOST_PEOPLE
from host.hearing.utterance import Utterance
from host.language.en import names
from host.language.en.introductions import Introduction
from host.language.grammar import Meaning
from host.language.wording import listed, render
from host.session.party.teams import Teams
from host.session.players.asking import ask_name, ask_names
from host.session.players.roster import LobbyRoster
from host.session.players.seating import Seating

_ALONE = Meaning("alone", command=True)
_AMONG_NAMES = ("add-rival",)
"""Commands that may stand in a list of names: "Ana and two rivals"."""


class NameTaking:
    def __init__(
        self, talk: Conversation, roster: LobbyRoster, seating: Seating, teams: Teams
    ) -> None:
        self._talk, self._out, self._roster = talk, talk.out, roster
        self._seating, self._teams = seating, teams
        self._unseated: list[Introduction] = []
        """Those whom the offer of teams is about. They outlast a command that withdraws it."""

    def forget_unseated(self) -> bool:
        """Returns whether there were any."""
        unseated, self._unseated = self._unseated, []
        return bool(unseated)

    def is_short(self, rivals_to_come: int = 0) -> bool:
        lineup = self._roster.lineup
        return not lineup.people or len(lineup.players) + rivals_to_come < FEWEST

    def run(self, rivals_to_come: int = 0) -> bool:
        """Until there are enough, or names that come one at a time end. False if withdrawn."""
        talk, standing, one_at_a_time = self._talk, self._talk.withdrawal, False
        if self._unseated and self._teams.is_wanted:
            self._teams.await_names()
        if self._unseated and not self._take(self._unseated):
            return False
        while (
            (is_short := self.is_short(rivals_to_come))
            or (one_at_a_time and len(self._roster.seats()) + rivals_to_come < MOST)
            or (self._teams.awaits_names and self._seated < MOST_PEOPLE)
        ):
            line = "names" if not self._seated else "too-few" if is_short else "more-names"
            said = ask_names(talk, line, "names-hint" if is_short else "more-names-hint")
            if said is None or not self._take(said):
                return False
            if not said:
                self._teams.names_are_in()
            if not said and is_short and self._seated:
                talk.obey(_ALONE)
            if talk.withdrawal is not standing:
                return False
            one_at_a_time = len(said) == 1
        self._seating.catch_up()
        return talk.withdrawal is standing

    @property
    def _seated(self) -> int:
        return len(self._roster.lineup.people)

    def _take(self, said: list[Introduction]) -> bool:
        """False if a question was withdrawn."""
        talk, self._unseated, text = self._talk, [], self._talk.last_words
        commands = self._commands_among(said)
        spoken = tuple(each.name for each in said if each.name not in commands)
        if (given := self._with_the_speaker(spoken)) is None:
            return False
        # The whole list, said again, replaces its first try.
        taken = map(key, self._roster.lineup.names)
        if len(given) > 1 and self._seated == 1 and key(given[0]) in taken:
            given = given[1:]
        if self._seated + len(given) > MOST_PEOPLE:
            self._out.speak(render(Message("too-many-people", most=MOST_PEOPLE)))
            return True
        sides = self._sides(text, given)
        if (fitting := given if sides else self._as_many_as_fit(given, said)) is None:
            return False
        with self._roster.one_change():
            if not self._seat_all(fitting, sides):
                return False
            self._note(said)
        for command in commands.values():
            talk.obey(command, Intent(command, Source.HOST, 0, text=text))
        return True

    def _commands_among(self, said: list[Introduction]) -> dict[str, Meaning]:
        """By the words that were taken for a name."""
        interpreter, commands = self._talk.interpreter(Question("name")), {}
        for each in said:
            read = interpreter.read(Utterance.of_text(each.name))
            if read.meaning and read.meaning.name in _AMONG_NAMES and not read.is_inferred:
                commands[each.name] = read.meaning
        return commands

    def _sides(self, text: str, given: tuple[str, ...]) -> list[list[str]]:
        """The teams, if the first names came as "Ana and Ben against Cleo and Dmitri"."""
        sides = [side for part in names.sides(text) if (side := names.mentioned(part, given))]
        is_whole = sorted(name for side in sides for name in side) == sorted(set(given))
        return (
            sides
            if is_whole and not self._seated and FEWEST <= len(sides) < min(len(given), MOST + 1)
            else []
        )

    def _as_many_as_fit(
        self, given: tuple[str, ...], said: list[Introduction]
    ) -> tuple[str, ...] | None:
        """All of them, unless there are too few pawns and the table wants no teams."""
        lineup = self._roster.lineup
        free = MOST - len(lineup.players)
        if len(given) <= free or self._teams.is_wanted or lineup.has_teams:
            return given
        known = {each.name: each for each in said}
        self._unseated = [known.get(name, Introduction(name)) for name in given]
        if (agreed := self._offer_teams(self._seated + len(given))) is None:
            return None
        self._unseated = []
        if not agreed:
            self._out.say("six-at-most", players=listed(given[free:]))
        return given if agreed else given[:free]

    def _offer_teams(self, count: int) -> bool | None:
        line = self._out.script.line("offer-teams", count=count)
        question = yes_or_no(self._talk.book, "teams", Prompt(line), None, "teams")
        teams = {Meaning("teams", command=True): "yes", Meaning("no-teams", command=True): "no"}
        if (answer := self._talk.ask(replace(question, answering_commands=teams))) is None:
            return None
        if answer.name == "yes":
            self._teams.want(awaits_names=True)
        return answer.name == "yes"

    def _with_the_speaker(self, given: tuple[str, ...]) -> tuple[str, ...] | None:
        """In "Mum, Dad and me", one name is still to come."""
        if names.ME not in given:
            return given
        if (own := ask_name(self._talk, "own-name")) is None:
            return None
        own = "" if key(own) in map(key, given) else own
        return tuple(filter(None, (own if name == names.ME else name for name in given)))

    def _seat_all(self, given: tuple[str, ...], sides: list[list[str]]) -> bool:
        """False if a question about a name was withdrawn."""
        before, standing = self._roster.lineup, self._talk.withdrawal
        if given and self._teams.is_wanted:
            # So that "undo" takes back these names, and not all.
            self._roster.regroup(before.players)
        for name in given:
            if refusal := self._seating.seat_distinct(name, stands=bool(sides)):
                self._out.speak(render(refusal))
            if self._talk.withdrawal is not standing:
                return False
        now = self._roster.lineup
        if sides and len(now.people) == len(given):
            self._teams.set_sides(sides)
        elif not self._teams.is_wanted:
            self._seating.tell_seats([p.colour for p in now.players if p not in before.players])
        elif new := {person.name for person in now.people} - set(before.names):
            ordered = sorted(
                new, key=lambda name: given.index(name) if name in given else len(given)
            )
            self._out.say("names-so-far", players=listed(ordered), count=self._seated)
        return True

    def _note(self, introductions: list[Introduction]) -> None:
        """The ages and second names that came with the names."""
        for name, age, nickname in introductions:
            everyone = (each for pawn in self._roster.pawns() for each in pawn.line_up())
            pawn = next((each for each in everyone if key(each.person) == key(name)), None)
            if pawn and age and int(age) < GROWN_UP:
                self._seating.needs.set_age(pawn, age)
            if pawn and nickname:
                self._seating.second_names.note(pawn, nickname)
