"""The voices, loaded once for every table, and restarted or replaced when they fail."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from host.audio.samples import VOICE_RATE, Samples, silence
from host.base.notices import notify
from host.base.threads import call_with_timeout
from host.voice.voice import Voice

_log = logging.getLogger(__name__)

SYSTEM = "system"
_TIMEOUT = 20.0
"""Seconds to load a voice or render a sentence, after which it is taken to have hung."""


class FallbackVoice:
    """A voice that fails is loaded again, and then replaced by the system's."""

    def __init__(self, name: str, load: Callable[[str], Voice], timeout: float) -> None:
        self._name, self._load, self._timeout = name, load, timeout
        self._voice: Voice | None = None
        self._lock = threading.Lock()

    def load(self) -> None:
        self._voice = self._voice or self._load(self._name)

    def render(self, sentence: str, pace: float) -> Samples:
        with self._lock:
            for name in (self._name, self._name, SYSTEM):
                try:
                    voice = self._voice or call_with_timeout(
                        self._timeout, partial(self._load, name)
                    )
                    render = partial(voice.render, sentence, pace)
                    samples = call_with_timeout(self._timeout, render)
                except Exception:  # Whatever the fault, the game must go on.
                    _log.exception("the voice %s failed", name)
                    self._voice = None
                else:
                    if voice is not self._voice and name != self._name:
                        notify("voice-replaced", voice=self._name)
                    self._voice = voice
                    return samples
        notify("voice-all-failed")
        return silence(0.1, VOICE_RATE)


class VoiceCache:
    def __init__(self, load: Callable[[str], Voice], timeout: float = _TIMEOUT) -> None:
        self._load, self._timeout = load, timeout
        self._in_use: WeakValueDictionary[str, FallbackVoice] = WeakValueDictionary()

    def voice(self, name: str) -> FallbackVoice:
        """It loads when it first speaks, and is let go when no table holds it."""
        return self._in_use.setdefault(name, FallbackVoice(name, self._load, self._timeout))
