"""What each player needs, set by voice and remembered by name."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from host.base.errors import Message
from host.dialogue.conversation import Conversation
from host.engine.race import GROWN_UP, Ability, Adjust, Needs, Pawn
from host.engine.seats import LONGEST_TURN, Colour
from host.language.wording import colour_name, listed
from host.session.players.asking import ask_seconds
from host.session.players.roster import Roster
from host.store.players import people

RosterChange = Callable[..., Message | None]
"""Takes the details of its phrase, and returns why not if it is refused."""


def _has_needs(player: Pawn) -> bool:
    return bool(player.seconds or player.child or player.without)


def restore_remembered(talk: Conversation, undone: Adjust, player: Pawn) -> None:
    """`player` is as before the change. A change of name holds what was known of the new one."""
    if undone.name:
        people.remember(undone.name, Needs(**undone.given))
        talk.voices.undo_rename(player.name, undone.name)
    people.remember(player.name, player.needs)


class PlayerNeeds:
    def __init__(self, talk: Conversation, roster: Roster) -> None:
        self._talk, self._out, self._roster = talk, talk.out, roster
        self._told: dict[str, Needs] = {}
        """The names whose needs were given here, each with what was remembered of it before."""

    def changes(self, ask_who: Callable[[str], Colour | None]) -> dict[str, RosterChange]:
        def set_ability(
            ability: Ability, colour: Colour | None = None, *, able: bool
        ) -> Message | None:
            if not (colour := colour or ask_who(ability)):
                return None
            others = set(self._roster.pawn(colour).without) - {ability}
            without = sorted(others if able else others | {ability})
            return self._set(colour, "able" if able else f"without-{ability}", without=without)

        def of_one(change: RosterChange, *details: str) -> Message | None:
            """It is given the player, and the number if one was said."""
            numbers = [each for each in details if each.isdigit()]
            colour = next((each for each in details if each not in numbers), None) or ask_who("")
            return change(colour, *numbers) if colour else None

        return {
            "child": partial(of_one, self.set_age),
            "adult": partial(of_one, partial(self.set_age, child=False)),
            "age": self.set_age,
            "all-children": self._set_all_ages,
            "time": partial(of_one, self._set_time),
            "no-needs": partial(
                of_one, partial(self._set, line="no-needs", seconds=0, child=False, without=())
            ),
            **{f"with-{a}": partial(set_ability, a, able=True) for a in get_args(Ability)},
            **{f"without-{a}": partial(set_ability, a, able=False) for a in get_args(Ability)},
        }

    def tell(self, colour: Colour) -> None:
        player = self._roster.pawn(colour)
        lines = [f"without-{ability}" for ability in player.without]
        for line in lines + ["child"] * player.child + ["own-time"] * bool(player.seconds):
            self._out.say(line, player=player.name, seconds=player.seconds)
        if not _has_needs(player):
            self._out.say("no-needs", player=player.name)

    def recall(self, colours: list[Colour]) -> None:
        """Without saying what the needs are."""
        if known := [p.name for p in map(self._roster.pawn, colours) if _has_needs(p)]:
            self._out.say("remembered", players=listed(known))

    def rename(self, colour: Colour, name: str) -> Message | None:
        """What was remembered of a misheard name belongs to someone else."""
        before = self._roster.pawn(colour)
        told = before.name in self._told
        blank = Pawn(name, colour).needs.given if self._talk.scope.setting_up and not told else {}
        known = {need: value for need, value in people.needs(name).given.items() if value}
        if refusal := self._roster.change(Adjust(player=colour, name=name, **blank | known)):
            return refusal
        self._talk.voices.rename(before.name, name, setting_up=self._talk.scope.setting_up)
        self._out.say("renamed", player=name, colour=colour_name(colour))
        if told:
            people.remember(before.name, self._told[before.name])
            if self._roster.pawn(colour).needs != before.needs:
                self.tell(colour)
            self._remember(colour)
        return None

    def _set(self, colour: Colour, line: str, **changes: Any) -> Message | None:
        if refusal := self._roster.change(Adjust(player=colour, **changes)):
            return refusal
        player = self._roster.pawn(colour)
        self._out.say(line, player=player.name, seconds=player.seconds)
        self._remember(colour)
        return None

    def _remember(self, colour: Colour) -> None:
        player = self._roster.pawn(colour)
        self._told.setdefault(player.name, people.needs(player.name))
        if not people.remember(player.name, player.needs):
            self._out.say("not-stored")

    def set_age(self, colour: Colour, age: str = "", *, child: bool = True) -> Message | None:
        """`child` stands where no age is given."""
        child = len(age) < 3 and int(age) < GROWN_UP if age else child
        return self._set(colour, "child" if child else "adult", child=child)

    def _set_all_ages(self, age: str = "") -> Message | None:
        refusals = (self.set_age(colour, age) for colour in self._roster.seats())
        return next(filter(None, refusals), None)

    def _set_time(self, colour: Colour, seconds: str = "") -> Message | None:
        if not (seconds := seconds or ask_seconds(self._talk, self._roster.pawn(colour).name)):
            return None
        if not 1 <= int(seconds) <= LONGEST_TURN:
            return Message("turn-too-long", most=LONGEST_TURN)
        return self._set(colour, "own-time", seconds=int(seconds))
