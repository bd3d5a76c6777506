"""Read the cards, prompts and catalogue that ship with the program, and check them."""

import tomllib
from pathlib import Path

from pydantic import ValidationError

from host.base.errors import BadInput, Invalid, Message, fault_list
from host.base.record import R
from host.base.spelling import printable

_MOST_FAULTS = 10  # In one message: more than this is too long to read or hear.


def each_fault(error: ValidationError) -> list[Message]:
    """Where each fault is, with the message of our `Invalid`, or else pydantic's own text."""
    found = []
    for fault in error.errors():
        raised = fault.get("ctx", {}).get("error")
        cause = (
            Message("fault-value-error", cause=_printable_fact(raised.message))
            if isinstance(raised, Invalid)
            else printable(fault["msg"])
        )
        place = printable(".".join(map(str, fault["loc"]))) or Message("fault-whole-file")
        found.append(Message("fault-at", place=place, cause=cause))
    return found


def faults(error: ValidationError) -> Message:
    """The first few faults, as one message."""
    return fault_list(each_fault(error)[:_MOST_FAULTS])


def _printable_fact(fact: object) -> object:
    """A fact may quote a stranger's file, and must not carry its control codes to a terminal."""
    if isinstance(fact, Invalid):
        return _printable_fact(fact.message)
    if isinstance(fact, Message):
        return Message(fact.id, **{name: _printable_fact(f) for name, f in fact.facts.items()})
    if isinstance(fact, list | tuple):
        return [_printable_fact(each) for each in fact]
    return printable(fact) if isinstance(fact, str) else fact


def read(path: Path, form: type[R]) -> R:
    try:
        return form.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except (OSError, ValueError) as error:
        cause = faults(error) if isinstance(error, ValidationError) else error
        raise BadInput("bundled-file-unusable", path=path, cause=cause) from None
