"""How a rival plays. It knows what anyone at the table knows, and what it is good at."""

from typing import get_args

from host.engine.chance import happens, lot
from host.engine.pawns import Level
from host.games.ten_seconds.rules import moves
from host.games.ten_seconds.rules.cards import Challenge
from host.games.ten_seconds.rules.state import Phase, Player, State
from host.games.ten_seconds.rules.ways import ChallengeKind

_SKILL: dict[Level, float] = {"easy": 0.3, "medium": 0.56, "hard": 0.82}
"""The chance to win a middling card. A player who wins 6 in 10 is a match for the medium rival."""
_MIDDLING_VALUE = 2.5
_PER_SPACE = 0.08
"""What each space of a card's value takes off that chance."""
_KNACK = 0.2
"""What a rival's best kind of card adds to it, and their worst takes off."""
_WORTH_TRYING = 0.2
"""Spaces that an attempt must be expected to gain."""


def chance(rival: Player, card: Challenge) -> float:
    assert rival.rival is not None
    best, *_, worst = sorted(get_args(ChallengeKind), key=lambda kind: lot(0, rival.name, kind))
    knack = _KNACK * ((card.kind == best) - (card.kind == worst))
    skill = _SKILL[rival.rival] + knack - _PER_SPACE * (card.value - _MIDDLING_VALUE)
    return min(max(0.05, skill), 0.95)


def _takes(state: State) -> bool:
    """No card is passed up that could win the game, for the rival or for the next player."""
    card, odds = state.card, chance(state.holder, state.card)
    either = (state.holder, state.left_of(state.turn.holder))
    could_win = any(player.space + card.value >= state.finish for player in either)
    return could_win or odds * card.value - (1 - odds) >= _WORTH_TRYING


def move(state: State, seed: int) -> moves.RivalMove:
    rival, card = state.holder, state.card
    match state.phase:
        case Phase.OFFER:
            return moves.RivalMove(does=moves.Accept() if _takes(state) else moves.Pass())
        case Phase.PARTNER:
            hindmost = min(state.partners, key=lambda each: each.space)
            return moves.RivalMove(does=moves.Pick(partner=hindmost.colour))
        case Phase.BONUS:
            is_of_use = rival.space + card.value < state.finish
            return moves.RivalMove(does=moves.Bonus(played=is_of_use and chance(rival, card) > 0.5))
        case _:
            success = happens(chance(rival, card), seed, "rival", state.draws, rival.colour)
            return moves.RivalMove(does=moves.Judge(success=success))
