"""What each player needs, set by voice and remembered by name."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from host.errors import BadInput
from host.games.pawns import GROWN_UP, Ability, Adjust, Needs, Pawn
from host.games.seats import LONGEST_TURN, Colour
from host.spelling import listed
from host.store import people
from host.talk.conversation import Command, Conversation
from host.talk.roster import Roster


def _has_needs(player: Pawn) -> bool:
    return bool(player.seconds or player.child or player.without)


def restore_remembered(undone: Adjust, player: Pawn) -> None:
    """`player` is as before the change. A change of name holds what was known of the new one."""
    if undone.name:
        people.remember(undone.name, Needs(**undone.given))
    people.remember(player.name, player.needs)


class Accommodation:
    def __init__(self, talk: Conversation, roster: Roster) -> None:
        self._talk, self._roster = talk, roster
        self._told: dict[str, Needs] = {}
        """The names whose needs were given here, each with what was remembered of it before."""

    def changes(self, ask_who: Callable[[Ability], Colour | None]) -> dict[str, Command]:
        def set_ability(ability: Ability, colour: Colour | None = None, *, able: bool) -> None:
            if colour := colour or ask_who(ability):
                others = set(self._roster.pawn(colour).without) - {ability}
                without = sorted(others if able else others | {ability})
                self._set(colour, "able" if able else f"without-{ability}", without=without)

        return {
            "child": lambda colour: self._set(colour, "child", child=True),
            "adult": lambda colour: self._set(colour, "adult", child=False),
            "age": self._set_age,
            "time": self._set_time,
            "no-needs": partial(self._set, line="no-needs", seconds=0, child=False, without=()),
            **{f"with-{a}": partial(set_ability, a, able=True) for a in get_args(Ability)},
            **{f"without-{a}": partial(set_ability, a, able=False) for a in get_args(Ability)},
        }

    def tell(self, colour: Colour) -> None:
        player = self._roster.pawn(colour)
        lines = [f"without-{ability}" for ability in player.without]
        for line in lines + ["child"] * player.child + ["own-time"] * bool(player.seconds):
            self._talk.say(line, player=player.name, seconds=player.seconds)
        if not _has_needs(player):
            self._talk.say("no-needs", player=player.name)

    def recall(self, colours: list[Colour]) -> None:
        """Without saying what the needs are."""
        if known := [p.name for p in map(self._roster.pawn, colours) if _has_needs(p)]:
            self._talk.say("remembered", players=listed(known))

    def rename(self, colour: Colour, name: str) -> None:
        """What was remembered of a misheard name belongs to someone else."""
        before = self._roster.pawn(colour)
        told = before.name in self._told
        blank = Pawn(name, colour).needs.given if self._talk.setting_up and not told else {}
        known = {need: value for need, value in people.needs(name).given.items() if value}
        self._roster.adjust(Adjust(player=colour, name=name, **blank | known))
        self._talk.say("renamed", player=name, colour=colour)
        if told:
            people.remember(before.name, self._told[before.name])
            if self._roster.pawn(colour).needs != before.needs:
                self.tell(colour)
            self._remember(colour)

    def _set(self, colour: Colour, line: str, **changes: Any) -> None:
        self._roster.adjust(Adjust(player=colour, **changes))
        player = self._roster.pawn(colour)
        self._talk.say(line, player=player.name, seconds=player.seconds)
        self._remember(colour)

    def _remember(self, colour: Colour) -> None:
        player = self._roster.pawn(colour)
        self._told.setdefault(player.name, people.needs(player.name))
        if not people.remember(player.name, player.needs):
            self._talk.say("not-stored")

    def _set_age(self, colour: Colour, age: str) -> None:
        child = len(age) < 3 and int(age) < GROWN_UP
        self._set(colour, "child" if child else "adult", child=child)

    def _set_time(self, colour: Colour, seconds: str) -> None:
        if not 1 <= int(seconds) <= LONGEST_TURN:
            raise BadInput(self._talk.script.line("bad-time", most=LONGEST_TURN))
        self._set(colour, "own-time", seconds=int(seconds))
