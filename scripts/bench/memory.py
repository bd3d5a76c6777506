"""Ten games in one process, with the clock run fast, to see whether memory grows."""

import threading
import time
from collections import deque
from pathlib import Path

import numpy as np

from host.audio.links.link import AudioHandler
from host.audio.samples import RATE, Samples, frames, silence
from host.base import runtime
from host.cli import loading
from host.cli.optional_models import SentenceLoader, SpeakerLoader
from host.dialogue.conversation import Conversation
from host.dialogue.events import Asked, Event, SandStarted
from host.dialogue.table import TableConfig
from host.games import registry
from host.hearing.recognisers.recogniser import Recogniser
from host.session.definition import GameOptions
from host.session.session import Session
from host.tables.reports import EventFile, Reports
from host.tables.spoken import SpokenTable
from host.voice.cache import VoiceCache
from scripts.bench.voices import synthetic

_BLOCK, _SPEED = RATE // 50, 5


class _Players(Reports):
    """The microphone and speaker of a table that takes every card and names animals."""

    rate, delay, max_retry_wait = RATE, 0.0, 0.0

    def __init__(self) -> None:
        super().__init__(EventFile(None), prose=False)
        self._to_say: deque[Samples] = deque()
        self._terms = synthetic("Dog, cat, lion, tiger, horse, cow, monkey.")
        self._answers = {"ready": "I'm ready.", "again": "No thanks, goodbye."}

    def report(self, event: Event) -> None:
        if isinstance(event, SandStarted):
            self._to_say.extend(frames(self._terms, _BLOCK))
        elif isinstance(event, Asked):
            answer = synthetic(self._answers.get(event.question, "Yes, of course."))
            self._to_say.extend(frames(np.append(silence(1.0), answer), _BLOCK))

    def run(self, handler: AudioHandler, closing: threading.Event) -> None:
        while not closing.wait(_BLOCK / RATE / _SPEED):
            handler.exchange(self._to_say.popleft() if self._to_say else silence(_BLOCK / RATE))


def _resident() -> int:
    return round(
        int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) * 1024 / 1e6
    )


def ten_games(recordings: Path, recogniser: Recogniser) -> dict[str, object]:
    runtime.share_memory()
    players, after = _Players(), []
    voices, sentences, encoder = VoiceCache(loading.voice), SentenceLoader(), SpeakerLoader()
    table = SpokenTable(players, players, recogniser, voices.voice, encoder=encoder)
    config = TableConfig(sentence_model=sentences, tells_voices=encoder.is_ready)
    sentences()
    with table.running():
        for seed in range(10):
            talk = Conversation(table, registry.games().phrasebook, config)
            Session(talk, registry.games(), GameOptions(None, ("Ana", "Ben"), seed, 5, 3)).run()
            time.sleep(0.5)
            after.append(_resident())
    return {"resident after each of ten games, MB": after}
