"""The commands that have a player's voice learnt, kept or forgotten."""

from collections.abc import Callable
from functools import partial

from host.base.spelling import key
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.engine.seats import COLOURS
from host.language.en.names import mentioned, without_possessive
from host.language.wording import listed
from host.session.players.asking import ask_player
from host.session.players.enrolment import Enrolment
from host.session.players.roster import Roster


class VoiceWishes:
    def __init__(self, talk: Conversation, roster: Roster) -> None:
        self._talk, self._out, self._voices, self._roster = talk, talk.out, talk.voices, roster

    def commands(self) -> dict[str, Command]:
        """Those that need the players' names."""
        return {
            "forget-voice": partial(self._of_one, self._forget),
            "keep-voice": partial(self._of_one, self._keep),
            "learn-voice": partial(self._of_one, self._learn),
            "keep-voices": self._keep_all,
            "learn-voices": lambda: self._learn(*self._talk.scope.people().values()),
        }

    def forget_all(self) -> None:
        self._out.say("voices-forgotten" if self._voices.forget_all() else "voice-not-erased")

    def tell(self) -> None:
        voices = self._voices
        known = [name for name in voices.learnable if voices.knows(name)]
        kept = [name for name in self._roster.seats().values() if voices.wish_of(name) == "keep"]
        self._out.say("voices-known" if known else "no-voices-known", players=listed(known))
        self._out.say("voices-on-disk" if kept else "no-voices-on-disk", players=listed(kept))

    def _of_one(self, act: Callable[[str], None], who: str = "") -> None:
        """`who` is a colour, or the name of someone who is not playing."""
        seats = self._talk.scope.people(
            mentioned(self._talk.last_words, self._talk.scope.members())
        )
        if who and who not in COLOURS:
            names = (who, without_possessive(who))
            seated = (each for each in seats.values() if key(each) in map(key, names))
            if name := next(seated, None) or next(filter(self._voices.has_print, names), None):
                act(name)
            else:
                self._out.say("no-such-voice", name=names[-1])
            return
        seat = next((each for each in seats if each == who or len(seats) == 1), None)
        if seat := seat or ask_player(self._talk, "whose-voice", seats):
            act(seats[seat])

    def _forget(self, name: str) -> None:
        is_stored = self._voices.forget(name)
        self._out.say("voice-forgotten" if is_stored else "voice-not-erased", player=name)

    def _keep_all(self) -> None:
        """But for those who asked to be forgotten."""
        self._keep(*self._voices.learnable)

    def _keep(self, *names: str) -> None:
        if not (names and self._voices.are_told()):
            self._out.say("no-voices-known" if self._voices.are_told() else "no-voices-told")
        elif self._voices.set_wish(names, "keep"):
            self._out.say("voices-kept-for", players=listed(names))
        else:
            self._out.say("not-stored")

    def _learn(self, *names: str) -> None:
        if not self._voices.are_told():
            self._out.say("no-voices-told")
            return
        for name in names:
            self._voices.start_anew(name)
        if set(names).isdisjoint(self._voices.learnable):
            self._out.say("not-now")
        else:
            Enrolment(self._talk).run(names)
