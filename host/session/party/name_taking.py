"""Ask who is playing, until the table is complete."""

from dataclasses import replace

from host.base.errors import Message
from host.base.spelling import key
from host.dialogue.conversation import Conversation
from host.dialogue.question import Prompt, yes_or_no
from host.engine.pawns import GROWN_UP
from host.engine.seats import FEWEST, MOST, MOST_PEOPLE
from host.language.en import names
from host.language.en.introductions import Introduction
from host.language.grammar import Meaning
from host.language.wording import listed, render
from host.session.party.teams import Teams
from host.session.players.asking import ask_name, ask_names
from host.session.players.roster import LobbyRoster
from host.session.players.seating import Seating

_ALONE = Meaning("alone", command=True)


class NameTaking:
    def __init__(
        self, talk: Conversation, roster: LobbyRoster, seating: Seating, teams: Teams
    ) -> None:
        self._talk, self._out, self._roster = talk, talk.out, roster
        self._seating, self._teams = seating, teams

    def is_short(self, rivals_to_come: int = 0) -> bool:
        lineup = self._roster.lineup
        return not lineup.people or len(lineup.players) + rivals_to_come < FEWEST

    def run(self, rivals_to_come: int = 0) -> bool:
        """Until there are enough, or names that come one at a time end. False if withdrawn."""
        talk, standing, one_at_a_time = self._talk, self._talk.withdrawal, False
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
        lineup = self._roster.lineup
        if (given := self._with_the_speaker(tuple(each.name for each in said))) is None:
            return False
        # The whole list, said again, replaces its first try.
        if len(given) > 1 and self._seated == 1 and key(given[0]) in map(key, lineup.names):
            given = given[1:]
        if self._seated + len(given) > MOST_PEOPLE:
            self._out.speak(render(Message("too-many-people", most=MOST_PEOPLE)))
            return True
        is_crowded = len(lineup.players) + len(given) > MOST
        must_ask = is_crowded and not (self._teams.is_wanted or lineup.has_teams)
        if must_ask and not (agreed := self._offer_teams(self._seated + len(given))):
            return agreed is not None
        if not self._seat_all(given):
            return False
        self._note(said)
        return True

    def _offer_teams(self, count: int) -> bool | None:
        line = self._out.script.line("offer-teams", count=count)
        question = yes_or_no(self._talk.book, "teams", Prompt(line), None, "teams")
        teams = {Meaning("teams", command=True): "yes", Meaning("no-teams", command=True): "no"}
        if (answer := self._talk.ask(replace(question, answering_commands=teams))) is None:
            return None
        if answer.name == "yes":
            self._teams.want(awaits_names=True)
        else:
            self._out.say("six-at-most")
        return answer.name == "yes"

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
        before, standing = self._roster.lineup, self._talk.withdrawal
        for name in given:
            if refusal := self._seating.seat_distinct(name):
                self._out.speak(render(refusal))
            if self._talk.withdrawal is not standing:
                return False
        now = self._roster.lineup
        if not self._teams.is_wanted:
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
