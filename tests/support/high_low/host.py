"""The dialogue of High or Low."""

from host.dialogue.events import Verdict
from host.dialogue.question import Prompt, Question, options_of
from host.dialogue.scene import Tile
from host.language.interpreter import AnswerSet
from host.session.game_host import GameHost
from tests.support.high_low.rules import Call


class Host(GameHost):
    def in_turn(self):
        return self.state.caller

    def ask_for_move(self):
        name, sides = self.state.caller.name, [move.side for _, move in self.game.legal_moves()]
        prompt = Prompt(self.out.script.line("side", player=name))
        options = options_of(self.talk.book, "side", *sides)
        question = Question("side", prompt, AnswerSet(("side",)), options, name, is_move=True)
        if answer := self.talk.ask(question):
            self.play(Call(side=answer.name))

    def tell(self, events):
        for state, player, face, right in events:
            self.out.say("right" if right else "wrong", face=face, **self.standings.slots(player))
            self.out.emit(Verdict(player.name, right))
            self.standings.show(state)
            if state.winners:
                self.standings.won(state)
            else:
                self.standings.begin_turn(state.caller)

    def tile(self, space):
        return Tile("pip", "⚀")

    def own_commands(self):
        return {"odds": lambda: self.out.say("odds")}
