"""What the host says when it has not understood, or is not sure that it has."""

from collections.abc import Iterable
from itertools import count
from string import Formatter

from host.dialogue.question import Question
from host.engine.seats import Seats
from host.language.grammar import Meaning
from host.language.script import Script
from host.language.wording import colour_name, listed

_APOLOGIES = ("sorry", "sorry-again", "sorry-still")


def apology(script: Script, misses: int) -> str:
    """After so many in a row, from 1. None comes twice running."""
    return script.line(_APOLOGIES[min(misses, len(_APOLOGIES)) - 1])


def simpler_way(script: Script, question: Question) -> str:
    """To answer it in a word that is easier to hear. Empty if there is none."""
    name = f"simpler-{question.name}"
    if question.prompt.simpler or not (name in script.names or question.options):
        return question.prompt.simpler
    colours = (colour_name(c) for option in question.options for c in option.meaning.details[:1])
    return script.line(
        name if name in script.names else "simpler",
        player=question.player,
        choices=listed(question.labels, "or"),
        colours=listed(list(colours), "or") if "{colours}" in _wording(script, name) else "",
        numbered=numbered(script, question.labels),
    )


def numbered(script: Script, labels: tuple[str, ...], marks: Iterable[str] | None = None) -> str:
    marked = zip(marks or count(1), labels, strict=False)
    pairs = (script.line("number-for", number=mark, option=each) for mark, each in marked)
    return listed(list(pairs), "or")


def confirmation(script: Script, command: Meaning, seats: Seats) -> str:
    """The question to put before a command that was only inferred is obeyed.

    There is none for one that changes nothing. Nor is there where a slot is unfilled, since the
    command then asks for that, and can be called off.
    """
    names: dict[str, str] = dict(seats.items())
    slots = {
        "player" if each in names else "number" if each.isdigit() else "name": names.get(each, each)
        for each in command.details
    }
    for name in (f"confirm-{command.name}-number", f"confirm-{command.name}"):
        wanted = {slot for _, slot, _, _ in Formatter().parse(_wording(script, name)) if slot}
        if name in script.names and wanted <= slots.keys():
            return script.line(name, **slots)
    return ""


def _wording(script: Script, name: str) -> str:
    return script.wording(name) if name in script.names else ""
