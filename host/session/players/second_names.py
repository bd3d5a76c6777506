"""A player may answer to a second name: "Sarah is also called Mummy"."""

from host.base.spelling import key
from host.dialogue.conversation import Conversation
from host.engine.seats import COLOURS, name_refusal
from host.language.en import names
from host.language.wording import colour_name, render
from host.session.players.asking import ask_name, ask_player
from host.session.players.roster import Roster
from host.store.players import nicknames


class SecondNames:
    def __init__(self, talk: Conversation, roster: Roster) -> None:
        self._talk, self._out, self._roster = talk, talk.out, roster

    def give(self, *details: str) -> None:
        """It asks for whichever of the player and the name is missing."""
        talk, seats = self._talk, self._roster.seats()
        colour = next((colour for colour in seats if colour in details), None)
        if not (colour := colour or ask_player(talk, "who-is-that", seats)):
            return
        given = next((detail for detail in details if detail not in COLOURS), None)
        if not (name := given or ask_name(talk, "other-name", colour=seats[colour])):
            return
        taken = [seats[seat] for seat in seats if seat != colour]
        taken += (each for each, owner in nicknames.at(seats).items() if owner != colour)
        taken = [each for each in taken if key(each) != key(name)]
        if refusal := name_refusal(name, [*seats.values(), *map(colour_name, COLOURS)]):
            self._out.speak(render(refusal))
        elif other := names.mistaken_for(name, taken):
            self._out.say("alike", player=other, other=name)
        else:
            is_stored = nicknames.give(name, colour, seats)
            self._out.say("nicknamed", player=seats[colour], name=name)
            if not is_stored:
                self._out.say("not-stored")

    def forget(self, name: str) -> None:
        seats = self._roster.seats()
        if key(name) not in map(key, nicknames.at(seats)):
            self._out.say("no-such-nickname", name=name)
            return
        is_stored = nicknames.forget(name, seats)
        self._out.say("nickname-forgotten", name=name)
        if not is_stored:
            self._out.say("not-stored")
