"""The commands that set how hard the cards are, which are dealt, and who rolls."""

from collections.abc import Callable
from functools import partial

from host.base.errors import Message
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.engine.moves import HouseRules, SetRules
from host.engine.pawns import shifted
from host.language.en.names import mentioned
from host.language.wording import listed
from host.session.players.asking import ask_one_of
from host.session.players.roster import Roster, RosterChange, as_command

_SWITCHES = {
    "no-sums": ("sums", False),
    "sums": ("sums", True),
    "no-standing": ("standing", False),
    "standing": ("standing", True),
    "own-die": ("own_die", True),
    "host-die": ("own_die", False),
    "host-cards": ("decks", ()),
}
"""For each command, the rule that it sets and to what. The line `rule-COMMAND` confirms it."""


def would_change(house: HouseRules, command: str) -> bool:
    """False for a switch that stands so already."""
    rule, value = _SWITCHES.get(command, ("", None))
    return not rule or getattr(house, rule) != value


class HouseRuleCommands:
    def __init__(self, talk: Conversation, roster: Roster, decks: Callable[[], list[str]]) -> None:
        """`decks` names those of the family's that could be played."""
        self._talk, self._out, self._roster, self._decks = talk, talk.out, roster, decks

    def commands(self) -> dict[str, Command]:
        changes: dict[str, RosterChange] = {
            **{name: partial(self._switch, name) for name in _SWITCHES},
            "harder": partial(self._shift, 1),
            "easier": partial(self._shift, -1),
            "own-cards": partial(self._use_decks, mixed=False),
            "mixed-cards": partial(self._use_decks, mixed=True),
        }
        return {name: as_command(self._talk, self._roster, each) for name, each in changes.items()}

    def tell(self) -> None:
        """Those that are not as usual."""
        house, usual = self._roster.lineup.house, HouseRules()
        if house.level != usual.level:
            self._out.say(f"rule-{house.level}")
        for command, (rule, value) in _SWITCHES.items():
            if getattr(house, rule) == value != getattr(usual, rule):
                self._out.say(f"rule-{command}")
        if house.decks:
            self._tell_decks(house)

    def _set(self, **changes: object) -> Message | None:
        house = self._roster.lineup.house
        rules = house.model_copy(update=changes)
        return None if rules == house else self._roster.change(SetRules(rules=rules))

    def _switch(self, command: str) -> Message | None:
        rule, value = _SWITCHES[command]
        if rule == "decks" and self._roster.lineup.has_box:
            self._out.say("cards-from-the-box")
            return None
        self._out.say(f"rule-{command}")
        return self._set(**{rule: value})

    def _shift(self, steps: int) -> Message | None:
        lineup = self._roster.lineup
        level = shifted(lineup.house.level, steps)
        self._out.say("at-limit" if level == lineup.house.level else f"rule-{level}")
        if lineup.rivals:
            self._out.say("rivals-too")
        return self._set(level=level)

    def _use_decks(self, *_: str, mixed: bool) -> Message | None:
        talk, line = self._talk, self._out.script.line
        stored = tuple(self._decks())
        decks = {name.replace("-", " "): (name,) for name in stored}
        if self._roster.lineup.has_box or not decks:
            self._out.say("cards-from-the-box" if self._roster.lineup.has_box else "no-decks")
            return None
        chosen = [decks[each][0] for each in mentioned(talk.last_words, decks)]
        if not chosen and len(decks) > 1:
            choices = {**decks, line("all-decks"): stored}
            question = line("which-deck", decks=listed(list(choices), "or"))
            if (said := ask_one_of(talk, "deck", question, list(choices))) is None:
                return None
            chosen = list(choices[said])
        refusal = self._set(decks=tuple(chosen or stored), mixed=mixed)
        self._tell_decks(self._roster.lineup.house)
        return refusal

    def _tell_decks(self, house: HouseRules) -> None:
        decks = listed([name.replace("-", " ") for name in house.decks])
        self._out.say("rule-mixed-cards" if house.mixed else "rule-own-cards", decks=decks)
