"""A player may answer to a second name: "Sarah is also called Mummy"."""

from host.base.spelling import key
from host.dialogue.conversation import Conversation
from host.engine.pawns import Pawn
from host.engine.seats import COLOURS, name_refusal
from host.language.en import names
from host.language.wording import colour_name, render
from host.session.players.asking import ask_name, ask_player, person_meant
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
        if (pawn := person_meant(talk, self._roster.pawn(colour))) is None:
            return
        given = next((detail for detail in details if detail not in COLOURS), None)
        if name := given or ask_name(talk, "other-name", colour=pawn.person):
            self.note(pawn, name)

    def note(self, pawn: Pawn, name: str) -> None:
        """For the person who is up."""
        colour, seats = (
            pawn.colour,
            {**self._roster.seats(), **self._talk.scope.people((pawn.person,))},
        )
        taken = [seats[seat] for seat in seats if seat != colour]
        taken += (each for each, owner in nicknames.at(seats).items() if owner != colour)
        taken = [each for each in taken if key(each) != key(name)]
        if refusal := name_refusal(name, [*self._roster.lineup.names, *map(colour_name, COLOURS)]):
            self._out.speak(render(refusal))
        elif other := names.mistaken_for(name, taken):
            self._out.say("alike", player=other, other=name)
        else:
            is_stored = nicknames.give(name, colour, seats)
            self._out.say("nicknamed", player=seats[colour], name=name)
            if not is_stored:
                self._out.say("not-stored")

    def forget(self, name: str) -> None:
        talk = self._talk
        tables = (talk.scope.people((member,)) for member in (None, *talk.scope.members()))
        seats = next((each for each in tables if key(name) in map(key, nicknames.at(each))), None)
        if seats is None:
            self._out.say("no-such-nickname", name=name)
            return
        is_stored = nicknames.forget(name, seats)
        self._out.say("nickname-forgotten", name=name)
        if not is_stored:
            self._out.say("not-stored")
