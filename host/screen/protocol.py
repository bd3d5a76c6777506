"""The JSON on a page's socket: requests from the page, and views to it."""

import json
from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from host.base.record import Record
from host.screen.view import PadView, Refusal, TableView

_LONGEST_TEXT = 200  # Characters, which is also the limit of the pad's text field.

Page = Literal["table", "pad"]
Text = Annotated[str, Field(max_length=_LONGEST_TEXT)]


class ProtocolViolation(Exception):
    """No page of ours would have sent this. It ends the connection."""


class Hello(Record):
    do: Literal["hello"]
    page: Page
    code: Text = ""
    token: Text = ""
    """This tab's, if it has been in before."""
    last_token: Text = ""
    """The token of this browser's last seat, which another tab may still be using."""


class SitRequest(Record):
    do: Literal["sit"]
    name: Text


class StandRequest(Record):
    do: Literal["stand"]


class StartRequest(Record):
    do: Literal["start"]
    id: Text
    """Of one of the ways to begin that a waiting room offers."""
    name: Text = ""
    """Its player's, if they have yet to give it."""


class TapRequest(Record):
    do: Literal["tap"]
    question_id: int
    option: int


class TextRequest(Record):
    do: Literal["text"]
    question_id: int
    text: Text


class CommandRequest(Record):
    do: Literal["command"]
    item: Text
    """The id of an item in the pad's menu."""
    revision: int
    text: Text = ""


Request = (
    Hello | SitRequest | StandRequest | StartRequest | TapRequest | TextRequest | CommandRequest
)
"""None names a seat: that comes from the connection's token."""
_REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="do")])


def decode(text: str) -> Request:
    try:
        return _REQUESTS.validate_json(text)
    except ValidationError as error:
        raise ProtocolViolation from error


def encode(view: TableView | PadView | Refusal) -> str:
    return json.dumps(asdict(view))
