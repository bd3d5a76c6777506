"""One open page, and what it may ask."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from host.data import Record
from host.errors import BadInput
from host.games.seats import COLOURS, MOST, check_name
from host.screen.door import Door, Refused
from host.screen.view import View
from host.speech import Utterance
from host.spelling import key, printable
from host.talk.names import mistaken_for
from host.talk.table import NEWCOMER, PAD_COMMANDS

_MOST_A_SECOND = 20
Short = Annotated[str, Field(max_length=200)]


class Hello(Record):
    do: Literal["hello"]
    page: Literal["table", "pad"]
    code: Short = ""
    token: Short = ""
    spare: Short = ""
    """The token of this browser's last seat, which another tab may still be using."""


class Sit(Record):
    do: Literal["sit"]
    name: Short


class Stand(Record):
    do: Literal["stand"]


class Answer(Record):
    do: Literal["answer"]
    offer: int = 0
    text: Short


Message = Hello | Sit | Stand | Answer
_MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="do")])


class Guest:
    def __init__(self, view: View, door: Door, address: str, *, trusted: bool) -> None:
        """A trusted guest is on this machine, and may watch without the code."""
        self._view, self._door, self.address, self._trusted = view, door, address, trusted
        self.page: str | None = None
        self.token = self._spare = ""
        self._times: deque[float] = deque([-1.0], _MOST_A_SECOND)

    @property
    def seat(self) -> str | None:
        return self._door.seat(self.token) if self.page == "pad" else None

    def take(self, text: str, in_use: Callable[[str], bool]) -> Utterance | None:
        """Raises ValueError for what no page of ours would send."""
        self._times.append(time.monotonic())
        if len(self._times) == _MOST_A_SECOND and self._times[-1] < self._times[0] + 1:
            raise ValueError("too many messages")
        match _MESSAGES.validate_json(text), self.page:
            case Hello() as hello, None:
                self._greet(hello, in_use)
            case Sit(name=name), "pad":
                return self._sit(printable(name))
            case Stand(), "pad":
                self._door.free(self._view.seats.get(self.seat or "", ""))
            case Answer(offer=number, text=answer), "pad":
                seat, answer = self.seat, printable(answer)
                if seat and (answer in PAD_COMMANDS or self._view.accepts(seat, number, answer)):
                    return replace(Utterance.of_text(answer), seat=seat)
            case _:
                raise ValueError("out of turn")
        return None

    def _greet(self, hello: Hello, in_use: Callable[[str], bool]) -> None:
        token = hello.token or ("" if in_use(hello.spare) else hello.spare)
        self._spare = hello.spare
        if self._door.knows(token):
            self.token = token
        elif hello.code:
            self.token = self._door.admit(self.address, hello.code)
        elif not (self._trusted and hello.page == "table"):
            raise Refused("")
        self.page = hello.page

    def _sit(self, name: str) -> Utterance | None:
        seated = list(self._view.seats.values())
        name = next((each for each in seated if key(each) == key(name)), name)
        if name not in seated:
            self._check_newcomer(name, seated)
        elif not self.seat and self._view.seats.get(self._door.seat(self._spare) or "") == name:
            # The same phone, in a new tab.
            self._door.free(name)
        self._door.claim(self.token, name)
        return replace(Utterance.of_text(name), seat=NEWCOMER)

    def _check_newcomer(self, name: str, seated: list[str]) -> None:
        if len(seated) == MOST:
            raise Refused("The table is full.")
        try:
            check_name(name, [])
        except BadInput as cause:
            raise Refused(str(cause)) from cause
        if other := mistaken_for(name, [*seated, *(c for c in COLOURS if c == key(name))]):
            raise Refused(f"{name} sounds too much like {other}. Choose another name.")

    def shown(self) -> dict[str, Any]:
        own = {"token": self.token, "taken": self._door.taken()}
        if seat := self.seat:
            return self._view.public() | own | {"me": seat, "offer": self._view.offer(seat)}
        return self._view.public() | own
