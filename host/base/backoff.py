"""How long to wait before trying again."""


class Backoff:
    """Waits in seconds that double, up to the longest."""

    def __init__(self, first: float, longest: float) -> None:
        self._first = self._wait = first
        self._longest = longest

    def next_wait(self) -> float:
        wait, self._wait = self._wait, min(2 * self._wait, self._longest)
        return wait

    def reset(self) -> None:
        self._wait = self._first
