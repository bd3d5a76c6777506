"""Memory: whether it grows from game to game, and its peak in a room full of talk."""

import os
import random
import threading
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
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
from host.session.definition import GameOptions
from host.session.session import Session
from host.tables.reports import EventFile, Reports
from host.tables.spoken import SpokenTable
from host.voice.cache import VoiceCache
from scripts.bench.acoustics import Acoustics
from scripts.bench.players import sitting
from scripts.bench.room import room
from scripts.bench.speed import dropouts, megabytes
from scripts.bench.voices import human, mixed, synthetic, trimmed

_BLOCK, _SPEED = RATE // 50, 5
_LINES = {
    "terms": "Dog, cat, lion, tiger, horse, cow, monkey.",
    "ready": "I'm ready.",
    "again": "No thanks, goodbye.",
    "yes": "Yes, of course.",
}
_LONG_ATTEMPT = 30  # Seconds.


class _Players(Reports):
    """The microphone and speaker of a table that takes every card and names animals."""

    rate, delay, max_retry_wait, is_live = RATE, 0.0, 0.0, True

    def __init__(self) -> None:
        super().__init__(EventFile(None), prose=False)
        self._to_say: deque[Samples] = deque()
        # In another process, so that the players' voice is not counted as the host's memory.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            self._clips = dict(zip(_LINES, pool.map(synthetic, _LINES.values()), strict=True))

    def report(self, event: Event) -> None:
        if isinstance(event, SandStarted):
            self._to_say.extend(frames(self._clips["terms"], _BLOCK))
        elif isinstance(event, Asked):
            answer = self._clips.get(event.question, self._clips["yes"])
            self._to_say.extend(frames(np.append(silence(1.0), answer), _BLOCK))

    def run(self, handler: AudioHandler, closing: threading.Event) -> None:
        while not closing.wait(_BLOCK / RATE / _SPEED):
            handler.exchange(self._to_say.popleft() if self._to_say else silence(_BLOCK / RATE))


def ten_games() -> dict[str, object]:
    """In this process, with the clock run fast."""
    runtime.share_memory()
    players, after, recogniser = _Players(), [], loading.recogniser("whisper", "small")
    voices, sentences, encoder = VoiceCache(loading.voice), SentenceLoader(), SpeakerLoader()
    table = SpokenTable(players, players, recogniser, voices.voice, encoder=encoder)
    config = TableConfig(sentence_model=sentences, tells_voices=encoder.is_ready)
    sentences()
    with table.running():
        for seed in range(10):
            talk = Conversation(table, registry.games().phrasebook, config)
            Session(talk, registry.games(), GameOptions(None, ("Ana", "Ben"), seed, 5, 3)).run()
            time.sleep(0.5)
            after.append(megabytes(os.getpid(), "VmRSS"))
    return {"resident after each of ten games, MB": after, "peak, MB": megabytes(os.getpid())}


def in_talk(recordings: Path) -> dict[str, object]:
    """The real program, through long attempts with no pause in them: the most that it decodes."""
    acoustics = Acoustics(recordings)
    terms = [trimmed(clip) for clip in dict(human(recordings, "countries")).values()]
    talk = [trimmed(clip) for _, clip in human(recordings, "sentence")]
    arguments = ("--players", "Ana,Ben", "--seed", "119", f"--seconds={_LONG_ATTEMPT}")
    with room() as place, sitting(place, "play", *arguments) as game:
        game.until("ask")
        place.play(synthetic("I'll take it."))
        for chance in map(random.Random, range(3)):
            # Too few to win, so that the sand runs out.
            said = zip(range(1, _LONG_ATTEMPT, 5), chance.sample(terms, 6), strict=True)
            behind = np.concatenate(chance.sample(talk, 20))[: (_LONG_ATTEMPT - 1) * RATE]
            sound = acoustics.from_seat(mixed([*said, (0, 0.6 * behind)]))
            game.until("go")
            place.play(sound + acoustics.babble(len(sound)))
            if game.until("ask")["question"] != "referee":
                place.play(synthetic("Undo that."))
                game.until("ask")
            place.play(synthetic("Try again."))
        return {"peak memory, MB": megabytes(game.process.pid), "dropouts": dropouts(place)}
