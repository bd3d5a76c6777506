"""Check the flags that say who plays: players, teams, rivals and the printed box."""

from argparse import Namespace
from collections.abc import Sequence

from host.base.errors import BadInput
from host.base.spelling import printable
from host.engine.seats import FEWEST, MOST, MOST_PEOPLE, check_distinct
from host.session.definition import GameOptions

_NOT_TOGETHER = {
    "team": ("players", "split"),
    "box": ("rivals", "deck"),
    "as-last-time": (
        *("players", "team", "split", "rivals", "box", "own-die"),
        *("deck", "no-sums", "no-standing"),
    ),
}


def _names(text: str) -> tuple[str, ...]:
    return tuple(" ".join(name.split()) for name in text.split(",") if name.strip())


def _teams(texts: Sequence[str]) -> list[tuple[str, tuple[str, ...]]]:
    teams = []
    for text in texts:
        name, _, members = text.partition("=")
        if not (name.strip() and _names(members)) or "=" in members:
            raise BadInput("team-form", given=printable(text))
        teams.append((" ".join(name.split()), _names(members)))
    return teams


def _check_together(options: Namespace) -> None:
    def is_given(flag: str) -> bool:
        return bool(vars(options)[flag.replace("-", "_")])

    for flag, others in _NOT_TOGETHER.items():
        if is_given(flag) and (other := next(filter(is_given, others), None)):
            raise BadInput("flags-clash", flag=flag, other=other)
    if options.as_last_time and options.level != "medium":
        raise BadInput("flags-clash", flag="as-last-time", other="level")
    if options.rival_level and not options.rivals:
        raise BadInput("rival-level-needs-rivals")


def _check_counts(people: int, pawns: int, options: Namespace) -> None:
    if people > MOST_PEOPLE:
        raise BadInput("too-many-people", most=MOST_PEOPLE)
    if options.split and people <= options.split:
        raise BadInput("too-few-to-split", count=people, teams=options.split)
    if options.rivals and pawns <= MOST < pawns + options.rivals:
        raise BadInput("rivals-do-not-fit", most=MOST - pawns)
    if options.team and not FEWEST <= pawns + options.rivals <= MOST:
        raise BadInput("team-count", fewest=FEWEST, most=MOST, count=pawns)
    if not (pawns and FEWEST <= pawns + options.rivals <= MOST):
        id_ = "player-count-high" if pawns > MOST else "player-count-low"
        raise BadInput(id_, fewest=FEWEST, most=MOST, count=pawns)


def seating_of(options: Namespace) -> GameOptions:
    players = _names(options.players or "")
    if options.command == "practice":
        if options.players is not None and len(players) != 1:
            raise BadInput("practice-for-one")
        check_distinct(players)
        return GameOptions(players=players)
    _check_together(options)
    teams = _teams(options.team)
    members = [name for _, own in teams for name in own]
    if teams or options.players is not None:
        _check_counts(len(players or members), options.split or len(players or teams), options)
    check_distinct([*players, *members, *(name for name, _ in teams)])
    return GameOptions(
        players=players,
        teams=dict(teams),
        split=options.split,
        rivals=options.rivals,
        rival_level=options.rival_level or "medium",
        has_box=options.box,
        own_die=options.own_die,
        as_last_time=options.as_last_time,
    )
