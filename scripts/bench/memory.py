"""Ten games in one process, with the clock run fast, to see whether memory grows."""

import threading
import time
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np

from host import runtime
from host.cli import parts
from host.hearing.recogniser import Recogniser
from host.sound import RATE, Samples, frames, silence
from host.tables.link import Wire
from host.tables.reports import Events, Reports
from host.tables.spoken import SpokenTable
from host.talk.kinds import Wishes
from host.talk.session import Session
from host.voice.cast import Cast
from scripts.bench.voices import synthetic

_BLOCK, _SPEED = RATE // 50, 5


class _Players(Reports):
    """The microphone and speaker of a table that takes every card and names animals."""

    rate, delay, longest_wait = RATE, 0.0, 0.0

    def __init__(self) -> None:
        super().__init__(Events(None), prose=False)
        self._to_say: deque[Samples] = deque()
        self._terms = synthetic("Dog, cat, lion, tiger, horse, cow, monkey.")
        self._answers = {"ready": "I'm ready.", "again": "No thanks, goodbye."}

    def report(self, event: str, /, **fields: Any) -> None:
        if event == "go":
            self._to_say.extend(frames(self._terms, _BLOCK))
        elif event == "ask":
            answer = synthetic(self._answers.get(fields["question"], "Yes, of course."))
            self._to_say.extend(frames(np.append(silence(1.0), answer), _BLOCK))

    def run(self, wire: Wire, closing: threading.Event) -> None:
        while not closing.wait(_BLOCK / RATE / _SPEED):
            wire.exchange(self._to_say.popleft() if self._to_say else silence(_BLOCK / RATE))


def _resident() -> int:
    return round(
        int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) * 1024 / 1e6
    )


def ten_games(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    runtime.share_memory()
    players, after = _Players(), []
    table = SpokenTable(players, players, recogniser, Cast(parts.voice).voice)
    with table.running():
        for seed in range(10):
            Session(table, Wishes(None, ("Ana", "Ben"), seed, 5, 3)).run()
            time.sleep(0.5)
            after.append(_resident())
    return {"resident after each of ten games, MB": after}
