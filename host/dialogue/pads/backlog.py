"""Commands and newcomers from the pads wait here, so that no tap cuts a reveal short."""

from host.dialogue.inputs import SitDown
from host.dialogue.pads.menus import Menus, TappedCommand

_MOST_WAITING = 30  # Five for each player. More can only be a finger that is drumming.


class Backlog:
    def __init__(self, menus: Menus) -> None:
        self._menus = menus
        self._waiting: list[TappedCommand | SitDown] = []

    def add(self, given: TappedCommand | SitDown) -> None:
        if given not in self._waiting and len(self._waiting) < _MOST_WAITING:
            self._waiting.append(given)

    def take(self) -> TappedCommand | SitDown | None:
        while self._waiting:
            given = self._waiting.pop(0)
            if isinstance(given, SitDown) or self._menus.still_stands(given):
                return given
        return None
