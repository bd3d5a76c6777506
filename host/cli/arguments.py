"""The command line."""

import argparse
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import NoReturn

from host.errors import BadInput
from host.games.seats import LONGEST_TURN
from host.sheets.templates import KINDS
from host.store.settings import PACES, VOLUMES
from host.talk import kinds

LONGEST_TRACK = 200
_USUAL_PORT = 8770
_COMMANDS = (
    *("play", "resume", "practice", "serve", "hear", "terms", "decks", "doctor", "devices"),
    *("models", "-h", "--help", "--version"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message[:1].upper()}{message[1:]}. See: {self.prog} --help")

    def flag(self, name: str, told: str) -> None:
        self.add_argument(name, action="store_true", help=told)


def _whole(most: int, least: int = 1) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a whole number from {least} to {most}"
            )
        return int(text)

    return number


def _between(least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= float(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least:g} to {most:g}")
        return float(text)

    return number


def _hearing() -> _Parser:
    flags = _Parser(add_help=False)
    flags.add_argument("--recognizer", choices=("whisper", "vosk"), default="whisper")
    flags.add_argument(
        "--model",
        metavar="NAME",
        help="for Whisper: small, base or tiny (default: small, or base on one core); "
        "for Vosk: a model's folder",
    )
    return flags


def _sound() -> _Parser:
    flags = _Parser(add_help=False, parents=[_hearing()])
    flags.add_argument("--mic", default="", metavar="NAME", help="part of its name, or none")
    flags.add_argument("--speaker", default="", metavar="NAME", help="part of its name")
    flags.flag("--bluetooth", "keep a speaker awake that swallows the start of each line")
    flags.add_argument(
        "--voice",
        choices=("piper", "ljspeech", "john", "cori", "system"),
        help="a Piper voice (default: ljspeech), or the system's own",
    )
    return flags


def _hosting() -> _Parser:
    flags = _Parser(add_help=False, parents=[_sound()])
    flags.add_argument("--events", metavar="FILE", help="write JSON lines; - for standard output")
    flags.add_argument("--wake", metavar="PHRASE", help='in place of "hey host"')
    flags.add_argument("--rate", type=_between(*PACES), metavar="N", help="of speech: 0.5 to 3")
    flags.add_argument("--volume", type=_between(*VOLUMES), metavar="N", help="0.15 to 2")
    flags.add_argument("--talk", choices=("brief", "full"))
    return flags


def _at_hand() -> _Parser:
    flags = _Parser(add_help=False, parents=[_hosting()])
    flags.flag("--text", "type and read, with no sound or models")
    flags.flag("--keys", "play by single keys; H lists them")
    flags.flag("--no-voice", "plain lines for a screen reader, with the hourglass's sounds")
    flags.add_argument(
        "--screen",
        nargs="?",
        const=_USUAL_PORT,
        type=_whole(65535, 0),
        metavar="PORT",
        help=f"serve a table screen and phone pads (default port: {_USUAL_PORT})",
    )
    flags.flag("--lan", "open the screen to your network, as phones and TVs need")
    flags.add_argument("--address", metavar="IP", help="which of this computer's to give phones")
    return flags


def _new_game() -> _Parser:
    flags = _Parser(add_help=False)
    flags.add_argument("--players", metavar="Ana,Ben", help="skip the set-up; the first begins")
    flags.add_argument("--seed", type=int, metavar="N", help="the same dice and cards every time")
    flags.add_argument("--seconds", type=_whole(LONGEST_TURN), metavar="N", help="for a challenge")
    flags.add_argument("--track", type=_whole(LONGEST_TRACK), metavar="N", help="spaces to go")
    flags.add_argument("--deck", action="append", default=[], metavar="NAME", help="your own cards")
    flags.flag("--mix", "shuffle our cards in with yours")
    flags.add_argument(
        "--needs",
        action="append",
        default=[],
        metavar="NAME=NEED,...",
        help="blind, deaf, no-speech, seated, no-hands, child, age7, 20s or none; remembered",
    )
    return flags


def _add_decks(decks: _Parser) -> None:
    jobs = decks.add_subparsers(dest="job", required=True)
    new = jobs.add_parser("new", help="write a template to fill in")
    new.add_argument("kind", choices=KINDS)
    new.add_argument("file", nargs="?", metavar="FILE", help=".csv, .tsv or .xlsx")
    check = jobs.add_parser("check", help="list a file's faults, and what will not play by ear")
    check.add_argument("file", metavar="FILE")
    check.flag("--json", "print what was understood")
    add = jobs.add_parser("add", help="add a deck, or replace the one of that name")
    add.add_argument("file", metavar="FILE")
    add.add_argument("--name", help="default: the file's")
    jobs.add_parser("list", help="list your decks")
    jobs.add_parser("remove", help="remove a deck").add_argument("name", metavar="NAME")


def _parser() -> _Parser:
    parser = _Parser(
        prog="tablehost", description="A voice host for party games. Alone, it starts one."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('tablehost')}")
    add = parser.add_subparsers(dest="command", required=True).add_parser
    play = add("play", parents=[_new_game(), _at_hand()], help="play a game")
    play.add_argument("game", nargs="?", choices=kinds.names())
    add("resume", parents=[_at_hand()], help="go on with the last unfinished game")
    add("practice", parents=[_new_game(), _at_hand()], help="ten cards for one player")
    serve = add("serve", parents=[_new_game(), _hosting()], help="wait to be woken, with no screen")
    serve.add_argument(
        "--satellite",
        action="append",
        default=[],
        metavar="tcp://HOST:PORT",
        help="a Wyoming satellite; give one for each room",
    )
    _add_decks(add("decks", help="your own cards"))
    add("doctor", parents=[_sound()], help="check the speaker, microphone, models and speed")
    add("devices", help="list the microphones and speakers")
    models = add("models", help="list, fetch or verify the models")
    models.add_argument("job", nargs="?", choices=("list", "fetch", "verify"), default="list")
    models.add_argument("names", nargs="*", metavar="MODEL", help='or "voices", or "all"')
    models.add_argument("--folder", help="in place of the usual one: for a machine with no network")
    hear = add("hear", parents=[_hearing()], help="show what the host makes of recordings")
    hear.add_argument(
        "--for",
        dest="question",
        required=True,
        metavar="QUESTION",
        help="yes-no, offer, wager, digits or theme:ID",
    )
    hear.flag("--text", "read one utterance a line from standard input")
    hear.add_argument("files", nargs="*", metavar="FILE")
    terms = add("terms", help="list the terms that your table has taught the host")
    terms.add_argument("--forget", metavar="TERM")
    return parser


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    named = bool(arguments) and arguments[0] in _COMMANDS
    return _parser().parse_args(arguments if named else ["play", *arguments])
