"""Host Four Pictures with the printed game: take the wagers, and ask who was right."""

from collections.abc import Sequence

from host.dialogue.question import Option, Prompt, Question, options_of, yes_or_no
from host.dialogue.scene import Tile
from host.engine.pawns import Pawn
from host.engine.seats import Colour
from host.games.four_pictures.host import Host
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.state import Phase
from host.language.grammar import CORRECTION, Meaning
from host.language.interpreter import AnswerSet
from host.language.wording import listed

_RIGHT, _WRONG = "right", "wrong"


def _result(parts: Sequence[Meaning]) -> Meaning | None:
    """`right` with the colours that were, or `wrong` with those that were not.

    With no colours, it is said of everyone.
    """
    parts = parts[max((at + 1 for at, part in enumerate(parts) if part == CORRECTION), default=0) :]
    names = [part.name for part in parts]
    if "some" in names:
        return Meaning("some")
    cut = names.index("but") if "but" in names else len(parts)
    if excepted := tuple(colour for part in parts[cut:] for colour in part.details):
        if not any(part.details for part in parts[:cut]):
            return Meaning(_WRONG if _is_good(names[:cut]) else _RIGHT, excepted)
        if _is_good(names[:cut]):
            parts = parts[:cut]
    # Each verdict is about the names before it: "Ana was wrong, Ben was right".
    marked: dict[str, tuple[str, ...]] = {_RIGHT: (), _WRONG: ()}
    named: tuple[str, ...] = ()
    for part in (*parts, Meaning(_RIGHT)):
        named += part.details
        if part.name in marked:
            marked[part.name], named = marked[part.name] + named, ()
    if verdict := next(filter(marked.get, marked), None):
        return Meaning(verdict, marked[verdict])
    return Meaning(_RIGHT if _is_good(names) else _WRONG) if set(names) - {"but"} else None


def _is_good(names: Sequence[str]) -> bool:
    """Of parts that name no one. "Nobody was wrong" is, and so is "no, we were right"."""
    if {_RIGHT, _WRONG, "nobody", "everyone"}.isdisjoint(names):
        return "no" not in names
    return ("nobody" in names) == (_WRONG in names)


class PrintedHost(Host):
    def ask_for_move(self) -> None:
        if self.state.phase is not Phase.RESULT:
            super().ask_for_move()
            return
        self._questions_out.add(self.state.draws)
        if (right := self._ask_who_was_right()) is not None:
            self.play(moves.Result(right=right))

    def tile(self, space: int) -> Tile:
        return Tile()

    def key(self) -> tuple[Tile, ...]:
        return ()

    def tell_next_roll(self, player: Pawn) -> None:
        self.out.say("printed-board")

    def _ask_who_was_right(self) -> tuple[Colour, ...] | None:
        state, book, line = self.state, self.talk.book, self.out.script.line
        colours = tuple(player.colour for player in state.answerers)
        names = listed([player.person for player in state.answerers])
        one = ("right", "wrong")
        options: tuple[Option, ...] = options_of(
            book, "result", *(("everyone", "nobody", "some") if colours[1:] else one)
        )
        prompt = Prompt(
            line("printed-result" if colours[1:] else "printed-result-of", player=names)
        )
        answers = AnswerSet(("result", "yes-no"), combine=_result, is_whole=lambda _: False)
        question = Question("result", prompt, answers, options, is_move=True)
        while answer := self.talk.ask(question):
            if answer.name == "some":
                return self._ask_each()
            if strangers := [each for each in answer.details if each not in colours]:
                self.out.say("not-in-it", player=state.player(strangers[0]).name)
                continue
            is_right = answer.name in (_RIGHT, "everyone", "yes")
            return tuple(c for c in colours if (c in (answer.details or colours)) == is_right)
        return None

    def _ask_each(self) -> tuple[Colour, ...] | None:
        right = []
        for player in self.state.answerers:
            prompt = Prompt(self.out.script.line("printed-was-right", player=player.person))
            answer = self.talk.ask(yes_or_no(self.talk.book, "referee", prompt, None, "referee"))
            if answer is None:
                return None
            right += [player.colour] * (answer.name == "yes")
        return tuple(right)
