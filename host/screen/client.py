"""One open page: its requests become inputs for the dialogue."""

import time
from collections import deque
from collections.abc import Collection

from host.base.errors import Message
from host.base.spelling import key, printable
from host.dialogue.inputs import PadCommand, PadInput, PadText, SitDown, Tap
from host.engine.seats import COLOURS, MOST, Colour, name_refusal
from host.language.en.names import mistaken_for
from host.language.wording import colour_name
from host.screen import protocol
from host.screen.admission import Admission
from host.screen.view import PadView, TableView
from host.screen.view_builder import ViewBuilder

_MOST_A_SECOND = 20  # Requests. No finger is that fast.


class Client:
    def __init__(
        self, views: ViewBuilder, admission: Admission, address: str, *, local: bool
    ) -> None:
        """A local client is on this computer, and may show the table screen without the code."""
        self._views = views
        self._admission = admission
        self._local = local
        self.address = address
        self.token = ""
        self._last_token = ""
        self._page: protocol.Page | None = None
        self._request_times: deque[float] = deque(maxlen=_MOST_A_SECOND)

    @property
    def admitted(self) -> bool:
        return self._page is not None

    @property
    def seat(self) -> Colour | None:
        return self._admission.seat(self.token) if self._page == "pad" else None

    def view(self) -> TableView | PadView | None:
        """None until it is admitted."""
        if self._page == "pad":
            return self._views.pad_view(self.token, self.seat, self._admission.taken())
        return self._views.table_view(self.token) if self._page == "table" else None

    def receive(self, text: str, tokens_in_use: Collection[str] = ()) -> PadInput | Message | None:
        """An input for the dialogue, a refusal to show, or neither. Raises ProtocolViolation."""
        self._limit_rate()
        match protocol.decode(text), self._page:
            case protocol.Hello() as hello, None:
                return self._admit(hello, tokens_in_use)
            case protocol.SitRequest(name=name), "pad":
                return self._sit(printable(name))
            case request, "pad" if not isinstance(request, protocol.Hello):
                return self._from_seat(seat, request) if (seat := self.seat) else None
        raise protocol.ProtocolViolation

    def _limit_rate(self) -> None:
        times = self._request_times
        times.append(time.monotonic())
        if len(times) == _MOST_A_SECOND and times[-1] < times[0] + 1:
            raise protocol.ProtocolViolation

    def _admit(self, hello: protocol.Hello, tokens_in_use: Collection[str]) -> Message | None:
        """A page that has tried no code yet stays outside, with no message."""
        self._last_token = hello.last_token
        token = hello.token or ("" if hello.last_token in tokens_in_use else hello.last_token)
        if self._admission.knows(token):
            self.token = token
        elif hello.code:
            outcome = self._admission.admit(self.address, hello.code)
            if isinstance(outcome, Message):
                return outcome
            self.token = outcome
        elif not (self._local and hello.page == "table"):
            return None
        self._page = hello.page
        return None

    def _sit(self, name: str) -> SitDown | Message:
        seats = self._views.seats
        colour = next((colour for colour in seats if key(seats[colour]) == key(name)), None)
        if colour is None:
            if refusal := _newcomer_refusal(name, list(seats.values())):
                return refusal
        else:
            name = seats[colour]
            if not self.seat and self._admission.seat(self._last_token) == colour:
                # The same phone, in a new tab.
                self._admission.free(name)
        return self._admission.claim(self.token, name) or SitDown(name)

    def _from_seat(self, seat: Colour, request: protocol.Request) -> PadInput | None:
        match request:
            case protocol.StandRequest():
                self._admission.free(self._views.seats[seat])
            case protocol.CommandRequest(command=command):
                return PadCommand(seat, command)
            case protocol.TapRequest(question_id=question_id, option=option):
                return self._if_accepted(Tap(seat, question_id, option))
            case protocol.TextRequest(question_id=question_id, text=text):
                return self._if_accepted(PadText(seat, question_id, printable(text)))
        return None

    def _if_accepted(self, answer: Tap | PadText) -> Tap | PadText | None:
        return answer if self._views.accept(answer) else None


def _newcomer_refusal(name: str, seated: list[str]) -> Message | None:
    if len(seated) == MOST:
        return Message("screen-table-full")
    if refusal := name_refusal(name, seated):
        return refusal
    colours = [each for each in map(colour_name, COLOURS) if key(each) == key(name)]
    if other := mistaken_for(name, [*seated, *colours]):
        return Message("screen-name-sounds-alike", name=name, other=other)
    return None
