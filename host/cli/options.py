"""Check what the flags ask of a game, before anything slow is loaded."""

import re
import sys
from argparse import Namespace
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from host.base.errors import BadInput
from host.base.spelling import key, printable, slug, words
from host.cli.seating_flags import seating_of
from host.engine.pawns import GROWN_UP, Ability, Needs
from host.engine.seats import COLOURS, LONGEST_TURN, check_name
from host.games import registry
from host.language.wording import worded
from host.session.definition import GameOptions
from host.sheets.card_source import all_sections
from host.store import own_decks, places, settings
from host.store.players import people
from host.store.settings import Settings
from host.tables import aloud
from host.tables.reports import EventFile

_WITHOUT: dict[str, Ability] = {
    "blind": "sight",
    "deaf": "hearing",
    "no-speech": "speech",
    "seated": "standing",
    "no-hands": "hands",
}


def game_options(options: Namespace) -> GameOptions:
    # A fault in the cards is better met now than in the middle of a game.
    for source in registry.card_sources():
        source.check()
    if options.wake is not None and not (
        len(key(options.wake)) > 3 and len(words(options.wake)) < 5
    ):
        raise BadInput("bad-wake-phrase")
    if options.command == "resume":
        return GameOptions()
    seating, decks = seating_of(options), tuple(dict.fromkeys(map(slug, options.deck)))
    named = vars(options).get("game")
    if options.command == "practice":
        named = next(game.name for game in registry.games() if game.practice)
    game = _game(options, named)
    given: dict[str, Needs] = {}
    for text in options.needs:
        name, needs = _needs(text, seating, given)
        given[key(name)] = needs
    if [name for name, needs in given.items() if not people.remember(name, needs)]:
        aloud.tell(worded("needs-not-stored", folder=places.home()))
    _tell_of_unused_flags(options, game)
    return replace(
        seating,
        game=game,
        seed=options.seed,
        seconds=options.seconds,
        track=options.track,
        decks=decks,
        mixed=options.mix,
        level=options.level,
        sums=not options.no_sums,
        standing=not options.no_standing,
    )


def _tell_of_unused_flags(options: Namespace, game: str | None) -> None:
    if options.mix and not options.deck:
        aloud.tell(worded("mix-unused"))
    if options.track and options.command == "practice":
        aloud.tell(worded("track-unused"))
    if (
        options.seconds
        and game
        and "seconds" not in (q.name for q in registry.games()[game].questions)
    ):
        aloud.tell(worded("seconds-unused", game=game))


def _game(options: Namespace, named: str | None) -> str | None:
    """A deck with cards for only one game chooses it."""
    decks = [own_decks.read(name, all_sections(registry.card_sources())) for name in options.deck]
    games = [game.name for game in registry.games() if any(map(game.cards.has_cards, decks))]
    if decks and named and named not in games:
        raise BadInput("deck-not-for-game", game=named, other=games[0])
    return named or (games[0] if len(games) == 1 else None)


def _needs(text: str, seating: GameOptions, earlier: dict[str, Needs]) -> tuple[str, Needs]:
    players = seating.players or [name for own in seating.teams.values() for name in own]
    name, *listed = (part.strip() for part in re.split(r"[=:,]", text))
    by_colour = dict(zip(COLOURS, () if seating.split else seating.players, strict=False))
    name = next((each for colour, each in by_colour.items() if colour == name.lower()), name)
    check_name(name, [])
    if key(name) not in map(key, players) and (players or key(name) in COLOURS):
        raise BadInput("needs-for-stranger", name=printable(name))
    needs = (earlier.get(key(name)) or people.needs(name)).given
    for need in [each.lower() for each in listed] or [""]:
        if need in _WITHOUT:
            needs["without"] = sorted({*needs.get("without", ()), _WITHOUT[need]})
        elif age := re.fullmatch(r"child|age ?(\d{1,3})", need):
            needs["child"] = int(age[1] or 0) < GROWN_UP
        elif (time := re.fullmatch(r"(\d{1,3})s", need)) and 1 <= int(time[1]) <= LONGEST_TURN:
            needs["seconds"] = int(time[1])
        elif need == "none":
            needs = {}
        else:
            raise BadInput("bad-needs", text=printable(text), needs=list(_WITHOUT))
    return name, Needs.model_validate(needs)


def settings_of(options: Namespace, room: Path) -> Settings:
    """Flags hold for this run. What is said to the host is remembered."""
    flags = vars(options)
    given = {
        "pace": flags.get("rate"),
        "volume": flags.get("volume"),
        "voice": "ljspeech" if options.voice == "piper" else options.voice,
        # A named one stands in for the remembered one, which can then be asked for again.
        "microphone": "" if options.mic else None,
        "brief": flags.get("talk") and options.talk == "brief",
    }
    changes = {name: value for name, value in given.items() if value is not None}
    return settings.file(room).read().model_copy(update=changes)


def events_of(options: Namespace, stack: ExitStack) -> EventFile:
    if options.events in (None, "-"):
        return EventFile(sys.stdout if options.events else None)
    try:
        file = Path(options.events).open("w", encoding="utf-8")  # noqa: SIM115
    except OSError as error:
        raise BadInput("events-not-writable", path=options.events, cause=error.strerror) from error

    @stack.callback
    def close() -> None:
        with suppress(OSError):
            file.close()

    return EventFile(file)
