"""One open page: its requests become inputs for the dialogue."""

import time
from collections import deque
from collections.abc import Collection

from host.base.errors import Message
from host.base.spelling import key, printable
from host.dialogue.inputs import PadCommand, PadInput, PadText, SitDown, Tap
from host.dialogue.pads.start import StartTap
from host.engine.seats import Colour
from host.screen import protocol
from host.screen.admission import Admission
from host.screen.seating import take_seat
from host.screen.view import PadView, Standby, TableView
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

    def view(self, taken: tuple[Colour, ...] = ()) -> TableView | PadView | None:
        """None until it is admitted. `taken` are the seats whose pads are connected."""
        if self._page == "pad":
            return self._views.pad_view(self.token, self.seat, taken)
        return self._views.table_view(self.token) if self._page == "table" else None

    def receive(self, text: str, tokens_in_use: Collection[str] = ()) -> PadInput | Message | None:
        """An input for the dialogue, a refusal to show, or neither. Raises ProtocolViolation."""
        self._limit_rate()
        match protocol.decode(text), self._page:
            case protocol.Hello() as hello, None:
                return self._admit(hello, tokens_in_use)
            case protocol.Hello(), _:
                pass
            case request, "pad" if standby := self._views.standby:
                return self._while_waiting(standby, request, tokens_in_use)
            case protocol.SitRequest(name=name), "pad":
                return self._sit(name, tokens_in_use)
            case protocol.StartRequest(name=name), "pad" if name and not self.seat:
                # Another has begun the sitting first.
                return self._sit(name, tokens_in_use)
            case request, "pad":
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

    def _sit(self, name: str, connected: Collection[str]) -> SitDown | Message:
        views, admission = self._views, self._admission
        return take_seat(views, admission, self.token, printable(name), connected, self._last_token)

    def _arrive(self, name: str, connected: Collection[str]) -> Message | None:
        # A new tab takes the name from an older one on the same phone.
        others = [each for each in connected if each != self._last_token]
        if refusal := self._views.arrivals.add(self.token, name, others):
            return refusal
        if (before := self._admission.name(self.token)) != key(name):
            self._admission.free(before)
        return None

    def _while_waiting(
        self, standby: Standby, request: protocol.Request, connected: Collection[str]
    ) -> StartTap | Message | None:
        match request:
            case protocol.SitRequest(name=name):
                return self._arrive(printable(name).strip(), connected)
            case protocol.StandRequest():
                self._views.arrivals.remove(self.token)
                self._admission.free(self._admission.name(self.token))
            case protocol.StartRequest(id=id_, name=name):
                name = printable(name).strip()
                if name and (refusal := self._arrive(name, connected)):
                    return refusal
                if start := next((each for each in standby.starts if each.id == id_), None):
                    return StartTap(item=start.id, text=start.label)
        return None

    def _from_seat(self, seat: Colour, request: protocol.Request) -> PadInput | None:
        match request:
            case protocol.StandRequest():
                self._admission.free(self._admission.name(self.token))
            case protocol.CommandRequest(item=item, revision=revision, text=text):
                return PadCommand(seat, item, revision, printable(text))
            case protocol.TapRequest(question_id=question_id, option=option):
                return self._if_accepted(Tap(seat, question_id, option))
            case protocol.TextRequest(question_id=question_id, text=text):
                return self._if_accepted(PadText(seat, question_id, printable(text)))
        return None

    def _if_accepted(self, answer: Tap | PadText) -> Tap | PadText | None:
        return answer if self._views.accept(answer) else None
