"""Answer the players' questions. Only a card that has been revealed is told."""

from host.dialogue.dispatcher import Command
from host.dialogue.output import Output
from host.games.four_pictures.narrator import Narrator, spoken
from host.games.four_pictures.rules.events import Event, What
from host.games.four_pictures.rules.game import Game
from host.games.four_pictures.rules.turn import CARD_IN_PLAY
from host.language.wording import listed


class Enquiries:
    def __init__(self, out: Output, game: Game, narrator: Narrator) -> None:
        self._out, self._game, self._narrator = out, game, narrator

    def commands(self) -> dict[str, Command]:
        return {
            **dict.fromkeys(("last-answer", "could-have-said"), self._answer),
            **dict.fromkeys(("last-verdict", "last-terms", "last-count"), self._verdict),
            "stakes": self._stakes,
            "explain-round": self._round,
        }

    def reveals(self) -> list[Event]:
        return [e for events in self._game.verdicts() for e in events if e.what is What.REVEALED]

    def _answer(self, *_: str) -> None:
        self._tell_answer()

    def _tell_answer(self) -> bool:
        """Returns whether it could be told."""
        now, reveals = self._game.state, self.reveals()
        then = reveals[-1].state if reveals else None
        if now.has_box:
            self._out.say("printed-answer")
            return then is not None
        if then is None or (now.phase in CARD_IN_PLAY and now.card.id == then.card.id):
            self._out.say("tell-hint" if then else "nothing-revealed")
            return False
        answer = listed([spoken(then, choice) for choice in then.answer])
        self._out.say("last-answer", question=self._narrator.question_line(then), answer=answer)
        if then.turn.kind != "spotlight":
            self._out.say("why", why=then.fact.why)
        return True

    def _verdict(self, *_: str) -> None:
        if self._tell_answer():
            reveal = self.reveals()[-1]
            right = listed([reveal.state.player(colour).name for colour in reveal.players])
            self._out.say("were-right" if right else "none-right", players=right)

    def _stakes(self) -> None:
        state = self._game.state
        self._out.say("final-stakes" if state.turn.final else "tell-stakes", back=state.track.arrow)

    def _round(self) -> None:
        state = self._game.state
        self._out.say("tell-explain-round")
        if state.phase in CARD_IN_PLAY and not state.has_box:
            kind = "final" if state.turn.final else state.turn.kind
            self._out.say("this-round", kind=self._out.script.line(f"name-{kind}"))
        if state.turn.final:
            self._stakes()
