"""Fetch and load the larger recogniser while a game goes on with the small one."""

import json
import logging
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from host.base import runtime
from host.base.errors import Message, Trouble
from host.cli.fetching import until_fetched
from host.dialogue.table import Acuity
from host.hearing.recognisers.recogniser import Recogniser
from host.hearing.recognisers.shared import SharedRecogniser
from host.language.en.last_resort import render_or_fallback
from host.store.models import NotFetched
from host.tables import aloud

_log = logging.getLogger(__name__)


def fetch_in_background(name: str) -> None:
    """In a process that ends with ours, however ours ends."""
    command = [sys.executable, "-P", "-m", "host.cli.fetch_worker", name]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as worker:
        assert worker.stdout is not None
        printed = worker.stdout.read().decode(errors="replace").strip()
        if not worker.wait():
            return
    try:
        failure = json.loads(printed.rpartition("\n")[2])
    except ValueError:
        _log.error("preparing %s ended with status %d: %s", name, worker.returncode, printed)
        raise Trouble("model-not-prepared", name=name) from None
    raise NotFetched(Message("model-worker-failed", cause=failure["cause"]), failure["wait"])


class Upgrade:
    def __init__(
        self, shared: SharedRecogniser, fetch: Callable[[], None], load: Callable[[], Recogniser]
    ) -> None:
        self._shared, self._fetch, self._load = shared, fetch, load
        self._acuity = Acuity.IMPROVING
        self._awaits_silence = False
        self._ready: list[Recogniser] = []
        self._lock = threading.Lock()

    def start(self) -> None:
        threading.Thread(target=self.work, daemon=True).start()

    def between_turns(self, fall_silent: Callable[[], None]) -> Acuity:
        """The larger recogniser takes over here, if it is ready."""
        with self._lock:
            if self._awaits_silence:
                fall_silent()
                self._awaits_silence = False
                self._load_larger()
            if self._ready:
                self._shared.replace(self._ready.pop(), self._load)
                self._acuity = Acuity.FULL
                _log.info("the larger recogniser has taken over")
            return self._acuity

    def work(self) -> None:
        with self._tolerating_failure():
            until_fetched(self._fetch, self._fail)
            if runtime.LOADING_STOPS_SOUND:
                self._awaits_silence = True
            else:
                self._load_larger()

    def _load_larger(self) -> None:
        with self._tolerating_failure():
            self._ready.append(self._load())

    @contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # The game goes on with the small one, whatever the fault.
            _log.exception("the larger recogniser cannot be used")
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        if self._acuity is Acuity.IMPROVING:
            aloud.tell(render_or_fallback(Message("upgrade-failed", cause=error)), spoken="")
        self._acuity = Acuity.REDUCED
