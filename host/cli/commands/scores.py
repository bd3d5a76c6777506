"""`tablehost scores`: list or forget the finished games, and everyone's wins and bests."""

import json
from argparse import Namespace
from collections.abc import Iterator

from host.base.errors import BadInput, Trouble
from host.base.spelling import key, printable
from host.games import registry
from host.language.wording import listed, worded
from host.store import places
from host.store.players import people
from host.store.players import scores as stored
from host.store.players.bests import Bests, everyones
from host.store.players.scores import Result


def scores(options: Namespace) -> None:
    if options.forget_all:
        _check(stored.forget_all())
        print(worded("scores-forgot-all"))
    elif (name := options.forget) is not None:
        if not (people.best(name) or any(each.pawn_of(name) for each in stored.results())):
            raise BadInput("scores-unknown-name", name=printable(name))
        _check(stored.forget(name))
        print(worded("scores-forgot", name=printable(name)))
    elif options.json:
        print(json.dumps({"games": list(map(_public, stored.results()))}))
    else:
        print("\n".join(map(printable, _report(stored.results()))) or worded("scores-none"))


def _check(is_stored: bool) -> None:
    if not is_stored:
        raise Trouble("scores-cannot-write", folder=places.home())


def _public(result: Result) -> dict[str, object]:
    return {
        "game": result.game,
        "players": list(result.positions),
        "winners": list(result.winners),
        "positions": result.positions,
    }


def _title(game: str) -> str:
    return registry.games()[game].title if game in registry.games().names else game


def _report(results: tuple[Result, ...]) -> Iterator[str]:
    for each in results:
        ranked = sorted(each.positions.items(), key=lambda place: -place[1])
        yield worded(
            "scores-game" if each.winners else "scores-game-without-winner",
            day=each.day,
            game=_title(each.game),
            winners=listed(each.winners),
            places=[f"{name} {space}" for name, space in ranked],
        )
    everyone = everyones(results)
    yield from [""] * bool(results)
    for bests in everyone:
        yield " ".join(_bests(bests))
    spelt = {key(each.name): each.name for each in everyone}
    for name, points in people.bests().items():
        yield worded("scores-practice", name=spelt.get(name, name.capitalize()), points=points)


def _bests(bests: Bests) -> Iterator[str]:
    yield worded("scores-wins", name=bests.name, wins=bests.wins, count=bests.played)
    for game, count in bests.streaks.items():
        yield worded("scores-streak", game=_title(game), count=count)
    for (game, finish), rounds in bests.quickest.items():
        yield worded("scores-quickest", game=_title(game), finish=finish, rounds=rounds)
