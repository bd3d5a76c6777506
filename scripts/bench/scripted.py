"""A table that plays by ear on a clock of its own, with what is heard given in advance."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from host.audio.sounds import Sound
from host.dialogue.events import Asked, Event, PublicEvent, Said
from host.dialogue.inputs import Closed, PadInput, Tap
from host.dialogue.scene import PadPrompt, Prompted
from host.engine.seats import Colour
from host.hearing.expectation import Expectation
from host.hearing.utterance import Attempt, Hypothesis, Utterance, Word
from host.store.settings import Settings


class ScriptedTable:
    by_ear = has_clock = True

    def __init__(self, duration: Callable[[str], float] = lambda line: len(line) / 16) -> None:
        self.events: list[dict[str, Any]] = []
        self.on_ask: Callable[[dict[str, Any]], None] = lambda ask: None
        self._duration = duration
        self._pads: Mapping[Colour, PadPrompt] = {}
        self._now = self._busy = 0.0
        self._coming: list[
            tuple[float, int, Utterance | Attempt | PadInput | Callable[[], None], str]
        ] = []
        self._order = itertools.count()
        self._speech: list[tuple[float, float]] = []

    def hears(self, said: str | Utterance, start: float = 0, *, revises: bool = False) -> None:
        if isinstance(said, str):
            hypothesis = Hypothesis(tuple(map(Word, said.split())))
            said = Utterance((hypothesis,), start, start + len(said) / 16, revises=revises)
        self._speech.append((said.start, said.end))
        heapq.heappush(self._coming, (said.end + 0.55, next(self._order), said, ""))

    def taps(self, seat: Colour, label: str, at: float) -> None:
        prompt = self._pads[seat]
        self.sends(Tap(seat, prompt.question_id, prompt.options.index(label)), at)

    def sends(self, given: PadInput | Attempt, at: float) -> None:
        heapq.heappush(self._coming, (at, next(self._order), given, ""))

    def now(self) -> float:
        return self._now

    def heard_until(self) -> float:
        return self._now

    def last_speech(self) -> float:
        return max(
            (min(end, self._now) for start, end in self._speech if start < self._now), default=0
        )

    def report(self, event: Event) -> None:
        if isinstance(event, PublicEvent):
            self.events.append({"t": self._now, **event.as_record()})
        if isinstance(event, Prompted):
            self._pads = event.pads
        if isinstance(event, Asked):
            self.on_ask(self.events[-1])

    def say(self, line: str) -> None:
        self._queue(lambda: self.report(Said(line)), line)
        self._busy += self._duration(line)

    def count_down(self, line: str) -> None:
        self.say(line)

    def wait_out_echo(self) -> None: ...

    def linger(self, seconds: float) -> None:
        self._busy = max(self._busy, self._now) + seconds

    def cue(self, action: Callable[[], None]) -> None:
        self._queue(action, "")

    def _queue(self, action: Callable[[], None], line: str) -> None:
        self._busy = max(self._busy, self._now)
        heapq.heappush(self._coming, (self._busy, next(self._order), action, line))

    def hush(self) -> list[str]:
        cut = [line for *_, line in sorted(self._coming) if line]
        kept = [
            (self._now if callable(e) else at, n, e, "")
            for at, n, e, line in self._coming
            if not line
        ]
        self._coming, self._busy = sorted(kept), self._now
        return cut

    def wait(self, until: float) -> Utterance | Attempt | PadInput | Closed | None:
        if not self._coming or self._coming[0][0] > until:
            if until == math.inf:
                return Closed()
            self._now = until
            return None
        self._now, _, next_up, _ = heapq.heappop(self._coming)
        if isinstance(next_up, Utterance | Attempt | PadInput):
            return next_up
        next_up()
        return None

    def play(self, sound: Sound) -> None: ...

    def prerender(self, lines: Iterable[str]) -> None: ...

    def apply_settings(self, settings: Settings) -> None: ...

    def expect(self, expected: Expectation) -> None: ...

    def keep_secret(self, secret: bool) -> None: ...

    def turn_hourglass(self, seconds: int, expected: Expectation | None) -> None: ...

    def stop_hourglass(self) -> None: ...

    def tick(self, times: int) -> None: ...
