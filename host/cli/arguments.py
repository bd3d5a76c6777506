"""The command line."""

import argparse
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import NoReturn

from host.errors import BadInput
from host.games.seats import LONGEST_TURN
from host.talk import kinds

LONGEST_TRACK = 200
_COMMANDS = ("play", "resume", "hear", "terms", "-h", "--help", "--version")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message[:1].upper()}{message[1:]}. See: {self.prog} --help")


def _up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most}")
        return int(text)

    return number


def _parser() -> argparse.ArgumentParser:
    hearing = _Parser(add_help=False)
    hearing.add_argument("--recognizer", choices=("whisper", "vosk"), default="whisper")
    hearing.add_argument(
        "--model",
        metavar="NAME",
        help="for Whisper: small, base or tiny (default: small, or base on one core); "
        "for Vosk: a model's folder",
    )
    table = _Parser(add_help=False, parents=[hearing])
    table.add_argument("--text", action="store_true", help="type and read, with no sound or models")
    table.add_argument(
        "--events", metavar="FILE", help="write JSON lines here; - for standard output"
    )
    table.add_argument(
        "--voice",
        choices=("piper", "ljspeech", "john", "cori", "system"),
        default="piper",
        help="a Piper voice (default: ljspeech), or the system's own",
    )

    table.add_argument("--wake", metavar="PHRASE", help='in place of "hey host"')

    parser = _Parser(
        prog="tablehost", description="A voice host for party games. Alone, it starts one."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('tablehost')}")
    commands = parser.add_subparsers(dest="command", required=True)
    play = commands.add_parser("play", parents=[table], help="play a game")
    play.add_argument("game", nargs="?", choices=kinds.names())
    play.add_argument(
        "--players", metavar="Ana,Ben", help="skip the set-up; the first named begins"
    )
    play.add_argument("--seed", type=int, metavar="N", help="the same dice and cards every time")
    play.add_argument(
        "--seconds", type=_up_to(LONGEST_TURN), metavar="N", help="time for a challenge"
    )
    play.add_argument(
        "--track", type=_up_to(LONGEST_TRACK), metavar="N", help="spaces to the finish"
    )
    commands.add_parser("resume", parents=[table], help="go on with the last unfinished game")
    hear = commands.add_parser(
        "hear", parents=[hearing], help="show what the host makes of recordings"
    )
    hear.add_argument(
        "--for",
        dest="question",
        required=True,
        metavar="QUESTION",
        help="yes-no, offer, wager, digits or theme:ID",
    )
    hear.add_argument(
        "--text", action="store_true", help="read one utterance a line from standard input"
    )
    hear.add_argument("files", nargs="*", metavar="FILE")
    terms = commands.add_parser("terms", help="list the terms that your table has taught the host")
    terms.add_argument("--forget", metavar="TERM")
    return parser


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    named = bool(arguments) and arguments[0] in _COMMANDS
    return _parser().parse_args(arguments if named else ["play", *arguments])
