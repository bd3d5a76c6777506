"""Take the wagers, tell what coins are left, and mend a wager that was wrong."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from host.dialogue.intent import Intent, Source
from host.dialogue.question import Prompt, Question
from host.engine.seats import Colour
from host.games.four_pictures.answers import roll_call
from host.games.four_pictures.answers.last_call import last_call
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


class _Spoken(NamedTuple):
    """A wager that named no player, and so may have been put down to the wrong one."""

    at: int
    """Its place in the log."""
    wager: moves.Wager
    asked: Colour
    draw: int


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


def _coin(who: Player, said: str) -> int:
    ends = {"highest": max(who.coins, default=0), "lowest": min(who.coins, default=0)}
    return int(said) if said.isdigit() else ends.get(said, 0)


class Wagers:
    def __init__(self, host: GameHost[State, Event], game: Game, narrator: Narrator) -> None:
        self._host, self._game, self._narrator = host, game, narrator
        self._talk, self._out = host.talk, host.out
        self._roll_call = roll_call.Caller(host.talk)
        self._spoken: _Spoken | None = None
        """The latest."""
        self._in_order = 0
        """The last draw on which a wager out of turn was taken back. The rest are taken in turn."""

    def ask(self, *, can_change: bool) -> None:
        """Once the question has been out, a wager that stands cannot be tapped again."""
        state, script, pads = self._game.state, self._out.script, self._talk.config.pads()
        # A number that names no one is for the player asked, so those with no pad come first.
        player = min(state.awaited, key=lambda each: each.colour in pads)
        first = len(state.awaited) == sum(len(p.coins) > 1 and not p.rival for p in state.crew)
        name = "wagers-on-pads" if player.colour in pads else "wager" if first else "next"
        prompt = Prompt(
            script.line(name, player=player.person),
            in_full=script.peek("wager-again", player=player.person),
            recap=(self._narrator.pictures_line(state),),
            likely_replies=tuple(
                script.peek("own-wager-taken", player=player.person, coin=coin)
                for coin in sorted(player.coins)
            ),
        )
        last = self._last_spoken()
        question = roll_call.wager_question(
            state,
            player,
            script,
            state.turn.wagers,
            can_change=can_change,
            in_any_order=self._in_order != state.draws,
            can_reassign=last is not None and self._talk.voices.are_told(),
        )
        self._narrator.show_question(state)
        if (answer := self._roll_call.ask(replace(question, prompt=prompt))) is None:
            return
        if answer.source is Source.PAD:
            self._take_tap(*roll_call.calls(answer, state, player)[0], can_change=can_change)
            return
        if roll_call.is_about_the_last(answer.meaning):
            if last:
                self._reassign(last, answer)
            return
        if self._roll_call.is_unclaimed(answer, player, state):
            return
        at = len(self._game.log)
        for who, said in roll_call.calls(answer, state, player):
            is_as_asked = who == player and answer.details[::2] == ("",)
            self._wager(who, said, is_spoken=answer.is_spoken, is_as_asked=is_as_asked)
        if answer.is_spoken and answer.details[::2] == ("",):
            made = (move for move in self._game.log[at:] if isinstance(move, moves.Wager))
            self._spoken = next(
                (_Spoken(at, each, player.colour, state.draws) for each in made), None
            )

    def _take_tap(self, who: Player, coin: str, *, can_change: bool) -> None:
        state = self._game.state
        if state.awaited != (who,):
            self._change(who, coin)
            return

        def question_with(held: str) -> Question:
            now = self._game.state
            chosen = {**now.turn.wagers, who.colour: _coin(who, held)}
            return roll_call.wager_question(
                now, who, self._out.script, chosen, can_change=can_change
            )

        calls = partial(roll_call.calls, state=state, asked=who)
        if final := last_call(self._talk, (who, coin), question_with, calls, self._change):
            self._wager(who, final, is_spoken=False)

    def _change(self, who: Player, coin: str, answer: Intent | None = None) -> None:
        if self._game.state.turn.wagers.get(who.colour) != _coin(who, coin):
            self._wager(who, coin, is_spoken=bool(answer and answer.is_spoken))

    def _last_spoken(self) -> _Spoken | None:
        """If it is still the last move."""
        last, log = self._spoken, self._game.log
        if last and log[last.at : last.at + 1] != [last.wager]:
            self._in_order = last.draw if last.wager.player != last.asked else self._in_order
            self._spoken = None
        return self._spoken if last and last.at == len(log) - 1 else None

    def _reassign(self, last: _Spoken, answer: Intent) -> None:
        """To the player who is named or claims it, or else to the one who had been asked."""
        said, wrong = answer.details[-1], last.wager.player
        self._game.rewind(last.at)
        self._host.save()
        self._talk.voices.undo(len(self._game.choices))
        claims = (said, answer.speaker if said == roll_call.MINE else None)
        others = [each for each in self._game.state.crew if each.colour != wrong and not each.rival]
        heirs = [p for who in (*claims, last.asked) for p in others if p.colour == who]
        if said == wrong:
            heirs = [self._game.state.player(wrong)]
        if heirs and (heirs[0].colour == said or heirs[0] in self._game.state.awaited):
            self._wager(heirs[0], str(last.wager.coin), is_spoken=True)
        else:
            self._out.say("undone")

    def _wager(self, who: Player, said: str, *, is_spoken: bool, is_as_asked: bool = False) -> None:
        """The name is not said back to a player who has just been called by it."""
        coin = _coin(who, said)
        if self._can_wager(who, coin) and self._game.state.phase is Phase.WAGERS:
            self._host.play(moves.Wager(player=who.colour, coin=coin))
            if is_spoken:
                self._out.say(
                    "own-wager-taken" if is_as_asked else "wager-taken",
                    player=who.person,
                    coin=coin,
                )
            else:
                self._narrator.note_hidden_wager()

    def _can_wager(self, who: Player, coin: int) -> bool:
        """If not, it says why."""
        if who == self._game.state.captain:
            self._out.say("captain-sits-out", captain=who.person)
        elif who.rival:
            self._out.say("only-a-rival", player=who.name)
        elif coin not in who.coins:
            name = "coin-spent" if coin in COINS else "no-such-coin"
            self._out.say(name, coins=self._coins_of(who))
        return who != self._game.state.captain and not who.rival and coin in who.coins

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
                self._coins_of(self._game.state.player(colour or self._host.asker().colour))
            )
        else:
            self._out.speak(" ".join(map(self._coins_of, self._game.state.players)))

    def mend(self, details: Sequence[str], given: Intent, *, answer_is_out: bool) -> None:
        """That of the player named, or the speaker's own, or else the latest.

        It is asked for again, if none is given.
        """
        state = self._game.state
        coins = [each for each in details if each.isdigit()]
        own = given.speaker if given.speaker in state.turn.wagers else None
        mend = _mending(self._game, next((d for d in details if d not in coins), own))
        if mend is None or mend.is_too_late or answer_is_out:
            self._out.say("wagers-stand" if mend else "no-wager")
            return
        player, is_late = state.player(mend.player), state.phase is not Phase.WAGERS
        if not all(self._can_wager(player, int(coin)) for coin in coins):
            return
        slots = {"player": player.person, "captain": state.umpire.person}
        is_late &= len(state.people) > 1
        line = self._out.script.line("change-wager-late" if is_late else "change-wager", **slots)
        if not self._talk.confirm(line, given.meaning, state.umpire.person if is_late else None):
            return
        self._talk.voices.undo(sum(at < mend.first_at for at in self._game.choices))
        _take_back(self._game, mend)
        self._host.save()
        for coin in coins:
            self._wager(player, coin, is_spoken=given.is_spoken)
        self._narrator.forget_reading()
        self._talk.withdraw()
