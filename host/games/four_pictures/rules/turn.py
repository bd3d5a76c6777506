"""The rules of a turn: a state and a move give the next state, and what happened on the way."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from host.engine.race import IllegalMove, Leave, SeatMove
from host.engine.seats import FEWEST, Colour
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.cards import PICKS
from host.games.four_pictures.rules.events import Event, What
from host.games.four_pictures.rules.state import COINS, Phase, Player, State, Turn

CARD_IN_PLAY = (Phase.WAGERS, Phase.GROUP, Phase.PICKS)


def apply(state: State, move: moves.Move) -> tuple[State, list[Event]]:
    step = _Step(state)
    if isinstance(move, Leave):
        step.leave(move.player, state.reseated(move).players)
    elif isinstance(move, SeatMove):
        step.reseat(move)
    else:
        step.play(move)
    step.go_on()
    return step.state, step.events


class _Step:
    """One move and all that follows from it without anyone being asked."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def play(self, move: moves.TurnMove) -> None:
        state, turn = self.state, self.state.turn
        match state.phase, move:
            case Phase.ROLL, moves.Roll(face=face):
                self._roll(face)
            case Phase.DRAW, moves.Draw():
                self._draw(move)
            case Phase.WAGERS, moves.Wager(player=colour, coin=coin) if any(
                player.colour == colour and coin in player.coins for player in state.crew
            ):
                self._turn(wagers={**turn.wagers, colour: coin})
            case Phase.GROUP, moves.Agree(pictures=pictures) if (
                len(pictures) == len(set(pictures) & set(state.choices)) == PICKS[turn.kind]
            ):
                self._turn(picks=dict.fromkeys(turn.wagers, pictures))
            case Phase.PICKS, moves.Pick(player=colour, choice=choice) if (
                choice in state.choices
                and (colour in (*turn.picks, *(player.colour for player in state.awaited)))
            ):
                self._turn(picks={**turn.picks, colour: (choice,)})
            case phase, moves.Overrule(players=players, right=right) if phase in CARD_IN_PLAY:
                self._turn(rulings={**turn.rulings, **dict.fromkeys(players, right)})
            case phase, moves.Skip() if phase in CARD_IN_PLAY:
                self._set(turn=Turn(turn.captain, turn.kind, turn.final), phase=Phase.DRAW)
                self._tell(What.SKIPPED)
            case _:
                raise IllegalMove("move-not-allowed", move=move.move)

    def go_on(self) -> None:
        """Once no one is awaited, wagers lead to the question, and answers to the reveal."""
        if self.state.phase is Phase.WAGERS and not self.state.awaited:
            alone = self.state.turn.kind in ("solo", "spotlight")
            self._set(phase=Phase.PICKS if alone else Phase.GROUP)
        elif self.state.phase in (Phase.GROUP, Phase.PICKS) and not self.state.awaited:
            self._reveal()

    def reseat(self, move: SeatMove) -> None:
        self.state = self.state.reseated(move)

    def leave(self, colour: Colour, staying: tuple[Player, ...]) -> None:
        state, turn = self.state, self.state.turn
        # The next captain is the one left of this one, as if the leaver had finished the turn.
        captain = state.left_of(colour, -1).colour if colour == turn.captain else turn.captain
        self._set(players=staying)
        self._turn(
            captain=captain,
            wagers={who: coin for who, coin in turn.wagers.items() if who != colour},
            picks={
                who: pick
                for who, pick in turn.picks.items()
                if who != colour and not (turn.about_players and colour in pick)
            },
        )
        asked = turn.final or state.phase in (Phase.GROUP, Phase.PICKS)
        if (colour == turn.captain and not turn.final) or (asked and not self.state.answerers):
            self._end_turn()

    def _set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def _turn(self, **changes: Any) -> None:
        self._set(turn=replace(self.state.turn, **changes))

    def _tell(self, what: What, players: Iterable[Player] = (), spaces: int = 0) -> None:
        self.events.append(Event(what, self.state, tuple(p.colour for p in players), spaces))

    def _advance(self, colour: Colour, spaces: int) -> None:
        player = self.state.player(colour)
        space = min(max(0, player.space + spaces), self.state.finish)
        self.state = self.state.with_player(replace(player, space=space))

    def _roll(self, face: int) -> None:
        self._advance(self.state.turn.captain, face)
        self._turn(kind=self.state.track.kind_at(self.state.captain.space))
        self._tell(What.ROLLED, spaces=face)
        self._set(phase=Phase.DRAW)
        if self.state.on_castle:
            self._final()

    def _final(self) -> None:
        self._set(turn=Turn(self.state.turn.captain, "solo", final=True), phase=Phase.DRAW)
        self._tell(What.FINAL, self.state.on_castle)

    def _draw(self, draw: moves.Draw) -> None:
        if draw.reshuffled:
            self._set(out=frozenset(), shuffles=self.state.shuffles + 1)
            self._tell(What.RESHUFFLED)
        state, card = self.state, draw.card
        kind = card.kind_on(state.turn.kind)
        about_players = kind == "spotlight" and len(state.players) > FEWEST
        self._set(out=state.out | {card.id}, draws=state.draws + 1)
        self._turn(
            card=card, kind=kind, about_players=about_players and bool(card.spotlight_player)
        )
        self._tell(What.PICTURES)
        if state.turn.final:
            self._set(phase=Phase.PICKS)
        else:
            self._open_wagers()

    def _open_wagers(self) -> None:
        if not all(player.coins for player in self.state.crew):
            self._set(players=tuple(replace(player, coins=COINS) for player in self.state.players))
            self._tell(What.COINS_RETURNED)
        unasked = [player for player in self.state.crew if len(player.coins) == 1]
        self._turn(wagers={player.colour: min(player.coins) for player in unasked})
        self._set(phase=Phase.WAGERS)
        if unasked:
            self._tell(What.LAST_COIN, unasked)

    def _reveal(self) -> None:
        self._set(verdicts=self.state.verdicts + 1)
        state, wagers = self.state, self.state.turn.wagers
        right = [player for player in state.answerers if state.is_right(player)]
        self._tell(What.REVEALED, right)
        if state.turn.final:
            self._decide_final(right)
            return
        for player in state.answerers:
            coin = wagers[player.colour]
            self.state = self.state.with_player(replace(player, coins=player.coins - {coin}))
            self._advance(player.colour, coin if player in right else 0)
        self._tell(What.REWARDED, right)
        if self.state.on_castle:
            self._final()
        else:
            self._end_turn()

    def _decide_final(self, right: list[Player]) -> None:
        if right:
            self._set(phase=Phase.WON, winners=tuple(player.colour for player in right))
            self._tell(What.WON)
            return
        finalists = self.state.on_castle
        for player in finalists:
            self._advance(player.colour, -self.state.track.arrow)
        self._tell(What.SENT_BACK, finalists)
        self._end_turn()

    def _end_turn(self) -> None:
        captain = self.state.left_of(self.state.turn.captain).colour
        self._set(turn=Turn(captain), phase=Phase.ROLL, turns=self.state.turns + 1)
