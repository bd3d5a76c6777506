"""Who may come in, and which seat is theirs."""

import secrets
import time
from collections import deque
from collections.abc import Mapping

from host.spelling import key

_DIGITS = 5
_EACH, _ALL, _WINDOW = 5, 20, 60.0
"""Wrong codes allowed from one address, and from all, in so many seconds."""
_MOST_TOKENS = 200


class Refused(Exception):
    """Says why, for the page to show."""


class Door:
    def __init__(self) -> None:
        self.code = f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"
        self._wrong: deque[tuple[float, str]] = deque(maxlen=_ALL)
        self._names: dict[str, str] = {}
        """For each token, the key of its player's name. A colour may pass to someone else."""
        self._seats: dict[str, str] = {}

    def admit(self, address: str, code: str) -> str:
        lately = [who for at, who in self._wrong if at > time.monotonic() - _WINDOW]
        if len(lately) >= _ALL or lately.count(address) >= _EACH:
            raise Refused("Too many wrong codes. Wait a minute, and try again.")
        if not secrets.compare_digest(
            "".join(code.split()).encode(errors="replace"), self.code.encode()
        ):
            self._wrong.append((time.monotonic(), address))
            raise Refused('That is not the code. To hear it, say "what is the code".')
        seatless = [token for token in self._names if not self.seat(token)]
        for token in seatless[:-_MOST_TOKENS]:
            del self._names[token]
        self._names[token := secrets.token_urlsafe(24)] = ""
        return token

    def knows(self, token: str) -> bool:
        return token in self._names

    def seat(self, token: str) -> str | None:
        return next((c for c, name in self._seats.items() if name == self._names.get(token)), None)

    def taken(self) -> list[str]:
        return [colour for colour, name in self._seats.items() if name in self._names.values()]

    def claim(self, token: str, name: str) -> None:
        """The name may be of a player who is about to join."""
        if self.seat(token):
            raise Refused("This pad has a seat already.")
        if key(name) in self._names.values() and key(name) in self._seats.values():
            raise Refused(f'That seat has a phone. To change it, say "free the phone of {name}".')
        self.free(name)
        self._names[token] = key(name)

    def free(self, name: str) -> None:
        self._names |= {token: "" for token, held in self._names.items() if held == key(name)}

    def reseat(self, seats: Mapping[str, str]) -> None:
        before, self._seats = self._seats, {colour: key(name) for colour, name in seats.items()}
        changed = [c for c in before if before[c] != self._seats.get(c)]
        if before.keys() == self._seats.keys() and len(changed) == 1:
            old, new = before[changed[0]], self._seats[changed[0]]
            self.free(new)
            self._names |= {token: new for token, name in self._names.items() if name == old}
