"""The real command, in which the sand and the pauses between keys go by a clock that a test moves.

python manual_clock.py CLOCK_FILE ARGUMENT...
"""

import sys
from pathlib import Path
from types import SimpleNamespace


class ManualClock:
    """The seconds are in a file, which both processes read."""

    def __init__(self, path):
        self.path = path

    def now(self):
        return float(self.path.read_text()) if self.path.exists() else 0.0

    def advance(self, seconds):
        draft = self.path.with_suffix(".new")
        draft.write_text(str(self.now() + seconds))
        draft.replace(self.path)


if __name__ == "__main__":
    from host.cli.main import run
    from host.tables import single_keys, typed

    clock = ManualClock(Path(sys.argv.pop(1)))
    typed.time = single_keys.time = SimpleNamespace(monotonic=clock.now)
    run()
