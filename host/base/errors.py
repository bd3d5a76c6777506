"""Failures and messages, as an id and facts. Their wording is in prompts/messages/."""

import traceback
from collections.abc import Mapping, Sequence
from functools import reduce
from types import MappingProxyType


class Message:
    """Something to tell the user. A fact may be another message, an error, or a list of them."""

    def __init__(self, id_: str, /, **facts: object) -> None:
        self.id = id_
        self.facts: Mapping[str, object] = MappingProxyType(facts)

    def __repr__(self) -> str:
        return " ".join([self.id, *(f"{name}={fact!r}" for name, fact in self.facts.items())])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.id, self.facts) == (other.id, other.facts)

    def __hash__(self) -> int:
        return hash(self.id)


def fault_list(faults: Sequence[Message]) -> Message:
    """One or more faults, as one message."""
    return reduce(lambda earlier, last: Message("fault-list", earlier=earlier, last=last), faults)


class Trouble(Exception):
    """Something went wrong. The wording of its message names the cause and the way out."""

    status = 1

    def __init__(self, message: "Message | str", /, **facts: object) -> None:
        self.message = message if isinstance(message, Message) else Message(message, **facts)
        super().__init__(repr(self.message))


class BadInput(Trouble):
    """What the user gave us cannot be used."""

    status = 2


class Invalid(ValueError):
    """A value that one of our validators refuses. Pydantic catches only a ValueError."""

    def __init__(self, id_: str, /, **facts: object) -> None:
        self.message = Message(id_, **facts)
        super().__init__(repr(self.message))


def traced(error: BaseException, *, private: bool) -> str:
    """For the log. Private leaves the message out, since it could quote what an idle room said."""
    if not private:
        return "".join(traceback.format_exception(error)).rstrip()
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()
