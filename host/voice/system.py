"""The operating system's own voice, through pyttsx3.

It runs in a process of its own, because pyttsx3 can hang, prints to standard output, wants the
main thread on macOS, and would share eSpeak's globals with the phonemiser. It renders to a file
and never to the speaker, so that echo cancelling knows what was played.
"""

import json
import logging
import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np
import soundfile
from anyascii import anyascii

from host.audio.samples import VOICE_RATE, Samples, resampled
from host.base.errors import Trouble
from host.language.wording import worded

_log = logging.getLogger(__name__)

_WORDS_A_MINUTE = 170
"""The rate that is asked of pyttsx3 at the usual pace."""
_TIMEOUT = 15.0
"""Seconds for one sentence, after which the worker is taken to have hung."""
_WORKER = (sys.executable, "-P", "-m", "host.voice.system_worker")


class SystemVoice:
    def __init__(self, worker: tuple[str, ...] = _WORKER, timeout: float = _TIMEOUT) -> None:
        self._command, self._timeout = worker, timeout
        self._worker: subprocess.Popen[str] | None = None
        self.render(worded("voice-probe"), 1.0)

    @property
    def worker_pid(self) -> int | None:
        """None while no worker runs."""
        return self._worker.pid if self._worker else None

    def close(self) -> None:
        """End the worker now. It also ends when this process does."""
        if self._worker:
            self._worker.communicate()
            self._worker = None

    def render(self, sentence: str, pace: float) -> Samples:
        # Brackets of either kind open the markup of one system voice or another.
        text = re.sub(r"[<>\[\]]", " ", anyascii(sentence))
        for _ in range(2):
            # Windows will not delete a file that a worker which was killed still holds.
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                path = Path(folder, "line.wav")
                request = {"text": text, "rate": round(_WORDS_A_MINUTE * pace), "to": str(path)}
                try:
                    if self._send(request):
                        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
                        return resampled(np.asarray(samples.mean(axis=1)), rate, VOICE_RATE)
                except soundfile.SoundFileError as error:
                    _log.warning("The system's voice wrote no sound: %s", error)
        raise Trouble("voice-system-failed")

    def _send(self, request: dict[str, object]) -> bool:
        worker = self._worker = self._worker or subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            errors="replace",
            start_new_session=True,
        )
        assert worker.stdin is not None
        assert worker.stdout is not None
        watchdog = threading.Timer(self._timeout, worker.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            print(json.dumps(request), file=worker.stdin, flush=True)
            replies = (line for line in worker.stdout if line.startswith(("rendered", "failed")))
            reply = next(replies, "stopped answering").strip()
        except OSError as error:
            reply = f"ended: {error}"
        finally:
            watchdog.cancel()
        if not (done := reply == "rendered"):
            _log.warning("The system's voice %s", reply)
            worker.kill()
            worker.wait()
            self._worker = None
        return done
