"""Check what the flags ask of a game, before anything slow is loaded."""

import re
import sys
from argparse import Namespace
from contextlib import ExitStack, suppress
from pathlib import Path

from host import aloud
from host.errors import BadInput
from host.games.pawns import GROWN_UP, Ability, Needs
from host.games.seats import COLOURS, LONGEST_TURN, check_name, check_names
from host.spelling import key, printable, slug, words
from host.store import own_decks, people, places, settings
from host.store.settings import Settings
from host.tables.reports import Events
from host.talk import kinds

_WITHOUT: dict[str, Ability] = {
    "blind": "sight",
    "deaf": "hearing",
    "no-speech": "speech",
    "seated": "standing",
    "no-hands": "hands",
}


def wishes_of(options: Namespace) -> kinds.Wishes:
    # A fault in the cards is better met now than in the middle of a game.
    for name in kinds.names():
        kinds.kind(name).check_cards()
    if options.wake is not None and not (
        len(key(options.wake)) > 3 and len(words(options.wake)) < 5
    ):
        raise BadInput('A wake phrase needs one to four real words, such as "hey quizmaster".')
    if options.command == "resume":
        return kinds.Wishes()
    players, decks = _players(options), tuple(dict.fromkeys(map(slug, options.deck)))
    game = _game(
        options, "ten-seconds" if options.command == "practice" else vars(options).get("game")
    )
    given: dict[str, Needs] = {}
    for text in options.needs:
        name, needs = _needs(text, players, given)
        given[key(name)] = needs
    if [name for name, needs in given.items() if not people.remember(name, needs)]:
        aloud.tell(f"Cannot store the needs in {places.home()}, so they hold for this run only.")
    _tell_of_unused_flags(options, game)
    return kinds.Wishes(
        game, players, options.seed, options.seconds, options.track, decks, options.mix
    )


def _tell_of_unused_flags(options: Namespace, game: str | None) -> None:
    if options.mix and not options.deck:
        aloud.tell("--mix does nothing without --deck, so these are our own cards.")
    if options.track and options.command == "practice":
        aloud.tell("--track does nothing in practice, which has no board.")
    if options.seconds and game and "seconds" not in kinds.kind(game).questions:
        aloud.tell(f"--seconds does nothing in {game}, which has no hourglass.")


def _players(options: Namespace) -> tuple[str, ...]:
    if options.players is None:
        return ()
    names = tuple(" ".join(name.split()) for name in options.players.split(",") if name.strip())
    if options.command != "practice":
        check_names(names)
    elif len(names) != 1:
        raise BadInput("Practice is for one player. Give one name.")
    check_name(names[0], [])
    return names


def _game(options: Namespace, named: str | None) -> str | None:
    """A deck with cards for only one game chooses it."""
    decks = [own_decks.read(name) for name in options.deck]
    games = [game for game in kinds.names() if any(map(kinds.kind(game).has_cards, decks))]
    if decks and named and named not in games:
        raise BadInput(f"That deck has no cards for {named}. Play {games[0]}, or leave out --deck.")
    return named or (games[0] if len(games) == 1 else None)


def _needs(text: str, players: tuple[str, ...], earlier: dict[str, Needs]) -> tuple[str, Needs]:
    name, *listed = (part.strip() for part in re.split(r"[=:,]", text))
    by_colour = dict(zip(COLOURS, players, strict=False))
    name = next((each for colour, each in by_colour.items() if colour == name.lower()), name)
    check_name(name, [])
    if key(name) not in map(key, players) and (players or key(name) in COLOURS):
        raise BadInput(f"--needs is for {printable(name)}, who is not among --players. Use a name.")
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
            raise BadInput(
                f"Cannot use --needs {printable(text)!r}. Write NAME=NEED, with any of: "
                f"{', '.join(_WITHOUT)}, child, age7, 20s, none."
            )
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
    return settings.shelf(room).read().model_copy(update=changes)


def events_of(options: Namespace, stack: ExitStack) -> Events:
    if options.events in (None, "-"):
        return Events(sys.stdout if options.events else None)
    try:
        file = Path(options.events).open("w", encoding="utf-8")  # noqa: SIM115
    except OSError as error:
        raise BadInput(
            f"Cannot write events to {options.events}: {error.strerror}. Name another file."
        ) from error

    @stack.callback
    def close() -> None:
        with suppress(OSError):
            file.close()

    return Events(file)
