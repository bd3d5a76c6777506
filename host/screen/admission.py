"""Who may come in, and which seat is theirs."""

import hashlib
import secrets
import time
from collections import deque
from collections.abc import Collection, Mapping
from typing import NamedTuple

from host.base.errors import Message
from host.base.spelling import key
from host.engine.seats import Colour

_CODE_DIGITS = 5  # Few enough to be read out.
_GUESS_WINDOW = 60.0  # Seconds for which a wrong code counts against the two limits below.
_MOST_GUESSES_FROM_ONE = 5  # For each address, so that one device cannot lock the others out.
_MOST_GUESSES = 20  # From all addresses together, since a device can change its own.
_TOKEN_BYTES = 24  # Too many to guess.
_MOST_SEATLESS_TOKENS = 200  # Older ones are forgotten, to bound the memory.


class _WrongGuess(NamedTuple):
    at: float
    address: str


def _digest(token: str) -> str:
    """Tokens are kept only as these, so that the stored ones let no one in."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _new_code(other_codes: Collection[str]) -> str:
    while (code := f"{secrets.randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}") in other_codes:
        pass
    return code


class Admission:
    def __init__(
        self,
        code: str = "",
        names: Mapping[str, str] | None = None,
        other_codes: Collection[str] = (),
    ) -> None:
        """With the `code` and the `names` of an earlier run, its pages come back in.

        Not if that code is among those of the other rooms, as in a folder that was copied.
        """
        if code in other_codes:
            code, names = "", None
        self.code = code or _new_code(other_codes)
        self._wrong: deque[_WrongGuess] = deque(maxlen=_MOST_GUESSES)
        self._names = dict(names or {})
        """By each token's digest, the key of its player's name. A colour may pass to another."""
        self._seats: dict[str, Colour] = {}
        """By the key of each name that has one. A team's members share theirs."""
        self._lapsed: set[str] = set()
        """Names that pads hold from an earlier sitting, and that have had no seat in this one."""

    @property
    def names(self) -> dict[str, str]:
        return dict(self._names)

    def admit(self, address: str, code: str) -> str | Message:
        """A new token, or why there is none."""
        since = time.monotonic() - _GUESS_WINDOW
        recent = [guess.address for guess in self._wrong if guess.at > since]
        if len(recent) >= _MOST_GUESSES or recent.count(address) >= _MOST_GUESSES_FROM_ONE:
            return Message("screen-too-many-codes")
        given = "".join(code.split()).encode(errors="replace")
        if not secrets.compare_digest(given, self.code.encode()):
            self._wrong.append(_WrongGuess(time.monotonic(), address))
            return Message("screen-wrong-code")
        seatless = [each for each, name in self._names.items() if name not in self._seats]
        for digest in seatless[:-_MOST_SEATLESS_TOKENS]:
            del self._names[digest]
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        self._names[_digest(token)] = ""
        return token

    def knows(self, token: str) -> bool:
        return _digest(token) in self._names

    def seat(self, token: str) -> Colour | None:
        return self._seats.get(self.name(token))

    def name(self, token: str) -> str:
        """The key of the one that it holds."""
        return self._names.get(_digest(token), "")

    def is_held(self, name: str) -> bool:
        return key(name) in self._names.values()

    def claim(self, token: str, name: str, connected: Collection[str] = ()) -> Message | None:
        """Returns why not, if it is refused. The name may be of a player who is about to join.

        A name is free unless one of the `connected` tokens holds it.
        """
        if self.seat(token):
            return Message("screen-already-seated")
        held = {self.name(each) for each in connected if each != token} - self._lapsed
        if key(name) in held:
            return Message("screen-seat-taken", name=name)
        self.free(name)
        self._names[_digest(token)] = key(name)
        self._lapsed.discard(key(name))
        return None

    def free(self, name: str) -> None:
        self._names |= {token: "" for token, held in self._names.items() if held == key(name)}

    def end_sitting(self) -> None:
        """Each pad keeps its name, and has that player's seat whenever they have one again.

        Until then it keeps no one else from the name, since it may just have been left on.
        """
        self._lapsed = set(self._names.values())

    def reseat(self, sitters: Mapping[str, Colour]) -> None:
        """If one name has changed and nothing else, its player was renamed, and keeps the pad."""
        before, self._seats = self._seats, {key(name): colour for name, colour in sitters.items()}
        self._lapsed -= self._seats.keys()
        gone, come = before.items() - self._seats.items(), self._seats.items() - before.items()
        if len(gone) == len(come) == 1:
            (old, colour), (new, its_colour) = gone.pop(), come.pop()
            if colour == its_colour:
                self.free(new)
                self._names |= {token: new for token, name in self._names.items() if name == old}
