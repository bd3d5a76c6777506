"""Reply times on a machine that keeps freezing, as a busy laptop does."""

import signal
import threading
import time
from pathlib import Path

from scripts.bench.players import Sitting, sitting
from scripts.bench.room import room
from scripts.bench.speed import PLAYERS, answered, dropouts, spread

_FREEZE = 0.12  # Seconds, which is longer than the sound buffer.
_EVERY = 4.0  # Seconds.
_ANSWERS = 10


def _freeze(game: Sitting, done: threading.Event) -> None:
    while not done.wait(_EVERY):
        game.process.send_signal(signal.SIGSTOP)
        time.sleep(_FREEZE)
        game.process.send_signal(signal.SIGCONT)


def replies(recordings: Path) -> dict[str, object]:
    arguments, done = ("play", *PLAYERS, "--seconds", "2", "--seed", "1"), threading.Event()
    with room() as place, sitting(place, *arguments) as game:
        threading.Thread(target=_freeze, args=(game, done), daemon=True).start()
        during, missed = answered(place, game, recordings, _ANSWERS)
        done.set()
        after, missed_after = answered(place, game, recordings, _ANSWERS)
        return {
            "end of answer to first sound, while it freezes (human)": spread(during),
            "afterwards": spread(after),
            "answers not taken, while it freezes and afterwards": (missed, missed_after),
            "dropouts": dropouts(place),
        }
