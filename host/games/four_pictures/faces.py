"""How the card and the players look on the screen and the pads."""

from host.dialogue.scene import CardFace, Choice, Status, Tile
from host.games.four_pictures.rules.cards import Kind
from host.games.four_pictures.rules.state import Phase, Player, State
from host.games.four_pictures.rules.turn import ASKED, CARD_IN_PLAY
from host.language.en import choices
from host.language.script import Script
from host.language.wording import listed

SYMBOLS: dict[Kind, str] = {"one": "1", "two": "2", "three": "3", "solo": "?", "spotlight": "★"}


def key(script: Script) -> tuple[Tile, ...]:
    return tuple(Tile(kind, sign, script.line(f"name-{kind}")) for kind, sign in SYMBOLS.items())


def marks(state: State) -> list[str]:
    """What each choice is called besides its name."""
    if state.turn.about_players:
        return [str(seat + 1) for seat in range(len(state.players))]
    return choices.labels(state.choices)


def is_numbered(state: State) -> bool:
    return marks(state)[0].isdigit()


def card(script: Script, state: State, *, is_asked: bool) -> CardFace:
    """A Spotlight about the players shows them, in place of the pictures, once it `is_asked`."""
    turn = state.turn
    heading = script.line(f"name-{'final' if turn.final else turn.kind}")
    if turn.card is None:
        return CardFace(heading if turn.final else script.line("printed-card"))
    shown = [Choice(name, emoji) for name, emoji in state.card.pictures.items()]
    is_secret = turn.kind in ("solo", "spotlight")
    if turn.about_players and is_asked:
        shown = [Choice(player.name, colour=player.colour) for player in state.players]
    return CardFace(heading, choices=tuple(shown), numbered=is_secret and is_numbered(state))


def status(script: Script, state: State, player: Player) -> Status:
    """A coin that lies face down still counts as held, or this would give it away."""
    coins = tuple(str(coin) for coin in sorted(player.coins))
    in_words = script.line("status-coins" if coins else "status-no-coins", coins=listed(coins))
    role = _role(state, player)
    return Status(role and script.line(role), coins, in_words, "coins")


def _role(state: State, player: Player) -> str:
    if state.winners:
        return ""
    if state.turn.final:
        return "role-finalist" if player in state.on_castle else ""
    if player == state.captain:
        return "role-captain"
    if state.phase in ASKED and player not in state.answerers:
        return "role-next-round"
    is_decider = state.phase is Phase.GROUP and len(state.deciders) > 1
    return "role-decides" if is_decider and player == state.deciders[0] else "role-crew"


def secret(script: Script, state: State, player: Player) -> str:
    coin = state.turn.wagers.get(player.colour) if state.phase in CARD_IN_PLAY else None
    return script.line("own-wager", coin=coin) if coin else ""
