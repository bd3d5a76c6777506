"""The voices, loaded once for every table, and restarted or replaced when they fail."""

import logging
import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from host import aloud
from host.patience import within
from host.sound import VOICE_RATE, Samples, silence
from host.voice.voice import Voice

_log = logging.getLogger(__name__)

SYSTEM = "system"
_PATIENCE = 20.0


class Understudied:
    def __init__(self, name: str, load: Callable[[str], Voice], patience: float) -> None:
        self._name, self._load, self._patience = name, load, patience
        self._voice: Voice | None = None
        self._turn = threading.Lock()

    def load(self) -> None:
        self._voice = self._voice or self._load(self._name)

    def render(self, sentence: str, pace: float) -> Samples:
        with self._turn:
            for name in (self._name, self._name, SYSTEM):
                try:
                    voice = self._voice or within(self._patience, lambda: self._load(name))  # noqa: B023
                    samples = within(self._patience, lambda: voice.render(sentence, pace))  # noqa: B023
                except Exception:  # Whatever the fault, the game must go on.
                    _log.exception("the voice %s failed", name)
                    self._voice = None
                else:
                    if voice is not self._voice and name != self._name:
                        aloud.tell(f"The voice {self._name} failed, so the system's takes over.")
                    self._voice = voice
                    return samples
        aloud.tell("No voice could say that line. To find out why, run: tablehost doctor")
        return silence(0.1, VOICE_RATE)


class Cast:
    def __init__(self, load: Callable[[str], Voice], patience: float = _PATIENCE) -> None:
        self._load, self._patience = load, patience
        self._in_use: WeakValueDictionary[str, Understudied] = WeakValueDictionary()

    def voice(self, name: str) -> Understudied:
        """It loads when it first speaks, and is let go when no table holds it."""
        return self._in_use.setdefault(name, Understudied(name, self._load, self._patience))
