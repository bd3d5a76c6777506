"""The players that the host plays: adding them, and setting how good they are."""

from collections.abc import Collection
from functools import partial

from host.base.errors import Message
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.dialogue.question import Prompt, Question, options_of
from host.engine.moves import Adjust, Join
from host.engine.pawns import LEVELS, Level, Pawn, shifted
from host.engine.seats import COLOURS, MOST
from host.language.en.names import mentioned
from host.language.interpreter import AnswerSet
from host.language.wording import colour_name, listed
from host.session.players.asking import unused_names
from host.session.players.roster import Roster, RosterChange, as_command


class Rivals:
    def __init__(self, talk: Conversation, roster: Roster) -> None:
        self._talk, self._out, self._roster = talk, talk.out, roster

    def commands(self) -> dict[str, Command]:
        changes: dict[str, RosterChange] = {
            "add-rival": self.add,
            "harder-rivals": partial(self._shift, 1),
            "easier-rivals": partial(self._shift, -1),
        }
        return {name: as_command(self._talk, self._roster, each) for name, each in changes.items()}

    def seat(self, count: int, level: Level) -> Message | None:
        """As many as there is room for."""
        with self._roster.one_change():
            for name in unused_names(self._talk, "rival-names", self._roster.lineup.names)[:count]:
                if refusal := self._roster.change(Join(name=name, rival=level)):
                    return refusal
        return None

    def add(self, count: str = "1") -> Message | None:
        """At the level that was said, or else that of the others. For the first, it asks."""
        before = self._roster.lineup
        if refusal := before.refusal(Join(name=self._a_name(), rival=LEVELS[0])):
            return refusal
        if not 0 < len(count) < 3 or not 0 < int(count) <= (free := MOST - len(before.players)):
            return Message("rivals-do-not-fit", most=MOST - len(before.players))
        known = [*self._levels_said(), *(pawn.rival for pawn in before.rivals)]
        if level := next(iter(known), None) or self._ask_level():
            self.seat(min(int(count), free), level)
            self.introduce(before.rivals)
        return None

    def introduce(self, but: Collection[Pawn] = ()) -> None:
        """Those who have just come, all at one level."""
        line, new = self._out.script.line, [p for p in self._roster.lineup.rivals if p not in but]
        seats = [line("seat", player=pawn.name, colour=colour_name(pawn.colour)) for pawn in new]
        if new:
            self._out.say(
                "rivals-joined" if new[1:] else "rival-joined",
                player=new[0].name,
                colour=colour_name(new[0].colour),
                level=line(f"level-{new[0].rival}"),
                parts=listed(seats),
            )

    def _a_name(self) -> str:
        return unused_names(self._talk, "rival-names", self._roster.lineup.names)[0]

    def _levels_said(self) -> list[Level]:
        labels = {self._talk.book.label("level", level): level for level in LEVELS}
        return [labels[each] for each in mentioned(self._talk.last_words, labels)]

    def _ask_level(self) -> Level | None:
        prompt = Prompt(self._out.script.line("which-level"))
        options = options_of(self._talk.book, "level", *LEVELS)
        answer = self._talk.ask(Question("level", prompt, AnswerSet(("level", "name")), options))
        return next((level for level in LEVELS if answer and answer.name == level), None)

    def _shift(self, steps: int, *colours: str) -> Message | None:
        named = set(colours) or set(COLOURS)
        rivals = [pawn for pawn in self._roster.lineup.rivals if pawn.colour in named]
        movable = [pawn for pawn in rivals if shifted(pawn.rival, steps) != pawn.rival]
        if not movable:
            self._out.say("at-limit" if rivals else "no-rivals")
            return None
        with self._roster.one_change():
            for pawn in movable:
                self._roster.change(Adjust(player=pawn.colour, rival=shifted(pawn.rival, steps)))
        line = self._out.script.line
        now = (self._roster.pawn(pawn.colour) for pawn in movable)
        parts = [line("rival-level", player=p.name, level=line(f"level-{p.rival}")) for p in now]
        self._out.say("sentence", parts=listed(parts))
        return None
