"""The wording of messages, lists and colours, from prompts/messages/.

Only the standard library is used, because the set-up scripts word their messages here too.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from host.base.bundle import BUNDLED
from host.base.errors import BadInput, Invalid, Message, Trouble

PROMPTS = BUNDLED / "prompts"


class WordingUnusable(Exception):
    """A file of messages is missing or damaged."""

    status = BadInput.status  # As for any other bundled file that cannot be used.

    def __init__(self, path: Path, cause: Exception | Message) -> None:
        """A `Message` as the cause is one that has no usable wording."""
        super().__init__(path, cause)
        self.path, self.cause = path, cause


def message_files() -> list[Path]:
    return [*sorted(PROMPTS.glob("messages/*.toml")), *sorted(PROMPTS.glob("*/messages.toml"))]


@cache
def _catalogue() -> dict[str, str]:
    catalogue: dict[str, str] = {}
    for path in message_files():
        try:
            catalogue |= tomllib.loads(path.read_text("utf-8-sig"))
        except (OSError, ValueError) as error:
            raise WordingUnusable(path, error) from error
    return catalogue


def _worded(fact: object) -> object:
    if isinstance(fact, Message | Trouble | Invalid):
        return render(fact)
    if isinstance(fact, list | tuple):
        return ", ".join(str(_worded(each)) for each in fact)
    return fact


def render(message: Message | Exception) -> str:
    """A list among its facts is given with commas. A library's error is given in its own words."""
    if isinstance(message, Trouble | Invalid):
        message = message.message
    if not isinstance(message, Message):
        return str(message)
    facts = {name: _worded(fact) for name, fact in message.facts.items()}
    try:
        return _catalogue()[message.id].format(**facts)
    except (LookupError, ValueError, AttributeError) as error:
        raise WordingUnusable(PROMPTS / "messages", message) from error


def worded(id_: str, /, **facts: object) -> str:
    return render(Message(id_, **facts))


def listed(items: Sequence[str], last: Literal["and", "or"] = "and") -> str:
    """As in: Ana, Ben and Cleo."""
    if len(items) < 2:
        return "".join(items)
    return worded(f"list-{last}", items=items[:-1], last=items[-1])


def colour_name(colour: str) -> str:
    return worded(f"colour-{colour}")
