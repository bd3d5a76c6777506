"""Take the wagers, tell what coins are left, and mend a wager that was wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from host.dialogue.question import Prompt
from host.engine.seats import Colour
from host.games.four_pictures import roll_call
from host.games.four_pictures.narrator import Narrator
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.events import Event
from host.games.four_pictures.rules.game import Game
from host.games.four_pictures.rules.state import COINS, Phase, Player, State
from host.games.four_pictures.rules.turn import CARD_IN_PLAY
from host.language.wording import listed
from host.session.game_host import GameHost


class _Mending(NamedTuple):
    player: Colour
    first_at: int
    """The place in the log of their first wager on this card."""
    is_too_late: bool
    """Whether anyone has answered."""


def _mending(game: Game, colour: str | None) -> _Mending | None:
    """For that player's wager on the card in play, or else the latest. None if there is none."""
    if game.state.phase not in CARD_IN_PLAY:
        return None
    drawn = max(at for at, move in enumerate(game.log) if isinstance(move, moves.Draw))
    since = list(enumerate(game.log))[drawn:]
    made = [
        (at, move.player)
        for at, move in since
        if isinstance(move, moves.Wager) and move.player in game.state.turn.wagers
        if colour in (None, move.player)
    ]
    if not made:
        return None
    player = made[-1][1]
    first_at = next(at for at, who in made if who == player)
    return _Mending(player, first_at, any(isinstance(move, moves.Pick) for _, move in since))


def _take_back(game: Game, mend: _Mending) -> None:
    for move in game.rewind(mend.first_at):
        if not (isinstance(move, moves.Wager) and move.player == mend.player):
            game.play(move)


class Wagers:
    def __init__(self, host: GameHost[State, Event], game: Game, narrator: Narrator) -> None:
        self._host, self._game, self._narrator = host, game, narrator
        self._talk, self._out = host.talk, host.out

    def ask(self) -> None:
        state, script = self._game.state, self._out.script
        player, waiting = state.awaited[0], len(state.awaited)
        first = waiting == sum(len(each.coins) > 1 for each in state.crew)
        prompt = Prompt(
            script.line("wager" if first else "next", player=player.name),
            in_full=script.peek("wager-again", player=player.name),
            recap=(self._narrator.pictures_line(state),),
            likely_replies=tuple(
                script.peek("wager-taken", player=player.name, coin=coin)
                for coin in sorted(player.coins)
            ),
        )
        question = roll_call.wager_question(state, self._game.legal_moves(), prompt, script)
        if (answer := self._talk.ask(question)) is None:
            return
        for who, said in roll_call.calls(answer, state, player):
            self._wager(who, said, is_spoken=answer.is_spoken)

    def _wager(self, who: Player, said: str, *, is_spoken: bool) -> None:
        ends = {"highest": max(who.coins, default=0), "lowest": min(who.coins, default=0)}
        coin = int(said) if said.isdigit() else ends.get(said, 0)
        if self._can_wager(who, coin) and self._game.state.phase is Phase.WAGERS:
            self._host.play(moves.Wager(player=who.colour, coin=coin))
            if is_spoken:
                self._out.say("wager-taken", player=who.name, coin=coin)
            else:
                self._narrator.note_hidden_wager()

    def _can_wager(self, who: Player, coin: int) -> bool:
        """If not, it says why."""
        if who == self._game.state.captain:
            self._out.say("captain-sits-out", captain=who.name)
        elif coin not in who.coins:
            name = "coin-spent" if coin in COINS else "no-such-coin"
            self._out.say(name, coins=self._coins_of(who))
        return who != self._game.state.captain and coin in who.coins

    def _coins_of(self, player: Player) -> str:
        coins = listed([str(coin) for coin in sorted(player.coins)])
        return self._out.script.line(
            "coins" if coins else "no-coins", player=player.name, coins=coins
        )

    def tell_coins(self, colour: str | None = None) -> None:
        """A coin that lies face down still counts as held, or this would give it away."""
        asked = self._talk.question
        if colour or (asked and asked.name == "wager"):
            self._out.speak(
                self._coins_of(self._game.state.player(colour or self._host.addressed().colour))
            )
        else:
            self._out.speak(" ".join(map(self._coins_of, self._game.state.players)))

    def mend(self, details: Sequence[str], *, answer_is_out: bool) -> bool:
        """That of the player named, or else the latest. It is asked for again, if none is given.

        Returns whether it was taken back.
        """
        state, given = self._game.state, self._talk.command
        coins = [each for each in details if each.isdigit()]
        mend = _mending(self._game, next((d for d in details if d not in coins), None))
        if mend is None or mend.is_too_late or answer_is_out:
            self._out.say("wagers-stand" if mend else "no-wager")
            return False
        player, is_late = state.player(mend.player), state.phase is not Phase.WAGERS
        if not all(self._can_wager(player, int(coin)) for coin in coins):
            return False
        slots = {"player": player.name, "captain": state.captain.name}
        line = self._out.script.line("change-wager-late" if is_late else "change-wager", **slots)
        if not self._talk.confirm(line, given.meaning, state.captain.name if is_late else None):
            return False
        _take_back(self._game, mend)
        self._host.save()
        for coin in coins:
            self._wager(player, coin, is_spoken=given.is_spoken)
        return True
