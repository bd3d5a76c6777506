"""One open page: its requests become inputs for the dialogue."""

import time
from collections import deque
from collections.abc import Collection

from host.base.errors import Message
from host.base.spelling import key, printable
from host.dialogue.inputs import PadCommand, PadInput, PadText, SitDown, Tap
from host.engine.seats import MOST_PEOPLE, Colour
from host.language.en.names import typed_name_refusal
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
            case protocol.SitRequest(name=name), "pad":
                return self._sit(printable(name), tokens_in_use)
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

    def _sit(self, name: str, connected: Collection[str]) -> SitDown | Message:
        sitters, admission = self._views.sitters, self._admission
        if (known := next((each for each in sitters if key(each) == key(name)), None)) is None:
            if self._views.is_full:
                return Message("screen-table-full", most=MOST_PEOPLE)
            refusal = typed_name_refusal(name, self._views.seats) or admission.claim(
                self.token, name, connected
            )
            return refusal or SitDown(name)
        name, colour = known, sitters[known]
        # A new tab takes the seat from an older one on the same phone.
        is_same_phone = admission.name(self._last_token) == key(name)
        takes_over = admission.is_held(name) and not is_same_phone
        if refusal := admission.claim(self.token, name, () if is_same_phone else connected):
            return refusal
        if not is_same_phone:
            self._views.hand_over(colour)
        return SitDown(name, takes_over)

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
