"""Games of Four Pictures with a chosen roll and card."""

from dataclasses import replace

from host.games.four_pictures import deck
from host.games.four_pictures.host import Host
from host.games.four_pictures.rules import moves
from host.games.four_pictures.rules.cards import Card
from host.games.four_pictures.rules.game import Game
from host.games.four_pictures.rules.state import Phase, Setup, Track
from tests.support.typed_table import Typed, hosting

BOX = deck.bundled()
NAMES = ("Ana", "Ben", "Cleo", "Dmitri", "Oluwaseun", "Yuki")
ROLL = {kind: space for space, kind in enumerate(BOX.board.kinds, 1)}
CARD = Card(
    id="night",
    pictures={"owl": "🦉", "bat": "🦇", "hedgehog": "🦔", "mosquito": "🦟"},
    one={"ask": "Which has feathers?", "answer": ["owl"], "why": "It is a bird."},
    two={"ask": "Which are mammals?", "answer": ["bat", "hedgehog"], "why": "They make milk."},
    three={"ask": "Which fly?", "answer": ["owl", "bat", "mosquito"], "why": "They have wings."},
    solo={"ask": "Which hatches in water?", "answer": ["mosquito"], "why": "It wriggles."},
    spotlight="Which would {captain} keep?",
    spotlight_player="Who would {captain} go camping with?",
)


def game_of(players=3, castle=30, at=(), coins=(), **more):
    track = Track(castle=castle, kinds=BOX.board.kinds, arrow=BOX.board.arrow)
    game = Game(Setup(names=NAMES[:players], track=track, **{"seed": 1} | more))
    for field, values in (("space", at), ("coins", map(frozenset, coins))):
        for player, value in zip(game.state.players, values, strict=False):
            game = Game(game.setup, start=game.state.with_player(replace(player, **{field: value})))
    return game


def dealer(roll, card=CARD):
    def dealt(state):
        return {Phase.ROLL: moves.Roll(face=roll), Phase.DRAW: moves.Draw(card=card)}.get(
            state.phase
        )

    return dealt


def asked(kind, card=CARD, config=None, **board):
    """Ana is captain, and has landed on this kind of question."""
    return Typed(hosting(game_of(**board), dealer(ROLL[kind], card), Host, "four-pictures", config))


def after_reveal(table):
    return list(table.all("positions")[2]["positions"].values())
