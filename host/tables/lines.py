"""Lines from standard input."""

import sys
import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue

from host.base.spelling import printable
from host.dialogue.inputs import Closed, Key, PadInput

LONGEST_LINE = 2000
"""Characters. The rest of a longer line is dropped."""

Deliver = Callable[[str | Key | Closed | BaseException], None]


def piped_lines() -> Iterator[str]:
    while line := sys.stdin.readline(LONGEST_LINE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE)
        yield printable(line)


class SharedPipe:
    """Piped lines, one at a time, with what pads send in between."""

    def __init__(self) -> None:
        self._posts: SimpleQueue[str | PadInput | None] = SimpleQueue()
        self.post = self._posts.put
        self._wanted = threading.Semaphore()

    def __iter__(self) -> Iterator[str | PadInput]:
        threading.Thread(target=self._read, daemon=True).start()
        while (post := self._posts.get()) is not None:
            if isinstance(post, str):
                self._wanted.release()
            yield post

    def _read(self) -> None:
        for line in piped_lines():
            self._wanted.acquire()
            self.post(line)
        self.post(None)
