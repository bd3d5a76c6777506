"""Waiting for another thread, for long enough that a busy machine does not matter."""

import time

PATIENCE = 90


def eventually(condition, shown=str):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, shown()
        time.sleep(0.01)
    return result
