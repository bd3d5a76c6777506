"""The rules of a turn: a state and a move give the next state, and what happened on the way."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from host.engine.moves import Leave, SeatMove
from host.engine.race import IllegalMove
from host.engine.seats import FEWEST, Colour
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.cards import PICKS
from host.games.four_pictures.rules.events import Event, What
from host.games.four_pictures.rules.state import COINS, Phase, Player, State, Turn

ASKED = (Phase.GROUP, Phase.PICKS, Phase.RESULT)
CARD_IN_PLAY = (Phase.WAGERS, *ASKED)


def apply(state: State, move: moves.Move) -> tuple[State, list[Event]]:
    step = _Step(state)
    if isinstance(move, Leave):
        step.leave(move.player, state.reseated(move).players)
    elif isinstance(move, SeatMove):
        step.reseat(move)
    elif isinstance(move, moves.Shift | moves.Result):
        step.follow_the_box(move)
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
            case Phase.ROLL, moves.Roll(face=face) | moves.OwnRoll(face=face):
                self._roll(face)
            case Phase.DRAW, moves.Draw(card=card) if (card is None) == state.has_box:
                self._draw(move)
            case Phase.GUESSES, moves.Guesses(guesses=guesses):
                self._guess(guesses)
            case _, moves.Predict(right=right) if state.takes_prediction:
                self._turn(prediction=right)
            case Phase.WAGERS, moves.Wager(player=colour, coin=coin) if any(
                p.colour == colour and coin in p.coins and not p.rival for p in state.crew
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

    def follow_the_box(self, move: moves.Shift | moves.Result) -> None:
        state = self.state
        match state.phase, move:
            case phase, moves.Shift(player=colour) if state.has_box and phase is not Phase.WON:
                self._shift(colour, move.spaces)
            case Phase.RESULT, moves.Result(right=right):
                said = {player.colour: player.colour in right for player in state.answerers}
                self._turn(rulings={**said, **state.turn.rulings})
                self._reveal()
            case _:
                raise IllegalMove("move-not-allowed", move=move.move)

    def go_on(self) -> None:
        """Once no one is awaited, wagers lead to the question, and answers to the reveal."""
        if self.state.phase is Phase.WAGERS and not self.state.awaited:
            self._ask()
        if self.state.phase in (Phase.GROUP, Phase.PICKS) and not self.state.awaited:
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
        asked = turn.final or state.phase in ASKED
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

    def _shift(self, colour: Colour, spaces: int) -> None:
        """A round that is under way is finished first, unless it is the Final Challenge."""
        finalists = [player.colour for player in self.state.on_castle]
        self._advance(colour, spaces)
        self._tell(What.SHIFTED, [self.state.player(colour)])
        state = self.state
        if [player.colour for player in state.on_castle] == finalists:
            return
        if state.turn.final and not state.on_castle:
            self._end_turn()
        elif state.turn.final or not state.turn.wagers:
            self._final()

    def _draw(self, draw: moves.Draw) -> None:
        if draw.reshuffled:
            self._set(out=frozenset(), shuffles=self.state.shuffles + 1)
            self._tell(What.RESHUFFLED)
        state, kind = self.state, self.state.turn.kind
        self._set(draws=state.draws + 1)
        if card := draw.card:
            # A rival has no tastes to guess.
            kind = card.kind_on("solo" if kind == "spotlight" and state.captain.rival else kind)
            has_choice = kind == "spotlight" and len(state.humans) > FEWEST
            self._set(out=state.out | {card.id})
            self._turn(
                card=card, kind=kind, about_players=has_choice and bool(card.spotlight_player)
            )
        else:
            self._turn(kind="solo")
        self._tell(What.PICTURES)
        if not state.turn.final:
            self._open_wagers()
        if any(player.rival for player in state.contenders):
            self._set(phase=Phase.GUESSES)
        else:
            self._guess({})

    def _guess(self, guesses: Mapping[Colour, moves.Guess]) -> None:
        coins = {colour: guess.coin for colour, guess in guesses.items() if guess.coin}
        if not all(coin in self.state.player(colour).coins for colour, coin in coins.items()):
            raise IllegalMove("move-not-allowed", move="wager")
        self._turn(guesses=guesses, wagers={**self.state.turn.wagers, **coins})
        self._set(phase=Phase.WAGERS)
        if self.state.turn.final:
            self._ask()

    def _ask(self) -> None:
        state = self.state
        self._turn(easy=state.level_for(*state.answerers) == "easy")
        alone = state.turn.kind in ("solo", "spotlight")
        self._set(phase=Phase.RESULT if state.has_box else Phase.PICKS if alone else Phase.GROUP)

    def _open_wagers(self) -> None:
        if not all(player.coins for player in self.state.crew):
            self._set(players=tuple(replace(player, coins=COINS) for player in self.state.players))
            self._tell(What.COINS_RETURNED)
        unasked = [p for p in self.state.crew if len(p.coins) == 1 and not p.rival]
        self._turn(wagers={player.colour: min(player.coins) for player in unasked})
        self._set(phase=Phase.WAGERS)
        if unasked:
            self._tell(What.LAST_COIN, unasked)

    def _show_guesses(self) -> None:
        state = self.state
        rivals = [p for p in state.answerers if p.rival and p.colour not in state.turn.picks]
        is_group = state.phase is Phase.GROUP
        picks = {p.colour: state.guess_of(rivals[0] if is_group else p) for p in rivals}
        self._turn(picks={**state.turn.picks, **picks})

    def _reveal(self) -> None:
        self._set(verdicts=self.state.verdicts + (not self.state.is_rivals_only))
        self._show_guesses()
        for player in self.state.answerers:
            self.state = self.state.with_player(player.judged(success=self.state.is_right(player)))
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
        self.state = self.state.next_up(player.colour for player in state.answerers)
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
        self.state = self.state.next_up(player.colour for player in finalists)
        self._end_turn()

    def _end_turn(self) -> None:
        captain = self.state.left_of(self.state.turn.captain).colour
        self._set(turn=Turn(captain), phase=Phase.ROLL, turns=self.state.turns + 1)
