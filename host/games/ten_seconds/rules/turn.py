"""The rules of a turn: a state and a move give the next state, and what happened on the way."""

from dataclasses import replace
from typing import Any

from host.engine.moves import Leave, SeatMove
from host.engine.race import IllegalMove
from host.engine.seats import Colour
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.cards import Challenge, Task, puzzle_id
from host.games.ten_seconds.rules.events import Event, What
from host.games.ten_seconds.rules.state import Phase, Player, State, Turn

BONUS_SPACES = 2
BEFORE_THE_SAND = (Phase.OFFER, Phase.PARTNER, Phase.BONUS, Phase.PREPARE)
CARD_IN_PLAY = (*BEFORE_THE_SAND, Phase.REVEAL, Phase.ATTEMPT, Phase.WORTH)


def apply(state: State, move: moves.Move) -> tuple[State, list[Event]]:
    step = _Step(state)
    if isinstance(move, SeatMove):
        step.change_seats(move)
    elif isinstance(move, moves.OwnRoll | moves.Shift | moves.Describe):
        step.follow_the_table(move)
    elif isinstance(move, moves.RivalMove):
        step.play_for_rival(move.does)
    else:
        step.play(move)
    return step.state, step.events


class _Step:
    """One move and all that follows from it without anyone being asked."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def play(self, move: moves.TurnMove) -> None:
        match self.state.phase, move:
            case Phase.ROLL, moves.Roll(face=face):
                self._roll(face)
            case Phase.DRAW, moves.Draw():
                self._draw(move)
            case phase, moves.Swap(card=card) if phase in (Phase.SWAP, Phase.REVEAL):
                self._swap(card)
            case Phase.OFFER, moves.Accept():
                self._take(What.ACCEPTED)
            case Phase.OFFER, moves.Pass():
                self._pass()
            case Phase.PARTNER, moves.Pick(partner=partner):
                self._pick(partner)
            case Phase.BONUS, moves.Bonus(played=played):
                self._bonus(played)
            case Phase.PREPARE, moves.Ready():
                self._wait_for(Phase.REVEAL)
            case Phase.REVEAL, moves.Reveal(task=task):
                self._reveal(task)
            case Phase.ATTEMPT, moves.Refer(heard=heard):
                self._turn(heard=heard)
            case Phase.ATTEMPT | Phase.WORTH, moves.Retake():
                self._turn(heard=None)
                self._wait_for(Phase.ATTEMPT)
            case Phase.ATTEMPT | Phase.WORTH, moves.Judge(success=success):
                self._judge(success)
            case phase, moves.Skip() if phase in CARD_IN_PLAY:
                self._skip()
            case _:
                raise IllegalMove("move-not-allowed", move=move.move)

    def play_for_rival(self, move: moves.TurnMove) -> None:
        if not self.state.holder.rival:
            raise IllegalMove("move-not-allowed", move=move.move)
        if isinstance(move, moves.Judge) and self.state.phase is Phase.REVEAL:
            self._wait_for(Phase.ATTEMPT)
        self.play(move)

    def follow_the_table(self, move: moves.OwnRoll | moves.Shift | moves.Describe) -> None:
        """Its own die, and the printed game."""
        has_box = self.state.has_box
        match self.state.phase, move:
            case Phase.ROLL, moves.OwnRoll(face=face):
                self._roll(face)
            case phase, moves.Shift(player=colour) if has_box and phase is not Phase.WON:
                self._shift(colour, move.spaces)
            case Phase.ROLL | Phase.DRAW, moves.Describe(card=card) if has_box:
                self._wait_for(Phase.DRAW)
                self._turn(is_valued=move.is_valued)
                self._draw(moves.Draw(card=card))
            case phase, moves.Describe(card=Challenge() as card) if has_box and (
                phase in (*BEFORE_THE_SAND, Phase.WORTH)
            ):
                self._amend(card, is_valued=move.is_valued)
            case _:
                raise IllegalMove("move-not-allowed", move=move.move)

    def change_seats(self, move: SeatMove) -> None:
        reseated = self.state.reseated(move)
        if isinstance(move, Leave):
            self._leave(move.player, reseated.players)
        else:
            self.state = reseated
        state = self.state
        if state.phase not in CARD_IN_PLAY:
            return
        if not state.can_play(state.card):
            self._wait_for(Phase.SWAP)
        elif not all(map(state.card.suits, state.team)):
            self._turn(partner=None, task=None, heard=None)
            self._find_partner()

    def _tell(self, what: What, spaces: int = 0) -> None:
        self.events.append(Event(what, self.state, spaces))

    def _wait_for(self, phase: Phase) -> None:
        self.state = replace(self.state, phase=phase)

    def _turn(self, **changes: Any) -> None:
        self.state = replace(self.state, turn=replace(self.state.turn, **changes))

    def _advance(self, player: Player, spaces: int) -> int:
        space = max(0, player.space + spaces)
        self.state = self.state.with_player(replace(player, space=space))
        return abs(space - player.space)

    def _roll(self, face: int) -> None:
        self._tell(What.ROLLED, self._advance(self.state.holder, face))
        if not self._won():
            self._wait_for(Phase.DRAW)

    def _shift(self, colour: Colour, spaces: int) -> None:
        gone = self._advance(self.state.player(colour), spaces)
        self.events.append(Event(What.SHIFTED, self.state, gone, colour))
        if not self._won() and self.state.phase is Phase.ROLL:
            self._begin_turn()

    def _amend(self, card: Challenge, *, is_valued: bool) -> None:
        players, phase = self.state.card.players, self.state.phase
        self._turn(card=card, is_valued=is_valued)
        if phase is Phase.WORTH:
            self._judge(success=True)
        elif card.players != players and phase is not Phase.OFFER:
            self._turn(partner=None, bonus=False)
            self._equip()

    def _reveal(self, task: Task) -> None:
        self._turn(task=task)
        told = (puzzle_id(task),) if self.state.card.pool else ()
        self.state = replace(self.state, phase=Phase.ATTEMPT, puzzles=self.state.puzzles + told)

    def _draw(self, draw: moves.Draw) -> None:
        state, card = self.state, draw.card
        if draw.reshuffled:
            self.state = state = replace(state, out=state.held, shuffles=state.shuffles + 1)
            self._tell(What.RESHUFFLED)
        self.state = replace(state, out=state.out | {card.id}, draws=state.draws + 1)
        if isinstance(card, Challenge):
            self._turn(card=card)
            self._tell(What.CHALLENGE)
            self._offer()
        elif card.kind == "bonus":
            self._hold((*state.holder.bonuses, card.id))
            self._tell(What.BONUS_KEPT)
        else:
            self._join_next_pawn(forward=card.kind == "move-up")
            self._end_turn()

    def _swap(self, card: Challenge) -> None:
        state = self.state
        self.state = replace(state, out=state.out | {card.id}, draws=state.draws + 1)
        self._turn(card=card, partner=None, bonus=False, task=None, heard=None)
        self._tell(What.SWAPPED)
        self._offer()

    def _hold(self, bonuses: tuple[str, ...]) -> None:
        self.state = self.state.with_player(replace(self.state.holder, bonuses=bonuses))

    def _join_next_pawn(self, *, forward: bool) -> None:
        player = self.state.holder
        if forward and self.state.track.is_showdown(player.space):
            self._tell(What.HELD_IN_SHOWDOWN)
            return
        gaps = [other.space - player.space for other in self.state.others]
        nearest = min((gap for gap in gaps if gap and (gap > 0) == forward), key=abs, default=0)
        self._tell(What.MOVED_UP if forward else What.MOVED_BACK, self._advance(player, nearest))

    def _offer(self) -> None:
        if not self.state.can_play(self.state.card):
            self._wait_for(Phase.SWAP)
        elif self.state.has_come_back:
            self._take(What.CAME_BACK)
        elif self.state.on_own_colour:
            self._take(What.OWN_COLOUR)
        else:
            self._wait_for(Phase.OFFER)

    def _pass(self) -> None:
        turn = self.state.turn
        self._turn(
            holder=self.state.left_of(turn.holder).colour, passed=turn.passed | {turn.holder}
        )
        self._tell(What.PASSED)
        self._offer()

    def _take(self, why: What) -> None:
        self._tell(why)
        self._equip()

    def _equip(self) -> None:
        if self.state.card.players == 2:
            self._find_partner()
        elif self.state.holder.bonuses:
            self._wait_for(Phase.BONUS)
        else:
            self._prepare()

    def _find_partner(self) -> None:
        if len(self.state.partners) == 1:
            self._pick(self.state.partners[0].colour)
        else:
            self._wait_for(Phase.PARTNER)

    def _pick(self, partner: Colour) -> None:
        if partner not in (player.colour for player in self.state.partners):
            raise IllegalMove("move-not-allowed", move="pick")
        self._turn(partner=partner)
        self._tell(What.PARTNERED)
        self._prepare()

    def _bonus(self, played: bool) -> None:
        self._turn(bonus=played)
        self._tell(What.BONUS_PLAYED if played else What.BONUS_SAVED)
        self._prepare()

    def _prepare(self) -> None:
        state = self.state
        waits = state.has_box or (state.card.prepare and not state.holder.rival)
        self._wait_for(Phase.PREPARE if waits else Phase.REVEAL)

    def _judge(self, success: bool) -> None:
        if success and not self.state.turn.is_valued:
            self._wait_for(Phase.WORTH)
            return
        verdicts, stake = self.state.verdicts + (not self.state.holder.rival), 0
        self.state = replace(self.state, verdicts=verdicts)
        if self.state.turn.bonus:
            stake = BONUS_SPACES
            self._hold(self.state.holder.bonuses[1:])
        spaces, team = self.state.card.value + stake if success else -1 - stake, self.state.team
        gone = [self._advance(player.judged(success=success), spaces) for player in team]
        self._tell(What.SUCCEEDED if success else What.FAILED, max(gone))
        if not self._won():
            self.state = self.state.next_up({*self.state.turn.passed, *(p.colour for p in team)})
            self._end_turn()

    def _skip(self) -> None:
        # The holder and the passes stay, so the new card is as forced as the old.
        self._turn(card=None, skipped=True, partner=None, bonus=False, task=None, heard=None)
        self._tell(What.SKIPPED)
        self._wait_for(Phase.DRAW)

    def _won(self) -> bool:
        leaders = self.state.leaders
        if leaders[0].space < self.state.track.finish:
            return False
        self.state = replace(self.state, phase=Phase.WON, winners=tuple(p.colour for p in leaders))
        self._tell(What.WON)
        return True

    def _end_turn(self) -> None:
        state = self.state
        player = state.left_of(state.turn.drawer)
        self.state = replace(state, turn=Turn(player.colour, player.colour), turns=state.turns + 1)
        self._begin_turn()

    def _begin_turn(self) -> None:
        if self.state.track.is_showdown(self.state.holder.space):
            self._tell(What.SHOWDOWN)
            self._wait_for(Phase.DRAW)
        else:
            self._wait_for(Phase.ROLL)

    def _leave(self, colour: Colour, staying: tuple[Player, ...]) -> None:
        state, turn = self.state, self.state.turn
        if colour == turn.drawer:
            self._end_turn()
        elif colour == turn.holder:
            heir = state.left_of(colour).colour
            self._turn(holder=heir, partner=None, bonus=False, task=None, heard=None)
        elif colour == turn.partner:
            self._turn(partner=None, task=None, heard=None)
        self._turn(passed=self.state.turn.passed - {colour})
        self.state = replace(self.state, players=staying)
        if colour == turn.drawer or state.phase not in CARD_IN_PLAY:
            return
        if colour == turn.holder:
            self._tell(What.PASSED)
            self._offer()
        elif colour == turn.partner or state.phase is Phase.PARTNER:
            self._find_partner()
