"""Players who sit in a room and play the real program by voice."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

from host.games.ten_seconds import deck
from host.games.ten_seconds.rules.cards import Challenge
from host.store import themes
from scripts.bench.room import Place

Event = dict[str, Any]
_PATIENCE = 60
_LULL = 0.2


class Sitting:
    """The events of a running `tablehost`, each with the time `at` which it came."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self._tables: dict[str, Sitting] = {}
        self.started = time.monotonic()
        self.events: list[Event] = []
        self._coming: SimpleQueue[Event | None] = SimpleQueue()

    def at(self, table: str) -> "Sitting":
        """Only that table's events."""
        return self._tables.setdefault(table, Sitting(self.process))

    def put(self, event: Event) -> None:
        self._coming.put(event)

    def read(self) -> None:
        for line in self.process.stdout or ():
            event = json.loads(line) | {"at": time.monotonic()}
            for each in (self, self.at(event.get("table", ""))):
                each.put(event)
        self._coming.put(None)

    def __iter__(self) -> Iterator[Event]:
        try:
            while event := self._coming.get(timeout=_PATIENCE):
                self.events.append(event)
                yield event
        except Empty:
            raise TimeoutError(f"Nothing more came after:\n{self.transcript()}") from None

    def catch_up(self) -> None:
        """Take in the events that have come, until there is a lull."""
        with suppress(Empty):
            while event := self._coming.get(timeout=_LULL):
                self.events.append(event)

    def until(self, kind: str) -> Event:
        return next(event for event in self if event["type"] == kind)

    def of(self, kind: str) -> list[Event]:
        return [event for event in self.events if event["type"] == kind]

    def solution(self) -> str:
        """What would win the attempt that was last set, where words can."""
        if theme := self.of("go")[-1]["theme"]:
            terms = dict.fromkeys(themes.bundled()[theme].lexicon.terms.values())
            return ", ".join(list(terms)[:10]) + "."
        lines = (event["text"] for event in reversed(self.of("say")[:-1]))
        tell, card_line = next(each for each in lines if "Ready" not in each), self._card_line()
        box = deck.bundled()
        cards = (card for card in box.spares if isinstance(card, Challenge))
        card = next(card for card in cards if card_line.endswith(card.text))
        if card.pool:
            pool = box.pools[card.pool]
            answer = next(p.answer for p in (*pool.hard, *pool.easy) if p.tell == tell)
            items = [item.split("/")[0] for item in answer.split(",")]
            return ",".join(items[: card.count + 2] if card.count else items) + "."
        return f"{tell.removeprefix('Say: ')} " * card.count if card.phrase else ""

    def _card_line(self) -> str:
        return str(
            next(e["text"] for e in reversed(self.of("say")) if e["text"].startswith("For "))
        )

    def transcript(self) -> str:
        def row(event: Event) -> str:
            rest = {k: v for k, v in event.items() if k not in ("t", "type", "at")}
            return f"{event['t']:7.2f} {event['type']:9} {event.get('text', rest)}"

        return "\n".join(map(row, self.events))


@contextmanager
def sitting(room: Place, *arguments: str, launcher: tuple[str, ...] = ()) -> Iterator[Sitting]:
    command = [*launcher, sys.executable, "-m", "host", *arguments, "--events", "-"]
    with subprocess.Popen(
        command, env=room.env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            game = Sitting(process)
            threading.Thread(target=game.read, daemon=True).start()
            yield game
        finally:
            process.kill()
