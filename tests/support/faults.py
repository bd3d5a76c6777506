"""Functions that fail, to stand in for a recogniser or a voice."""

import threading
import time
from concurrent.futures import Future
from unittest.mock import patch

from tests.support.waiting import PATIENCE, eventually

_hangs = threading.Semaphore(0)
SECRET = "the key is under the mat"


def crash(*_):
    raise RuntimeError


def hang(*_):
    _hangs.release()
    time.sleep(PATIENCE)


class _PatientFuture(Future):
    def result(self, timeout):
        eventually(lambda: self.done() or _hangs.acquire(blocking=False))
        return super().result(timeout)


only_hangs_time_out = patch("host.base.threads.Future", _PatientFuture)
"""Decorates a test with a short timeout, which sound work might miss on a busy machine."""


def blurt(*_):
    raise KeyError(SECRET)
