"""Keep how a table played, and set it so again."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from host.base.errors import BadInput
from host.engine.lineup import Lineup
from host.engine.pawns import Pawn
from host.engine.seats import COLOURS, MOST_PEOPLE, check_distinct
from host.session.definition import GameList, GameOptions
from host.session.party.teams import pawn_for
from host.store.players import last_game, people
from host.store.players.last_game import LastGame, Seat


def _seats(lineup: Lineup[Any]) -> tuple[Seat, ...]:
    return tuple(
        Seat(name=pawn.name, members=tuple(each.name for each in pawn.members), rival=pawn.rival)
        for pawn in lineup.players
    )


def note_start(
    room: Path, game: str, lineup: Lineup[Any], answers: Mapping[str, str], options: GameOptions
) -> None:
    now = LastGame(
        game=game,
        seats=_seats(lineup),
        rules=lineup.house,
        has_box=lineup.has_box,
        answers=dict(answers),
        seconds=options.seconds,
        track=options.track,
    )
    last_game.file(room).change(lambda _: now)


def note_end(room: Path, game: str, lineup: Lineup[Any]) -> None:
    """Each team goes on from whoever is up. One who went to bed early is expected back."""
    changes = {
        "game": game,
        "seats": _seats(lineup),
        "rules": lineup.house,
        "has_box": lineup.has_box,
    }

    def changed(old: LastGame) -> LastGame:
        began = sum(len(seat.members) or not seat.rival for seat in old.seats)
        has_shrunk = old.game == game and began > len(lineup.people)
        return old.model_copy(update=changes | ({"seats": old.seats} if has_shrunk else {}))

    last_game.file(room).change(changed)


def _pawn(seat: Seat) -> Pawn:
    if seat.rival:
        return Pawn(seat.name, COLOURS[0], rival=seat.rival)
    return pawn_for(
        list(map(people.person, seat.members or [seat.name])), seat.name if seat.members else ""
    )


def recall(room: Path, games: GameList) -> tuple[LastGame, Lineup[Pawn]] | None:
    """None if there is nothing that can be played again."""
    last = last_game.file(room).read()
    lineup = Lineup(players=tuple(map(_pawn, last.seats)), house=last.rules, has_box=last.has_box)
    try:
        check_distinct(lineup.names)
    except BadInput:
        return None
    return (
        (last, lineup)
        if last.game in games.names and 0 < len(lineup.people) <= MOST_PEOPLE
        else None
    )
