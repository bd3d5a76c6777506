"""What each player needs, set by voice and remembered by name."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, get_args

from host.base.errors import Message
from host.dialogue.conversation import Conversation
from host.engine.moves import Adjust
from host.engine.pawns import GROWN_UP, Ability, Needs, Pawn, Person
from host.engine.seats import COLOURS, LONGEST_TURN, Colour
from host.language.wording import colour_name, listed
from host.session.players.asking import ask_seconds
from host.session.players.roster import Roster, RosterChange
from host.store.players import people


def _has_needs(person: Person) -> bool:
    return bool(person.seconds or person.child or person.without)


def _adjustment(pawn: Pawn, **changes: Any) -> Adjust:
    """For the person who is up."""
    return Adjust(player=pawn.colour, member=pawn.person if pawn.members else None, **changes)


def restore_remembered(talk: Conversation, undone: Adjust, pawn: Pawn) -> None:
    """`pawn` is as before the change. A change of name holds what was known of the new one."""
    if pawn.rival or (pawn.members and not undone.member):
        return
    pawn = pawn.with_up(undone.member)
    if undone.name:
        people.remember(undone.name, Needs(**undone.given))
        talk.voices.undo_rename(pawn.person, undone.name)
    people.remember(pawn.person, pawn.needs)


class PlayerNeeds:
    """A `Pawn` here stands for the person who is up on it."""

    def __init__(self, talk: Conversation, roster: Roster) -> None:
        self._talk, self._out, self._roster = talk, talk.out, roster
        self._told: dict[str, Needs] = {}
        """The names whose needs were given here, each with what was remembered of it before."""

    def changes(self, who: Callable[[Colour | None, str], Pawn | None]) -> dict[str, RosterChange]:
        """`who` finds the person, given any colour that was said and any ability in question."""

        def set_ability(
            ability: Ability, colour: Colour | None = None, *, able: bool
        ) -> Message | None:
            if not (pawn := who(colour, ability)):
                return None
            others = set(pawn.without) - {ability}
            without = sorted(others if able else others | {ability})
            return self._set(pawn, "able" if able else f"without-{ability}", without=without)

        def of_one(change: RosterChange, *details: str) -> Message | None:
            """It is given the player, and the number if one was said."""
            pawn = who(next((colour for colour in COLOURS if colour in details), None), "")
            return change(pawn, *filter(str.isdigit, details)) if pawn else None

        return {
            "child": partial(of_one, self.set_age),
            "adult": partial(of_one, partial(self.set_age, child=False)),
            "age": partial(of_one, self.set_age),
            "all-children": self._set_all_ages,
            "all-adults": partial(self._set_all_ages, child=False),
            "time": partial(of_one, self._set_time),
            "no-needs": partial(
                of_one, partial(self._set, line="no-needs", seconds=0, child=False, without=())
            ),
            **{f"with-{a}": partial(set_ability, a, able=True) for a in get_args(Ability)},
            **{f"without-{a}": partial(set_ability, a, able=False) for a in get_args(Ability)},
        }

    def tell(self, pawn: Pawn) -> None:
        lines = [f"without-{ability}" for ability in pawn.without]
        lines += ["child"] * pawn.child + ["own-time"] * bool(pawn.seconds)
        for line in lines or ["no-needs"]:
            self._out.say(line, player=pawn.person, seconds=pawn.seconds)

    def recall(self, seated: Iterable[Person]) -> None:
        """Without saying what the needs are."""
        if known := [person.name for person in seated if _has_needs(person)]:
            self._out.say("remembered", players=listed(known))

    def rename(self, before: Pawn, name: str) -> Message | None:
        """What was remembered of a misheard name belongs to someone else."""
        old, setting_up = before.person, self._talk.scope.setting_up
        told = old in self._told
        blank = Person(name=name).needs.given if setting_up and not told else {}
        known = {need: value for need, value in people.needs(name).given.items() if value}
        if refusal := self._roster.change(_adjustment(before, name=name, **blank | known)):
            return refusal
        self._talk.voices.rename(old, name, setting_up=setting_up)
        line = "member-renamed" if before.members else "renamed"
        self._out.say(line, player=name, colour=colour_name(before.colour), old=old)
        if told:
            people.remember(old, self._told[old])
            if (now := self._now(before.colour, name)).needs != before.needs:
                self.tell(now)
            self._remember(now)
        return None

    def _now(self, colour: Colour, name: str) -> Pawn:
        return self._roster.pawn(colour).with_up(name)

    def _set(self, pawn: Pawn, line: str, **changes: Any) -> Message | None:
        if refusal := self._roster.change(_adjustment(pawn, **changes)):
            return refusal
        now = self._now(pawn.colour, pawn.person)
        if line:
            self._out.say(line, player=now.person, seconds=now.seconds)
        self._remember(now)
        return None

    def _remember(self, pawn: Pawn) -> None:
        self._told.setdefault(pawn.person, people.needs(pawn.person))
        if not people.remember(pawn.person, pawn.needs):
            self._out.say("not-stored")

    def set_age(self, pawn: Pawn, age: str = "", *, child: bool = True) -> Message | None:
        """`child` stands where no age is given."""
        child = _is_a_childs(age) if age else child
        return self._set(pawn, "child" if child else "adult", child=child)

    def _set_all_ages(self, age: str = "", *, child: bool = True) -> Message | None:
        child = _is_a_childs(age) if age else child
        with self._roster.one_change():
            for each in [each for pawn in self._roster.pawns() for each in pawn.line_up()]:
                self._set(each, "", child=child)
        self._out.say("all-children" if child else "all-adults")
        return None

    def _set_time(self, pawn: Pawn, seconds: str = "") -> Message | None:
        if not (seconds := seconds or ask_seconds(self._talk, pawn.person)):
            return None
        if not 1 <= int(seconds) <= LONGEST_TURN:
            return Message("turn-too-long", most=LONGEST_TURN)
        return self._set(pawn, "own-time", seconds=int(seconds))


def _is_a_childs(age: str) -> bool:
    return len(age) < 3 and int(age) < GROWN_UP
