"""The command line."""

import argparse
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import NoReturn

from host.base.errors import BadInput
from host.cli.rooms.ports import MAX_PORT
from host.engine.pawns import LEVELS
from host.engine.seats import FEWEST, LONGEST_TRACK, LONGEST_TURN, MOST
from host.games import registry
from host.language.wording import worded
from host.sheets import templates
from host.store import keys
from host.store.settings import PACES, VOLUMES

_DEFAULT_PORT = 8770  # Of the table screen.
_LONGEST_SEARCH = 60  # Seconds, for satellites.
_MAX_DIGITS = 8  # Of a whole number, which is checked before it is converted.
_COMMANDS = (
    *("play", "resume", "practice", "serve", "hear", "terms", "decks", "doctor", "devices"),
    *("models", "scores", "satellites", "-h", "--help", "--version"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(
            "arguments-refused", cause=message[:1].upper() + message[1:], command=self.prog
        )

    def flag(self, name: str, description: str) -> None:
        self.add_argument(name, action="store_true", help=description)


def _whole_number(most: int, least: int = 1) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and len(text) <= _MAX_DIGITS and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                worded("argument-not-whole", text=text, least=least, most=most)
            )
        return int(text)

    return number


def _number_between(least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= float(text) <= most:
            raise argparse.ArgumentTypeError(
                worded("argument-out-of-range", text=text, least=least, most=most)
            )
        return float(text)

    return number


def _recogniser_flags() -> _Parser:
    flags = _Parser(add_help=False)
    flags.add_argument("--recognizer", choices=("whisper", "vosk"), default="whisper")
    flags.add_argument("--model", metavar=worded("metavar-name"), help=worded("usage-model"))
    return flags


def _audio_flags() -> _Parser:
    flags = _Parser(add_help=False, parents=[_recogniser_flags()])
    flags.add_argument(
        "--mic", default="", metavar=worded("metavar-name"), help=worded("usage-mic")
    )
    flags.add_argument(
        "--speaker", default="", metavar=worded("metavar-name"), help=worded("usage-speaker")
    )
    flags.flag("--bluetooth", worded("usage-bluetooth"))
    flags.add_argument(
        "--voice",
        choices=("piper", "ljspeech", "john", "cori", "system"),
        help=worded("usage-voice"),
    )
    return flags


def _host_flags() -> _Parser:
    flags = _Parser(add_help=False, parents=[_audio_flags()])
    flags.add_argument("--events", metavar=worded("metavar-file"), help=worded("usage-events"))
    flags.add_argument("--wake", metavar=worded("metavar-phrase"), help=worded("usage-wake"))
    flags.add_argument(
        "--rate", type=_number_between(*PACES), metavar="N", help=worded("usage-rate")
    )
    flags.add_argument(
        "--volume", type=_number_between(*VOLUMES), metavar="N", help=worded("usage-volume")
    )
    flags.add_argument("--talk", choices=("brief", "full"))
    return flags


def _screen_flags() -> _Parser:
    flags = _Parser(add_help=False)
    flags.add_argument(
        "--screen",
        nargs="?",
        const=_DEFAULT_PORT,
        type=_whole_number(MAX_PORT, 0),
        metavar=worded("metavar-port"),
        help=worded("usage-screen", port=_DEFAULT_PORT),
    )
    flags.flag("--lan", worded("usage-lan"))
    flags.add_argument("--address", metavar="IP", help=worded("usage-address"))
    return flags


def _local_table_flags() -> _Parser:
    flags = _Parser(add_help=False, parents=[_host_flags(), _screen_flags()])
    flags.flag("--text", worded("usage-text"))
    flags.flag("--keys", worded("usage-keys"))
    flags.flag("--no-voice", worded("usage-no-voice"))
    return flags


def _new_game_flags() -> _Parser:
    flags = _Parser(add_help=False)
    flags.add_argument("--players", metavar=worded("metavar-players"), help=worded("usage-players"))
    flags.add_argument("--seed", type=int, metavar="N", help=worded("usage-seed"))
    flags.add_argument(
        "--seconds", type=_whole_number(LONGEST_TURN), metavar="N", help=worded("usage-seconds")
    )
    flags.add_argument(
        "--track", type=_whole_number(LONGEST_TRACK), metavar="N", help=worded("usage-track")
    )
    flags.add_argument(
        "--deck",
        action="append",
        default=[],
        metavar=worded("metavar-name"),
        help=worded("usage-deck"),
    )
    flags.flag("--mix", worded("usage-mix"))
    flags.add_argument(
        "--needs",
        action="append",
        default=[],
        metavar=worded("metavar-needs"),
        help=worded("usage-needs"),
    )
    flags.add_argument("--level", choices=LEVELS, default="medium", help=worded("usage-level"))
    flags.flag("--no-sums", worded("usage-no-sums"))
    flags.flag("--no-standing", worded("usage-no-standing"))
    return flags


def _mode_flags() -> _Parser:
    flags = _Parser(add_help=False, parents=[_new_game_flags()])
    flags.add_argument(
        "--rivals",
        type=_whole_number(MOST - 1),
        default=0,
        metavar="N",
        help=worded("usage-rivals"),
    )
    flags.add_argument("--rival-level", choices=LEVELS, help=worded("usage-rival-level"))
    flags.add_argument(
        "--team",
        action="append",
        default=[],
        metavar=worded("metavar-team"),
        help=worded("usage-team"),
    )
    flags.add_argument(
        "--split",
        type=_whole_number(MOST, FEWEST),
        default=0,
        metavar="N",
        help=worded("usage-split"),
    )
    flags.flag("--box", worded("usage-box"))
    flags.flag("--own-die", worded("usage-own-die"))
    flags.flag("--as-last-time", worded("usage-as-last-time"))
    return flags


def _add_serve(serve: _Parser) -> None:
    serve.add_argument(
        "--satellite",
        action="append",
        default=[],
        metavar=worded("metavar-satellite"),
        help=worded("usage-satellite"),
    )
    serve.flag("--local", worded("usage-local"))
    serve.add_argument(
        "--sound-port",
        type=_whole_number(MAX_PORT),
        metavar=worded("metavar-port"),
        help=worded("usage-sound-port"),
    )


def _add_satellites(satellites: _Parser) -> None:
    jobs = satellites.add_mutually_exclusive_group()
    address = worded("metavar-satellite")
    jobs.add_argument("--ask-key", metavar=address, help=worded("usage-satellites-ask-key"))
    jobs.add_argument("--forget-key", metavar=address, help=worded("usage-satellites-forget-key"))
    jobs.add_argument("--address", metavar="IP", help=worded("usage-satellites-address"))
    satellites.add_argument(
        "--seconds",
        type=_whole_number(_LONGEST_SEARCH),
        default=3,
        metavar="N",
        help=worded("usage-satellites-seconds"),
    )


def _add_scores(scores: _Parser) -> None:
    jobs = scores.add_mutually_exclusive_group()
    jobs.add_argument("--json", action="store_true", help=worded("usage-scores-json"))
    jobs.add_argument(
        "--forget", metavar=worded("metavar-name"), help=worded("usage-scores-forget")
    )
    jobs.add_argument("--forget-all", action="store_true", help=worded("usage-scores-forget-all"))


def _add_decks(decks: _Parser) -> None:
    jobs = decks.add_subparsers(dest="job", required=True)
    new = jobs.add_parser("new", help=worded("usage-decks-new"))
    new.add_argument("kind", choices=list(templates.available(registry.card_sources())))
    new.add_argument(
        "file", nargs="?", metavar=worded("metavar-file"), help=worded("usage-decks-new-file")
    )
    check = jobs.add_parser("check", help=worded("usage-decks-check"))
    check.add_argument("file", metavar=worded("metavar-file"))
    check.flag("--json", worded("usage-decks-check-json"))
    add = jobs.add_parser("add", help=worded("usage-decks-add"))
    add.add_argument("file", metavar=worded("metavar-file"))
    add.add_argument("--name", help=worded("usage-decks-add-name"))
    for job in (check, add):
        job.add_argument(
            "--as", dest="read_as", choices=("quiz", "themes"), help=worded("usage-decks-as")
        )
    jobs.add_parser("list", help=worded("usage-decks-list"))
    jobs.add_parser("remove", help=worded("usage-decks-remove")).add_argument(
        "name", metavar=worded("metavar-name")
    )


def _parser() -> _Parser:
    parser = _Parser(prog="tablehost", description=worded("usage-tablehost"))
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('tablehost')}")
    add = parser.add_subparsers(dest="command", required=True).add_parser
    play = add("play", parents=[_mode_flags(), _local_table_flags()], help=worded("usage-play"))
    play.add_argument("game", nargs="?", choices=registry.games().names)
    add("resume", parents=[_local_table_flags()], help=worded("usage-resume"))
    add(
        "practice", parents=[_new_game_flags(), _local_table_flags()], help=worded("usage-practice")
    )
    hosting = [_mode_flags(), _host_flags(), _screen_flags()]
    _add_serve(add("serve", parents=hosting, help=worded("usage-serve")))
    _add_satellites(add("satellites", help=worded("usage-satellites")))
    _add_decks(add("decks", help=worded("usage-decks")))
    _add_scores(add("scores", help=worded("usage-scores")))
    add("doctor", parents=[_audio_flags()], help=worded("usage-doctor"))
    add("devices", help=worded("usage-devices"))
    models = add("models", help=worded("usage-models"))
    models.add_argument("job", nargs="?", choices=("list", "fetch", "verify"), default="list")
    models.add_argument(
        "names", nargs="*", metavar=worded("metavar-model"), help=worded("usage-models-names")
    )
    models.add_argument("--folder", help=worded("usage-models-folder"))
    hear = add("hear", parents=[_recogniser_flags()], help=worded("usage-hear"))
    hear.add_argument(
        "--for",
        dest="question",
        required=True,
        metavar=worded("metavar-question"),
        help=worded("usage-hear-for"),
    )
    hear.add_argument(
        "--player",
        dest="voices",
        action="append",
        default=[],
        metavar=worded("metavar-name-file"),
        help=worded("usage-hear-player"),
    )
    hear.add_argument("--asking", metavar=worded("metavar-name"), help=worded("usage-hear-asking"))
    hear.flag("--text", worded("usage-hear-text"))
    hear.add_argument("files", nargs="*", metavar=worded("metavar-file"))
    terms = add("terms", help=worded("usage-terms"))
    terms.add_argument("--forget", metavar=worded("metavar-term"))
    return parser


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    # Any later error would quote it.
    if {"serve", "satellites"} & {*arguments[:1]} and any(map(keys.is_within, arguments)):
        raise BadInput("esphome-key-in-address")
    named = bool(arguments) and arguments[0] in _COMMANDS
    return _parser().parse_args(arguments if named else ["play", *arguments])
