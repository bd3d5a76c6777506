"""A table that plays by ear on a clock of its own, with what is heard given in advance."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterable
from typing import Any

from host.sound import Sound
from host.speech import Expectation, Guess, Utterance, Word
from host.store.settings import Settings
from host.talk.table import Stop


class ScriptedTable:
    by_ear = True

    def __init__(self, duration: Callable[[str], float] = lambda line: len(line) / 16) -> None:
        self.events: list[dict[str, Any]] = []
        self.on_ask: Callable[[dict[str, Any]], None] = lambda ask: None
        self._duration = duration
        self._now = self._busy = 0.0
        self._coming: list[tuple[float, int, Utterance | Callable[[], None], str]] = []
        self._order = itertools.count()
        self._speech: list[tuple[float, float]] = []

    def hears(self, said: str | Utterance, start: float = 0, *, amends: bool = False) -> None:
        if isinstance(said, str):
            guess = Guess(tuple(map(Word, said.split())))
            said = Utterance((guess,), start, start + len(said) / 16, amends=amends)
        self._speech.append((said.start, said.end))
        heapq.heappush(self._coming, (said.end + 0.55, next(self._order), said, ""))

    def now(self) -> float:
        return self._now

    def heard_until(self) -> float:
        return self._now

    def last_speech(self) -> float:
        return max(
            (min(end, self._now) for start, end in self._speech if start < self._now), default=0
        )

    def report(self, event: str, /, **fields: object) -> None:
        self.events.append({"t": self._now, "type": event, **fields})
        if event == "ask":
            self.on_ask(self.events[-1])

    def say(self, line: str) -> None:
        self._queue(lambda: self.report("say", text=line), line)
        self._busy += self._duration(line)

    def count_down(self, line: str) -> None:
        self.say(line)

    def trail_off(self) -> None: ...

    def cue(self, action: Callable[[], None]) -> None:
        self._queue(action, "")

    def _queue(self, action: Callable[[], None], line: str) -> None:
        self._busy = max(self._busy, self._now)
        heapq.heappush(self._coming, (self._busy, next(self._order), action, line))

    def hush(self) -> list[str]:
        cut = [line for *_, line in self._coming if line]
        kept = [
            (self._now if callable(e) else at, n, e, "")
            for at, n, e, line in self._coming
            if not line
        ]
        self._coming, self._busy = sorted(kept), self._now
        return cut

    def wait(self, until: float) -> Utterance | None:
        if not self._coming or self._coming[0][0] > until:
            if until == math.inf:
                raise Stop
            self._now = until
            return None
        self._now, _, next_up, _ = heapq.heappop(self._coming)
        if isinstance(next_up, Utterance):
            return next_up
        next_up()
        return None

    def play(self, sound: Sound) -> None: ...

    def rehearse(self, lines: Iterable[str]) -> None: ...

    def set_manner(self, settings: Settings) -> None: ...

    def expect(self, expected: Expectation) -> None: ...

    def keep_secret(self, secret: bool) -> None: ...

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None: ...

    def stop_hourglass(self) -> None: ...

    def tick(self, times: int) -> None: ...
